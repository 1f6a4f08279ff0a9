// MuSig2 and ElligatorSwift, each from bytes to bytes. index.js gives each one's arguments.
#include "addon.h"
#include <secp256k1_ellswift.h>
#include <secp256k1_musig.h>

enum { MAX_SIGNERS = 10000 };

typedef struct {
  secp256k1_musig_keyagg_cache keys;
  secp256k1_musig_session values;
} Session;

typedef struct {
  unsigned char public_nonce[66];
  secp256k1_musig_secnonce secret;
} Nonce;

// How many records of this size there are, or 0 for a list that is too long or not whole.
static size_t count_of(Argument list, size_t size) {
  return list.length % size == 0 && list.length / size <= MAX_SIGNERS ? list.length / size : 0;
}

static bool aggregate_keys(secp256k1_musig_keyagg_cache *cache, Argument list, Argument tweaks) {
  size_t count = count_of(list, 33);
  if (count == 0) return false;
  secp256k1_pubkey keys[count];
  const secp256k1_pubkey *pointers[count];
  for (size_t i = 0; i < count; i++) {
    if (!parse_key(&keys[i], (Argument){list.data + 33 * i, 33})) return false;
    pointers[i] = &keys[i];
  }
  bool ok = secp256k1_musig_pubkey_agg(context, NULL, cache, pointers, count);
  for (size_t i = 0; ok && i < count_of(tweaks, 33); i++) {
    const unsigned char *tweak = tweaks.data + 33 * i;
    ok = tweak[32] ? secp256k1_musig_pubkey_xonly_tweak_add(context, NULL, cache, tweak)
                   : secp256k1_musig_pubkey_ec_tweak_add(context, NULL, cache, tweak);
  }
  return ok;
}

static size_t musig_aggregate_keys(const Argument *in, unsigned char *out) {
  secp256k1_musig_keyagg_cache cache;
  secp256k1_pubkey key;
  if (!aggregate_keys(&cache, in[0], in[1]) || !secp256k1_musig_pubkey_get(context, &key, &cache)) return 0;
  return write_key(out, &key, (Argument){.number = true});
}

static size_t musig_generate_nonce(const Argument *in, unsigned char *out) {
  Nonce *nonce = (Nonce *)out;
  secp256k1_musig_pubnonce points;
  secp256k1_pubkey key;
  unsigned char random[32];
  if (in[0].length != 32 || in[1].length != 32 || !parse_key(&key, in[2]) || in[3].length != 32) return 0;
  memcpy(random, in[0].data, 32);
  if (!secp256k1_musig_nonce_gen(context, &nonce->secret, &points, random, in[1].data, &key, in[3].data, NULL, NULL)) return 0;
  return secp256k1_musig_pubnonce_serialize(context, nonce->public_nonce, &points) ? sizeof *nonce : 0;
}

static size_t musig_aggregate_nonces(const Argument *in, unsigned char *out) {
  size_t count = count_of(in[0], 66);
  if (count == 0) return 0;
  secp256k1_musig_pubnonce nonces[count];
  const secp256k1_musig_pubnonce *pointers[count];
  secp256k1_musig_aggnonce sum;
  for (size_t i = 0; i < count; i++) {
    if (!secp256k1_musig_pubnonce_parse(context, &nonces[i], in[0].data + 66 * i)) return 0;
    pointers[i] = &nonces[i];
  }
  if (!secp256k1_musig_nonce_agg(context, &sum, pointers, count)) return 0;
  return secp256k1_musig_aggnonce_serialize(context, out, &sum) ? 66 : 0;
}

static size_t musig_session(const Argument *in, unsigned char *out) {
  Session *session = (Session *)out;
  secp256k1_musig_aggnonce nonce;
  if (in[2].length != 66 || in[3].length != 32 || !aggregate_keys(&session->keys, in[0], in[1])) return 0;
  if (!secp256k1_musig_aggnonce_parse(context, &nonce, in[2].data)) return 0;
  return secp256k1_musig_nonce_process(context, &session->values, &nonce, in[3].data, &session->keys) ? sizeof *session : 0;
}

