// Memcheck tracks which bits are undefined, and reports each branch and address that depends on one.
// Calling a secret undefined turns that into a check of constant time.
#include <node_api.h>
#include <valgrind/memcheck.h>

// setSecret(bytes, isSecret)
static napi_value set_secret(napi_env env, napi_callback_info info) {
  napi_value arguments[2];
  size_t count = 2, length;
  void *bytes;
  bool is_secret;
  napi_get_cb_info(env, info, &count, arguments, NULL, NULL);
  if (napi_get_buffer_info(env, arguments[0], &bytes, &length) != napi_ok ||
      napi_get_value_bool(env, arguments[1], &is_secret) != napi_ok) {
    napi_throw_type_error(env, NULL, "setSecret takes bytes and a flag");
  } else if (is_secret) {
    VALGRIND_MAKE_MEM_UNDEFINED(bytes, length);
  } else {
    VALGRIND_MAKE_MEM_DEFINED(bytes, length);
  }
  return NULL;
}

// countReports(): how many there have been, repeats included.
static napi_value count_reports(napi_env env, napi_callback_info info) {
  napi_value count;
  napi_create_uint32(env, VALGRIND_COUNT_ERRORS, &count);
  return count;
}

NAPI_MODULE_INIT() {
  napi_property_descriptor functions[] = {
      {.utf8name = "setSecret", .method = set_secret},
      {.utf8name = "countReports", .method = count_reports},
  };
  napi_define_properties(env, exports, 2, functions);
  return exports;
}
