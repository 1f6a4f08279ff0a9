// ECDSA and BIP-340. index.js gives each one's arguments.
#include "addon.h"
#include <secp256k1_recovery.h>
#include <secp256k1_schnorrsig.h>

static int given_nonce(unsigned char *nonce, const unsigned char *digest, const unsigned char *key,
                       const unsigned char *algorithm, void *data, unsigned attempt) {
  memcpy(nonce, data, 32);
  return attempt == 0;
}

static size_t sign(const Argument *in, unsigned char *out, secp256k1_nonce_function nonces) {
  secp256k1_ecdsa_recoverable_signature signature;
  const void *data = in[2].length ? in[2].data : NULL;
  int id;
  if (in[0].length != 32 || in[1].length != 32 || (data && in[2].length != 32)) return 0;
  if (!secp256k1_ecdsa_sign_recoverable(context, &signature, in[0].data, in[1].data, nonces, data)) return 0;
  secp256k1_ecdsa_recoverable_signature_serialize_compact(context, out + 1, &id, &signature);
  out[0] = id;
  return 65;
}

static size_t ecdsa_sign(const Argument *in, unsigned char *out) { return sign(in, out, NULL); }

static size_t ecdsa_sign_with_nonce(const Argument *in, unsigned char *out) {
  return in[2].length == 32 ? sign(in, out, given_nonce) : 0;
}

static bool parse_signature(secp256k1_ecdsa_signature *signature, Argument bytes) {
  return bytes.length == 64 && secp256k1_ecdsa_signature_parse_compact(context, signature, bytes.data);
}

static size_t ecdsa_verify(const Argument *in, unsigned char *out) {
  secp256k1_ecdsa_signature signature;
  secp256k1_pubkey key;
  if (!parse_signature(&signature, in[0]) || in[1].length != 32 || !parse_key(&key, in[2])) return 0;
  if (!in[3].number) secp256k1_ecdsa_signature_normalize(context, &signature, &signature);
  return secp256k1_ecdsa_verify(context, &signature, in[1].data, &key);
}

static size_t ecdsa_recover(const Argument *in, unsigned char *out) {
  secp256k1_ecdsa_recoverable_signature signature;
  secp256k1_pubkey key;
  if (in[0].length != 64 || in[1].number > 3 || in[2].length != 32) return 0;
  if (!secp256k1_ecdsa_recoverable_signature_parse_compact(context, &signature, in[0].data, in[1].number)) return 0;
  return secp256k1_ecdsa_recover(context, &key, &signature, in[2].data) ? write_key(out, &key, in[3]) : 0;
}

static size_t signature_normalize(const Argument *in, unsigned char *out) {
  secp256k1_ecdsa_signature signature;
  if (!parse_signature(&signature, in[0])) return 0;
  secp256k1_ecdsa_signature_normalize(context, &signature, &signature);
  return secp256k1_ecdsa_signature_serialize_compact(context, out, &signature) ? 64 : 0;
}

static size_t keypair_create(const Argument *in, unsigned char *out) {
  secp256k1_keypair *pair = (secp256k1_keypair *)out;
  return in[0].length == 32 && secp256k1_keypair_create(context, pair, in[0].data) ? sizeof *pair : 0;
}

static size_t schnorr_sign(const Argument *in, unsigned char *out) {
  secp256k1_schnorrsig_extraparams extra = SECP256K1_SCHNORRSIG_EXTRAPARAMS_INIT;
  secp256k1_keypair pair;
  if (in[2].length != 32) return 0;
  if (in[1].length == sizeof pair) memcpy(&pair, in[1].data, sizeof pair);
  else if (!keypair_create(&in[1], pair.data)) return 0;
  extra.ndata = (void *)in[2].data;
  return secp256k1_schnorrsig_sign_custom(context, out, in[0].data, in[0].length, &pair, &extra) ? 64 : 0;
}

static size_t schnorr_verify(const Argument *in, unsigned char *out) {
  secp256k1_xonly_pubkey key;
  return in[0].length == 64 && in[2].length == 32 &&
         secp256k1_xonly_pubkey_parse(context, &key, in[2].data) &&
         secp256k1_schnorrsig_verify(context, in[0].data, in[1].data, in[1].length, &key);
}

const Entry SIGNATURE_OPERATIONS[] = {
    {"ecdsa_sign", ecdsa_sign},
    {"ecdsa_sign_with_nonce", ecdsa_sign_with_nonce},
    {"ecdsa_verify", ecdsa_verify},
    {"ecdsa_recover", ecdsa_recover},
    {"signature_normalize", signature_normalize},
    {"keypair_create", keypair_create},
    {"schnorr_sign", schnorr_sign},
    {"schnorr_verify", schnorr_verify},
    {NULL},
};