static bool share_holds(const Session *session, const secp256k1_musig_partial_sig *share, const unsigned char *public_nonce, const secp256k1_pubkey *key) {
  secp256k1_musig_pubnonce nonce;
  return secp256k1_musig_pubnonce_parse(context, &nonce, public_nonce) &&
         secp256k1_musig_partial_sig_verify(context, share, &nonce, key, &session->keys, &session->values);
}

static size_t musig_sign(const Argument *in, unsigned char *out) {
  const Session *session = (const Session *)in[0].data;
  secp256k1_musig_partial_sig share;
  secp256k1_keypair pair;
  secp256k1_pubkey key;
  Nonce nonce;
  if (in[0].length != sizeof *session || in[1].length != sizeof nonce || in[2].length != 32) return 0;
  memcpy(&nonce, in[1].data, sizeof nonce);
  if (!secp256k1_keypair_create(context, &pair, in[2].data) || !secp256k1_keypair_pub(context, &key, &pair)) return 0;
  if (!secp256k1_musig_partial_sign(context, &share, &nonce.secret, &pair, &session->keys, &session->values)) return 0;
  if (!share_holds(session, &share, nonce.public_nonce, &key)) return 0;
  return secp256k1_musig_partial_sig_serialize(context, out, &share) ? 32 : 0;
}

static size_t musig_verify(const Argument *in, unsigned char *out) {
  secp256k1_musig_partial_sig share;
  secp256k1_pubkey key;
  if (in[0].length != sizeof(Session) || in[1].length != 32 || in[2].length != 66) return 0;
  if (!secp256k1_musig_partial_sig_parse(context, &share, in[1].data) || !parse_key(&key, in[3])) return 0;
  return share_holds((const Session *)in[0].data, &share, in[2].data, &key);
}

static size_t musig_aggregate(const Argument *in, unsigned char *out) {
  size_t count = count_of(in[1], 32);
  if (in[0].length != sizeof(Session) || count == 0) return 0;
  secp256k1_musig_partial_sig shares[count];
  const secp256k1_musig_partial_sig *pointers[count];
  for (size_t i = 0; i < count; i++) {
    if (!secp256k1_musig_partial_sig_parse(context, &shares[i], in[1].data + 32 * i)) return 0;
    pointers[i] = &shares[i];
  }
  return secp256k1_musig_partial_sig_agg(context, out, &((const Session *)in[0].data)->values, pointers, count) ? 64 : 0;
}

static size_t ellswift_create(const Argument *in, unsigned char *out) {
  if (in[0].length != 32 || in[1].length != 32) return 0;
  return secp256k1_ellswift_create(context, out, in[0].data, in[1].data) ? 64 : 0;
}

static size_t ellswift_decode(const Argument *in, unsigned char *out) {
  secp256k1_pubkey key;
  return in[0].length == 64 && secp256k1_ellswift_decode(context, &key, in[0].data) ? write_key(out, &key, in[1]) : 0;
}

static size_t ellswift_shared_secret(const Argument *in, unsigned char *out) {
  if (in[0].length != 32 || in[1].length != 64 || in[2].length != 64) return 0;
  bool responds = !in[3].number;
  const unsigned char *first = in[1 + responds].data, *second = in[2 - responds].data;
  return secp256k1_ellswift_xdh(context, out, first, second, in[0].data, responds, secp256k1_ellswift_xdh_hash_function_bip324, NULL) ? 32 : 0;
}

const Entry PROTOCOL_OPERATIONS[] = {
    {"musig_aggregate_keys", musig_aggregate_keys},
    {"musig_generate_nonce", musig_generate_nonce},
    {"musig_aggregate_nonces", musig_aggregate_nonces},
    {"musig_session", musig_session},
    {"musig_sign", musig_sign},
    {"musig_verify", musig_verify},
    {"musig_aggregate", musig_aggregate},
    {"ellswift_create", ellswift_create},
    {"ellswift_decode", ellswift_decode},
    {"ellswift_shared_secret", ellswift_shared_secret},
    {NULL},
};
