// Keys, tweaks and ECDH. index.js gives each one's arguments.
#include "addon.h"
#include <secp256k1_ecdh.h>
#include <secp256k1_extrakeys.h>

static bool copy_secret(unsigned char *out, Argument key) {
  return key.length == 32 && memcpy(out, key.data, 32);
}

static size_t secret_key_is_valid(const Argument *in, unsigned char *out) {
  return in[0].length == 32 && secp256k1_ec_seckey_verify(context, in[0].data);
}

static size_t secret_key_negate(const Argument *in, unsigned char *out) {
  return copy_secret(out, in[0]) && secp256k1_ec_seckey_negate(context, out) ? 32 : 0;
}

static size_t secret_key_tweak_add(const Argument *in, unsigned char *out) {
  if (!copy_secret(out, in[0]) || in[1].length != 32) return 0;
  return secp256k1_ec_seckey_tweak_add(context, out, in[1].data) ? 32 : 0;
}

static size_t secret_key_tweak_mul(const Argument *in, unsigned char *out) {
  if (!copy_secret(out, in[0]) || in[1].length != 32) return 0;
  return secp256k1_ec_seckey_tweak_mul(context, out, in[1].data) ? 32 : 0;
}

static size_t schnorr_tweak_secret_key(const Argument *in, unsigned char *out) {
  secp256k1_keypair pair;
  if (in[0].length != 32 || in[1].length != 32) return 0;
  if (!secp256k1_keypair_create(context, &pair, in[0].data)) return 0;
  if (!secp256k1_keypair_xonly_tweak_add(context, &pair, in[1].data)) return 0;
  return secp256k1_keypair_sec(context, out, &pair) ? 32 : 0;
}

static size_t public_key_create(const Argument *in, unsigned char *out) {
  secp256k1_pubkey key;
  if (in[0].length != 32 || !secp256k1_ec_pubkey_create(context, &key, in[0].data)) return 0;
  return write_key(out, &key, in[1]);
}

static size_t public_key_convert(const Argument *in, unsigned char *out) {
  secp256k1_pubkey key;
  return parse_key(&key, in[0]) ? write_key(out, &key, in[1]) : 0;
}

static size_t public_key_negate(const Argument *in, unsigned char *out) {
  secp256k1_pubkey key;
  if (!parse_key(&key, in[0]) || !secp256k1_ec_pubkey_negate(context, &key)) return 0;
  return write_key(out, &key, in[1]);
}

static size_t public_key_tweak_add(const Argument *in, unsigned char *out) {
  secp256k1_pubkey key;
  if (!parse_key(&key, in[0]) || in[1].length != 32) return 0;
  return secp256k1_ec_pubkey_tweak_add(context, &key, in[1].data) ? write_key(out, &key, in[2]) : 0;
}

static size_t public_key_tweak_mul(const Argument *in, unsigned char *out) {
  secp256k1_pubkey key;
  if (!parse_key(&key, in[0]) || in[1].length != 32) return 0;
  return secp256k1_ec_pubkey_tweak_mul(context, &key, in[1].data) ? write_key(out, &key, in[2]) : 0;
}

static size_t public_key_combine(const Argument *in, unsigned char *out) {
  size_t count = in[0].length / 65;
  if (count == 0 || count > 10000 || in[0].length % 65) return 0;
  secp256k1_pubkey keys[count], sum;
  const secp256k1_pubkey *pointers[count];
  for (size_t i = 0; i < count; i++) {
    if (!parse_key(&keys[i], (Argument){in[0].data + 65 * i, 65})) return 0;
    pointers[i] = &keys[i];
  }
  return secp256k1_ec_pubkey_combine(context, &sum, pointers, count) ? write_key(out, &sum, in[1]) : 0;
}

static int copy_point(unsigned char *out, const unsigned char *x, const unsigned char *y, void *data) {
  memcpy(out, x, 32);
  memcpy(out + 32, y, 32);
  return 1;
}

static size_t ecdh(const Argument *in, unsigned char *out) {
  secp256k1_pubkey peer;
  if (!parse_key(&peer, in[0]) || in[1].length != 32) return 0;
  return secp256k1_ecdh(context, out, &peer, in[1].data, in[2].number ? NULL : copy_point, NULL) ? 32 : 0;
}

const Entry KEY_OPERATIONS[] = {
    {"secret_key_is_valid", secret_key_is_valid},
    {"secret_key_negate", secret_key_negate},
    {"secret_key_tweak_add", secret_key_tweak_add},
    {"secret_key_tweak_mul", secret_key_tweak_mul},
    {"schnorr_tweak_secret_key", schnorr_tweak_secret_key},
    {"public_key_create", public_key_create},
    {"public_key_convert", public_key_convert},
    {"public_key_negate", public_key_negate},
    {"public_key_tweak_add", public_key_tweak_add},
    {"public_key_tweak_mul", public_key_tweak_mul},
    {"public_key_combine", public_key_combine},
    {"ecdh", ecdh},
    {NULL},
};
