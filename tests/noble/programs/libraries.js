// What each library's users do, through its own calls. Every result is deterministic.

import { createECDH } from 'node:crypto';
import { createRequire } from 'node:module';
import { hex, sample } from './values.js';

const require = createRequire(import.meta.url);

const [key, otherKey, digest, aux] = ['key', 'other key', 'digest', 'aux'].map((label) =>
  sample(label),
);
const [hexKey, otherHexKey, hexDigest] = [key, otherKey, digest].map((bytes) => `0x${hex(bytes)}`);
const text = new TextEncoder().encode('hello');
const PHRASE = `${'abandon '.repeat(11)}about`;

async function failureOf(job) {
  try {
    return { returned: await job() };
  } catch {
    return 'throws';
  }
}

async function withEthers({
  HDNodeWallet,
  recoverAddress,
  SigningKey,
  Transaction,
  verifyMessage,
  Wallet,
}) {
  const wallet = new Wallet(hexKey);
  const other = new SigningKey(otherHexKey);
  const signature = wallet.signingKey.sign(digest);
  const transaction = await wallet.signTransaction({ to: wallet.address, value: 1, chainId: 1 });
  const root = HDNodeWallet.fromPhrase(PHRASE);
  return [
    signature.serialized,
    recoverAddress(digest, signature) === wallet.address,
    verifyMessage('hello', await wallet.signMessage('hello')),
    [transaction, Transaction.from(transaction).from],
    wallet.signingKey.computeSharedSecret(other.publicKey),
    SigningKey.addPoints(wallet.signingKey.publicKey, other.compressedPublicKey, true),
    [root.address, root.deriveChild(1).address, root.neuter().deriveChild(1).address],
    await failureOf(() => new Wallet(`0x${'ff'.repeat(32)}`)),
    await failureOf(() => SigningKey.computePublicKey(`0x02${'00'.repeat(31)}05`)),
  ];
}

async function withViem(viem, { mnemonicToAccount, privateKeyToAccount }) {
  const account = privateKeyToAccount(hexKey);
  const signature = await account.sign({ hash: hexDigest });
  const request = { to: account.address, value: 1n, chainId: 1, maxFeePerGas: 2n };
  const serializedTransaction = await account.signTransaction(request);
  const signed = { message: 'hello', signature: await account.signMessage({ message: 'hello' }) };
  return [
    [
      signature,
      viem.parseSignature(signature).r,
      viem.serializeSignature(viem.parseSignature(signature)),
    ],
    (await viem.recoverAddress({ hash: hexDigest, signature })) === account.address,
    await viem.recoverPublicKey({ hash: hexDigest, signature }),
    [serializedTransaction, await viem.recoverTransactionAddress({ serializedTransaction })],
    await viem.verifyMessage({ address: account.address, ...signed }),
    mnemonicToAccount(PHRASE, { addressIndex: 3 }).address,
    await failureOf(() =>
      viem.recoverAddress({ hash: hexDigest, signature: `0x${'00'.repeat(64)}1b` }),
    ),
  ];
}

async function withWeb3({ Web3 }) {
  const { accounts } = new Web3().eth;
  const account = accounts.privateKeyToAccount(hexKey);
  const signed = account.sign('hello');
  const fees = { gas: 21000, gasPrice: 1, nonce: 0, chainId: 1, networkId: 1 };
  const { rawTransaction } = await account.signTransaction({
    from: account.address,
    to: account.address,
    ...fees,
  });
  return [
    signed,
    accounts.recover('hello', signed.signature) === account.address,
    [rawTransaction, accounts.recoverTransaction(rawTransaction)],
    await failureOf(() => accounts.privateKeyToAccount(`0x${'00'.repeat(32)}`)),
  ];
}

