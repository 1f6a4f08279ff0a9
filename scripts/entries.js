// The one list of the main package's entries. After a change, run `npm run manifest`.

/**
 * Each subpath's source file, under js/ and without `.js`.
 * @type {Record<string, string>}
 */
export const ENTRIES = {
  '.': 'index',
  './slim': 'slim',
  './encoding': 'encoding',
  './batch': 'batch',
  './pool': 'pool',
  './vartime': 'vartime',
  './group': 'group',
  './musig2': 'musig2',
  './silent-payments': 'silent-payments',
  './ellswift': 'ellswift',
  './p256': 'p256',
  './ed25519': 'ed25519',
  './webauthn': 'webauthn',
  './evm': 'evm',
  './compat/secp256k1': 'compat/secp256k1',
  './compat/tiny-secp256k1': 'compat/tiny-secp256k1',
  './nostr': 'adapters/nostr',
  './nostr/batch': 'adapters/nostr-batch',
  './ox': 'adapters/ox',
  './ethereumjs': 'adapters/ethereumjs',
};
