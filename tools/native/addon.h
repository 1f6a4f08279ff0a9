// How an operation of libsecp256k1 is offered to JavaScript.
#include <secp256k1.h>
#include <stdbool.h>
#include <string.h>

// Bytes, or else a number or flag. An absent argument is all zero.
typedef struct {
  const unsigned char *data;
  size_t length;
  unsigned number;
} Argument;

enum { MAX_ARGUMENTS = 10, MAX_OUTPUT = 1 << 18 };

// Returns how many bytes it wrote, or 0 for a refusal. A predicate returns 1 and writes nothing.
typedef size_t (*Operation)(const Argument *in, unsigned char *out);

typedef struct {
  const char *name;
  Operation run;
} Entry;

// Each list ends with a null name.
extern const Entry KEY_OPERATIONS[], SIGNATURE_OPERATIONS[], PROTOCOL_OPERATIONS[];

extern secp256k1_context *context;

static inline bool parse_key(secp256k1_pubkey *key, Argument bytes) {
  return bytes.length > 0 && secp256k1_ec_pubkey_parse(context, key, bytes.data, bytes.length);
}

static inline size_t write_key(unsigned char *out, const secp256k1_pubkey *key, Argument compressed) {
  size_t length = 65;
  unsigned form = compressed.number ? SECP256K1_EC_COMPRESSED : SECP256K1_EC_UNCOMPRESSED;
  secp256k1_ec_pubkey_serialize(context, out, &length, key, form);
  return length;
}