async function withEthereumCryptography({ secp256k1 }, compat, { HDKey }) {
  const publicKey = secp256k1.getPublicKey(hex(key));
  const signature = secp256k1.sign(hex(digest), key, { lowS: undefined });
  const high = { r: signature.r, s: secp256k1.CURVE.n - signature.s };
  const old = compat.ecdsaSign(digest, key);
  return [
    [signature.toDERHex(), signature.recoverPublicKey(digest).toHex()],
    secp256k1.verify(signature, digest, publicKey),
    [undefined, {}, { lowS: true }].map((options) =>
      secp256k1.verify(high, digest, publicKey, options),
    ),
    [old, compat.ecdsaVerify(old.signature, digest, publicKey)],
    compat.ecdsaRecover(old.signature, old.recid, digest),
    [compat.publicKeyTweakAdd(publicKey, aux), compat.publicKeyTweakMul(publicKey, aux)],
    [compat.publicKeyNegate(publicKey), compat.ecdh(publicKey, otherKey)],
    await failureOf(() => compat.publicKeyCombine([publicKey, compat.publicKeyNegate(publicKey)])),
    HDKey.fromMasterSeed(digest).derive("m/44'/0/7").publicExtendedKey,
  ];
}

function withNostr(pure, nip44, nip04) {
  const [publicKey, other] = [key, otherKey].map(pure.getPublicKey);
  const event = pure.finalizeEvent({ kind: 1, created_at: 1, tags: [], content: 'hello' }, key);
  const isValid = (changes) =>
    pure.verifyEvent(JSON.parse(JSON.stringify({ ...event, ...changes })));
  return [
    [event.id, event.pubkey],
    isValid({}),
    [isValid({ sig: '01'.repeat(64) }), isValid({ sig: '01' }), isValid({ pubkey: other })],
    nip44.encrypt('hello', nip44.getConversationKey(key, other), aux),
    nip04.decrypt(otherKey, publicKey, nip04.encrypt(key, other, 'hello')),
  ];
}

async function withBip32({ HDKey }) {
  const account = HDKey.fromMasterSeed(digest).derive("m/44'/0'/0'");
  const [own, watching] = [account, HDKey.fromExtendedKey(account.publicExtendedKey)].map(
    (parent) => parent.derive('m/0/5'),
  );
  return [
    [own.privateExtendedKey, watching.publicExtendedKey, own.sign(digest)],
    watching.verify(digest, own.sign(digest)),
    watching.verify(aux, own.sign(digest)),
    await failureOf(() => new HDKey({ chainCode: aux, publicKey: new Uint8Array(33) })),
  ];
}

function withBtcSigner({ p2tr, p2wpkh, Transaction }, { pubECDSA, pubSchnorr }) {
  const payments = [p2wpkh(pubECDSA(key)), p2tr(pubSchnorr(key))];
  const transaction = new Transaction();
  payments.forEach((payment, index) =>
    transaction.addInput({
      ...payment,
      txid: digest,
      index,
      witnessUtxo: { script: payment.script, amount: 9000n },
    }),
  );
  transaction.addOutputAddress(payments[1].address, 10_000n);
  const signedInputs = transaction.sign(key, undefined, aux);
  transaction.finalize();
  return [payments.map(({ address }) => address), signedInputs === 2, transaction.hex];
}

function withCosmjs({ Ed25519, Secp256k1 }) {
  const { pubkey } = Secp256k1.makeKeypair(key);
  const signature = Secp256k1.createSignature(digest, key);
  return Promise.all([
    [pubkey, signature.toFixedLength(), signature.toDer()],
    Secp256k1.verifySignature(signature, digest, pubkey),
    Secp256k1.verifySignature(signature, aux, pubkey),
    Secp256k1.recoverPubkey(signature, digest),
    Secp256k1.uncompressPubkey(Secp256k1.compressPubkey(pubkey)),
    Ed25519.makeKeypair(key),
    failureOf(() => Secp256k1.makeKeypair(new Uint8Array(32))),
  ]);
}

async function withLibp2p({ privateKeyFromRaw, publicKeyFromRaw }) {
  const privateKey = privateKeyFromRaw(key);
  const publicKey = publicKeyFromRaw(privateKey.publicKey.raw);
  const signature = await privateKey.sign(text);
  return [
    [publicKey.toString(), signature],
    await publicKey.verify(text, signature),
    await publicKey.verify(digest, signature),
    await failureOf(() => publicKey.verify(text, signature.slice(1))),
  ];
}

