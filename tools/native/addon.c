// The Node addon. Results go through one shared buffer, so that a call allocates nothing.
#include "addon.h"
#include <node_api.h>
#include <secp256k1_preallocated.h>
#include <stdlib.h>

secp256k1_context *context;
static _Thread_local unsigned char *output;

static napi_value call(napi_env env, napi_callback_info info) {
  size_t count = MAX_ARGUMENTS;
  napi_value values[MAX_ARGUMENTS], result;
  Argument in[MAX_ARGUMENTS] = {0};
  const Entry *entry;
  napi_get_cb_info(env, info, &count, values, NULL, (void **)&entry);
  for (size_t i = 0; i < count && i < MAX_ARGUMENTS; i++) {
    void **data = (void **)&in[i].data;
    bool flag;
    if (napi_get_buffer_info(env, values[i], data, &in[i].length) == napi_ok) continue;
    if (napi_get_value_bool(env, values[i], &flag) == napi_ok) in[i].number = flag;
    else napi_get_value_uint32(env, values[i], &in[i].number);
  }
  napi_create_uint32(env, entry->run(in, output), &result);
  return result;
}

__attribute__((constructor)) static void create_context(void) {
  void *memory = malloc(secp256k1_context_preallocated_size(SECP256K1_CONTEXT_NONE));
  context = secp256k1_context_preallocated_create(memory, SECP256K1_CONTEXT_NONE);
}

NAPI_MODULE_INIT() {
  const Entry *lists[] = {KEY_OPERATIONS, SIGNATURE_OPERATIONS, PROTOCOL_OPERATIONS};
  napi_value value;
  napi_create_arraybuffer(env, MAX_OUTPUT, (void **)&output, &value);
  napi_set_named_property(env, exports, "output", value);
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
    for (const Entry *entry = lists[i]; entry->name; entry++) {
      napi_create_function(env, entry->name, NAPI_AUTO_LENGTH, call, (void *)entry, &value);
      napi_set_named_property(env, exports, entry->name, value);
    }
  }
  return exports;
}