async function withEcies({ decrypt, encrypt, PrivateKey, PublicKey }) {
  const [own, other] = [key, otherKey].map((bytes) => new PrivateKey(bytes));
  return [
    [own.publicKey.toHex(), own.publicKey.toHex(false), own.encapsulate(other.publicKey)],
    hex(decrypt(key, encrypt(own.publicKey.toBytes(), text))) === hex(text),
    new PrivateKey(key, 'x25519').publicKey.toHex(),
    await failureOf(() => new PublicKey(new Uint8Array(33))),
  ];
}

function publicHexOf(secretKey) {
  const pair = createECDH('secp256k1');
  pair.setPrivateKey(secretKey);
  return pair.getPublicKey('hex');
}

async function withDidJwt({ createJWS, ES256KSigner, toEthereumAddress, verifyJWS }) {
  const publicKeyHex = publicHexOf(key);
  const method = {
    id: 'did:example:1#key',
    type: 'EcdsaSecp256k1VerificationKey2019',
    controller: '',
  };
  const token = await createJWS({ hello: 1 }, ES256KSigner(key), { alg: 'ES256K' });
  const recoverable = await createJWS({ hello: 2 }, ES256KSigner(key, true), { alg: 'ES256K-R' });
  return [
    [token, recoverable],
    verifyJWS(token, { ...method, publicKeyHex }).id === method.id,
    verifyJWS(recoverable, { ...method, ethereumAddress: toEthereumAddress(publicKeyHex) }),
    await failureOf(() => verifyJWS(token, { ...method, publicKeyHex: publicHexOf(aux) })),
  ];
}

const imported =
  (job, ...names) =>
  async () =>
    job(...(await Promise.all(names.map((name) => import(name)))));
const required =
  (job, ...names) =>
  () =>
    job(...names.map((name) => require(name)));

const CRYPTOGRAPHY = ['secp256k1', 'secp256k1-compat', 'hdkey'].map(
  (name) => `ethereum-cryptography/${name}`,
);

/** viem's own copy of ox, on two curves that the override moves to another version. */
export function oxOnOtherCurves() {
  const { Bls, BlsPoint, P256 } = Object.fromEntries(
    ['Bls', 'BlsPoint', 'P256'].map((name) => [
      name,
      createRequire(require.resolve('viem'))(`ox/${name}`),
    ]),
  );
  const signing = { payload: hexDigest, privateKey: `0x01${hexKey.slice(4)}`, extraEntropy: false };
  const [bls, p256] = [Bls, P256].map((curve) => {
    const [publicKey, signature] = [curve.getPublicKey(signing), curve.sign(signing)];
    return {
      publicKey,
      signature,
      isValid: curve.verify({ payload: hexDigest, publicKey, signature }),
    };
  });
  const points = [bls.publicKey, bls.signature, Bls.aggregate([bls.publicKey, bls.publicKey])];
  return [points.map(BlsPoint.toHex), bls.isValid && p256.isValid, p256];
}

/** Each job gives a list, whose second item is a check that must be true. */
export const LIBRARIES = {
  ethers: imported(withEthers, 'ethers'),
  'ethers, required': required(withEthers, 'ethers'),
  viem: imported(withViem, 'viem', 'viem/accounts'),
  web3: required(withWeb3, 'web3'),
  'ethereum-cryptography': imported(withEthereumCryptography, ...CRYPTOGRAPHY),
  'nostr-tools': imported(withNostr, 'nostr-tools/pure', 'nostr-tools/nip44', 'nostr-tools/nip04'),
  'nostr-tools, required': required(
    withNostr,
    'nostr-tools/pure',
    'nostr-tools/nip44',
    'nostr-tools/nip04',
  ),
  '@scure/bip32': imported(withBip32, '@scure/bip32'),
  '@scure/btc-signer': imported(withBtcSigner, '@scure/btc-signer', '@scure/btc-signer/utils.js'),
  '@cosmjs/crypto': imported(withCosmjs, '@cosmjs/crypto'),
  '@libp2p/crypto': imported(withLibp2p, '@libp2p/crypto/keys'),
  eciesjs: required(withEcies, 'eciesjs'),
  'did-jwt': imported(withDidJwt, 'did-jwt'),
};
