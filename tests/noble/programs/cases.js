// Calls to noble's `secp256k1` module, in terms that every version of one major understands.

import * as values from './values.js';

const { formsOf, hex, join, MESSAGE, MESSAGES, N, numberOf, P, sample, word } = values;
const { FLAGS, OPTIONS, SCALARS, SECRET_KEY, SECRET_KEYS, SEEDS } = values;

/** `[name, job]` for each value of each argument, the others being as in `usual`. */
function varying(name, call, usual, ...variants) {
  return variants.flatMap((named, place) =>
    Object.entries(named ?? {}).map(([label, value]) => [
      `${name}, argument ${place + 1}: ${label}`,
      () => call(...Object.assign([...usual], { [place]: value })),
    ]),
  );
}

/** The same for the member of `holder` at the end of `name`. */
const method = (holder, name, ...rest) =>
  varying(name, (...args) => holder[name.split('.').at(-1)](...args), ...rest);

const named = (jobs) => Object.entries(jobs);

function keyCases({ secp256k1 }, { publicKey, publicKeys }) {
  const { utils } = secp256k1;
  return [
    ...method(secp256k1, 'getPublicKey', [SECRET_KEY], SECRET_KEYS, FLAGS),
    ...method(
      secp256k1,
      'getSharedSecret',
      [SECRET_KEY, publicKey],
      SECRET_KEYS,
      publicKeys,
      FLAGS,
    ),
    ...method(secp256k1, 'keygen', [], SEEDS),
    ...method(utils, 'utils.randomSecretKey', [], SEEDS),
    ...method(utils, 'utils.isValidSecretKey', [], SECRET_KEYS),
    ...method(utils, 'utils.isValidPrivateKey', [], SECRET_KEYS),
    ...method(utils, 'utils.normPrivateKeyToScalar', [], SECRET_KEYS),
    ...method(utils, 'utils.isValidPublicKey', [publicKey], publicKeys, FLAGS),
    ...named({
      'getSharedSecret, swapped': () => secp256k1.getSharedSecret(publicKey, SECRET_KEY),
      'a new key': () => {
        const draw = () => (utils.randomPrivateKey ?? utils.randomSecretKey)();
        return [secp256k1.getPublicKey(draw()).length, hex(draw()) === hex(draw())];
      },
    }),
  ];
}

function ecdsaCases({ secp256k1 }, { major, publicKey, publicKeys }) {
  const { Signature, sign, verify } = secp256k1;
  const signed = (message, key, options) =>
    major === 1
      ? sign(message, key, options)
      : Signature.fromBytes(sign(message, key, { ...options, format: 'recovered' }), 'recovered');
  const signature = signed(MESSAGE, SECRET_KEY);
  const { r, s } = signature;
  const signatures = { ...values.signaturesFrom(signature), 'a Signature': signature };
  const { bytes: compact, recovered } = signatures;
  const usual = [compact, MESSAGE, publicKey];
  const RAW = { prehash: false };
  const IDS = { ...FLAGS, 2: 2, 3: 3, 4: 4, 27: 27, 256: 256, '-1': -1, text: '1', BigInt: 1n };
  const roundTrip = (message, key, options) => {
    const { r, s, recovery } = signed(message, key, options);
    const bytes = join(word(r), word(s));
    return [bytes, recovery, verify(bytes, message, secp256k1.getPublicKey(key), options)];
  };
  return [
    ...varying('sign', sign, [MESSAGE, SECRET_KEY], MESSAGES, SECRET_KEYS, OPTIONS),
    ...varying('sign a digest', (digest) => roundTrip(digest, SECRET_KEY, RAW), [], MESSAGES),
    ...varying(
      'sign with entropy',
      (extraEntropy) => sign(MESSAGE, SECRET_KEY, { extraEntropy }),
      [],
      values.ENTROPIES,
    ),
    ...Array.from({ length: 16 }, (_, index) => [
      `sign and verify, sample ${index}`,
      () =>
        roundTrip(sample(index, 20 + index), sample(`key ${index}`), {
          lowS: index % 4 === 0,
          prehash: index % 3 === 0,
        }),
    ]),
    ...varying('verify', verify, usual, signatures, MESSAGES, publicKeys, OPTIONS),
    ...varying(
      'verify a high s',
      (o) => verify(signatures['high s'], ...usual.slice(1), o),
      [],
      OPTIONS,
    ),
    ...['compact', 'der', 'recovered'].flatMap((format) =>
      varying(
        `verify as ${format}`,
        (value) => verify(value, MESSAGE, publicKey, { format, lowS: true }),
        [],
        signatures,
      ),
    ),
    ...method(secp256k1, 'recoverPublicKey', [recovered, MESSAGE], signatures, MESSAGES, OPTIONS),
    ...varying(
      'Signature#recoverPublicKey',
      (id, digest) => new Signature(r, s).addRecoveryBit(id).recoverPublicKey(digest),
      [0, MESSAGE],
      IDS,
      MESSAGES,
    ),
    ...varying('new Signature', (...args) => new Signature(...args), [r, s], SCALARS, SCALARS, IDS),
    ...method(Signature, 'Signature.fromBytes', [compact], signatures),
    ...method(Signature, 'Signature.fromHex', [], formsOf(compact)),
    ...method(Signature, 'Signature.fromCompact', [], signatures),
    ...method(Signature, 'Signature.fromDER', [], signatures),
    ...['hasHighS', 'normalizeS', 'toBytes', 'toHex', 'toDERHex', 'toCompactRawBytes'].map(
      (name) => [`Signature#${name}`, () => new Signature(r, N - s, 1)[name]()],
    ),
    ...named({
      'sign with new entropy': () => {
        const [first, second] = [1, 2].map(() =>
          roundTrip(MESSAGE, SECRET_KEY, { extraEntropy: true }),
        );
        return [first[2], second[2], hex(first[0]) === hex(second[0])];
      },
      'recover with r + n': () => new Signature(2n, s, 2).recoverPublicKey(MESSAGE),
      'recover infinity': () => {
        const nonce = numberOf(publicKey.slice(1));
        return new Signature(nonce, 1n, publicKey[0] & 1).recoverPublicKey(SECRET_KEY);
      },
      'Signature#normalizeS keeps a low one': () => signature.normalizeS() === signature,
      'a Signature is frozen': () => Object.isFrozen(signature),
    }),
  ];
}

function schnorrCases({ schnorr }) {
  const aux = sample('aux');
  const publicKey = schnorr.getPublicKey(SECRET_KEY);
  const signature = schnorr.sign(MESSAGE, SECRET_KEY, aux);
  const [r, s] = [signature.slice(0, 32), signature.slice(32)];
  const auxes = formsOf(aux);
  delete auxes.undefined;
  const signatures = {
    ...formsOf(signature),
    'r of 0': join(word(0n), s),
    'r of p': join(word(P), s),
    's of 0': join(r, word(0n)),
    's of n': join(r, word(N)),
    'negated s': join(r, word(N - numberOf(s))),
  };
  const keys = {
    ...formsOf(publicKey),
    0: word(0n),
    'off the curve': word(5n),
    'p + 1': word(P + 1n),
  };
  return [
    ...method(schnorr, 'schnorr.getPublicKey', [], SECRET_KEYS),
    ...method(schnorr, 'schnorr.keygen', [], SEEDS),
    ...method(schnorr, 'schnorr.sign', [MESSAGE, SECRET_KEY, aux], MESSAGES, SECRET_KEYS, auxes),
    ...method(
      schnorr,
      'schnorr.verify',
      [signature, MESSAGE, publicKey],
      signatures,
      MESSAGES,
      keys,
    ),
    ...method(schnorr.utils, 'schnorr.utils.lift_x', [], { ...SCALARS, 5: 5n, 'p + 1': P + 1n }),
    ...named({
      'schnorr.sign with new randomness': () => {
        const [first, second] = [1, 2].map(() => schnorr.sign(MESSAGE, SECRET_KEY));
        return [schnorr.verify(first, MESSAGE, publicKey), hex(first) === hex(second)];
      },
      'schnorr.utils.taggedHash': () => schnorr.utils.taggedHash('TapTweak', publicKey),
      'schnorr.utils.pointToBytes': () => schnorr.utils.pointToBytes(schnorr.utils.lift_x(1n)),
    }),
  ];
}

function pointCases({ secp256k1 }, { Point, publicKey, publicKeys }) {
  const { BASE, ZERO } = Point;
  const point = Point.fromHex(hex(publicKey));
  const points = { BASE, ZERO, affine: point, projective: point.add(BASE), '-BASE': BASE.negate() };
  const others = { ...points, 'x and y': point.toAffine(), ...values.NOT_BYTES };
  const large = SCALARS.large;
  const affines = { ...others, zeros: { x: 0n, y: 0n }, 'x of p': { x: P, y: 1n } };
  return [
    ...Object.entries(points).flatMap(([name, self]) => [
      ...['multiply', 'multiplyUnsafe'].flatMap((verb) =>
        method(self, `${name}.${verb}`, [], SCALARS),
      ),
      ...['add', 'subtract', 'equals'].flatMap((verb) =>
        method(self, `${name}.${verb}`, [], others),
      ),
      ...['negate', 'toAffine', 'toHex', 'assertValidity', 'clearCofactor', 'isTorsionFree'].map(
        (verb) => [`${name}.${verb}`, () => self[verb]()],
      ),
      [`${name}.multiplyUnsafe by 1 is itself`, () => self.multiplyUnsafe(1n) === self],
      [`${name}.multiplyUnsafe by 0 is ZERO`, () => self.multiplyUnsafe(0n) === ZERO],
    ]),
    ...method(point, 'Point#toHex', [], FLAGS),
    ...method(point, 'Point#toRawBytes', [], FLAGS),
    ...method(point, 'Point#multiplyAndAddUnsafe', [BASE, large, 7n], others, SCALARS, SCALARS),
    ...method(point, 'Point#mulAddUnsafe', [large, BASE, 7n], SCALARS, others, SCALARS),
    ...method(Point, 'Point.fromHex', [], publicKeys),
    ...method(Point, 'Point.fromBytes', [], publicKeys),
    ...method(Point, 'Point.fromAffine', [], affines),
    ...method(Point, 'Point.fromPrivateKey', [], SECRET_KEYS),
    ...varying(
      'Point.msm',
      (term, scalar) => Point.msm([point, term], [large, scalar]),
      [BASE, 7n],
      others,
      SCALARS,
    ),
    ...named({
      'Point.msm of unequal lists': () => Point.msm([point], [1n, 2n]),
      'Point.normalizeZ': () => Point.normalizeZ([points.projective, BASE]),
      'Point.fromAffine of zeros is ZERO': () => Point.fromAffine({ x: 0n, y: 0n }) === ZERO,
      'Point#multiplyAndAddUnsafe to infinity': () => BASE.multiplyAndAddUnsafe(BASE, 5n, N - 5n),
      'a point minus itself': () => point.subtract(point),
      'a precomputed point': () => point.negate().precompute(4, false).multiply(large),
      'utils.precompute': () => secp256k1.utils.precompute(4, point.negate()).multiply(large),
      'px, py and pz': () => [point.px, point.py, point.pz],
      "a point's own properties": () => Object.keys(point),
      'a Point is frozen': () => Object.isFrozen(point),
      'the z of a product': () => (({ Z, pz }) => (Z ?? pz) === 1n)(point.multiplyUnsafe(large)),
    }),
  ];
}

function otherCases(module, { Point }) {
  const { secp256k1, schnorr, secp256k1_hasher: hasher } = module;
  const { CURVE } = secp256k1;
  return [
    ...named({
      hashToCurve: () => (module.hashToCurve ?? hasher.hashToCurve)(MESSAGE).multiply(5n),
      encodeToCurve: () => (module.encodeToCurve ?? hasher.encodeToCurve)(MESSAGE, { DST: 'a' }),
      mapToCurve: () => hasher.mapToCurve(CURVE ? [7n] : 7n),
      'the defaults of the hasher': () => hasher.defaults.DST,
      'one Point class': () =>
        [secp256k1, schnorr, hasher].map((holder) => [undefined, Point].includes(holder?.Point)),
      'the constants': () => (({ n, p, Gx, Gy }) => [n, p, Gx, Gy])(CURVE ?? Point.CURVE()),
      'the helpers in CURVE': () =>
        [CURVE?.hmac, CURVE?.randomBytes, CURVE?.endo.splitScalar].map((f) => typeof f),
      'create with a hash': () => secp256k1.create(CURVE.hash).sign(MESSAGE, SECRET_KEY).s,
      'what is frozen': () => [secp256k1, secp256k1.utils, schnorr, Point].map(Object.isFrozen),
    }),
  ];
}

/** Two of three sign, under a key from a dealer or one that they made together. */
function frostCases(module) {
  const signers = { min: 2, max: 3 };
  function jointKey({ DKG, Identifier }, rng) {
    const first = [1, 2, 3].map((n) =>
      DKG.round1(Identifier.fromNumber(n), signers, undefined, rng),
    );
    const peersOf = (self) => first.filter((other) => other !== self).map((other) => other.public);
    const second = first.map((self) => DKG.round2(self.secret, peersOf(self)));
    const keys = first.map((self) => {
      const received = second.map((sent) => sent[self.public.identifier]).filter(Boolean);
      return DKG.round3(self.secret, peersOf(self), received);
    });
    return { group: keys[0].public, secrets: keys.map(({ secret }) => secret) };
  }
  function dealtKey(frost, rng) {
    const dealt = frost.trustedDealer(signers, undefined, undefined, rng);
    return { group: dealt.public, secrets: Object.values(dealt.secretShares) };
  }
  function session(frost, makeKey, seed) {
    let draws = 0;
    const rng = (length) => sample(`${seed} ${draws++}`, length);
    const { group, secrets } = makeKey(frost, rng);
    const rounds = secrets.slice(1).map((secret) => ({ secret, ...frost.commit(secret, rng) }));
    const list = rounds.map(({ commitments }) => commitments);
    const shares = rounds.map(({ secret, nonces }) => [
      secret.identifier,
      frost.signShare(secret, group, nonces, list, MESSAGE),
    ]);
    const signature = frost.aggregate(group, list, MESSAGE, Object.fromEntries(shares));
    const [key] = group.commitments;
    const verdicts = shares.map(([id, share]) =>
      frost.verifyShare(group, list, MESSAGE, id, share),
    );
    return { group, secrets, signature, verdicts, valid: frost.verify(signature, MESSAGE, key) };
  }
  return ['secp256k1_FROST', 'schnorr_FROST'].flatMap((name) => {
    const verifyUnder = (key) => {
      const frost = module[name];
      return frost.verify(frost.sign(MESSAGE, SECRET_KEY), MESSAGE, key);
    };
    const key = module.secp256k1.getPublicKey(SECRET_KEY);
    const keys = { key, 'x only': key.slice(1), short: key.slice(2), 'off the curve': word(5n) };
    return [
      ...(name === 'schnorr_FROST' ? [0, 1, 2, 3] : [0]).flatMap((seed) =>
        [dealtKey, jointKey].map((makeKey) => [
          `${name}, ${makeKey.name} ${seed}`,
          () => session(module[name], makeKey, seed),
        ]),
      ),
      ...varying(`${name}.verify`, verifyUnder, [], keys),
    ];
  });
}

/** noble makes the public key before it refuses an `auxRand`. */
const ODD_AUX = /^schnorr.sign, argument 3: (?!bytes|a Buffer|a view)/;

/** `onBinary` must need none of noble's doublings. `onNoble` do. */
export function casesFor(module, major) {
  const { secp256k1 } = module;
  const Point = secp256k1.ProjectivePoint ?? secp256k1.Point;
  const [publicKey, uncompressed] = [true, false].map((form) =>
    secp256k1.getPublicKey(SECRET_KEY, form),
  );
  const context = {
    major,
    Point,
    publicKey,
    publicKeys: values.publicKeysFrom(publicKey, uncompressed),
  };
  const groups = [keyCases, ecdsaCases, schnorrCases, pointCases, otherCases];
  const cases = groups.flatMap((group) => group(module, context));
  const offCurve = Point.fromAffine({ x: 1n, y: 1n });
  return {
    Point,
    onBinary: cases.filter(([name]) => !ODD_AUX.test(name)),
    onNoble: [
      ...cases.filter(([name]) => ODD_AUX.test(name)),
      ['Point#double', () => Point.BASE.double()],
      ['a product off the curve', () => offCurve.multiplyUnsafe(3n).toHex()],
      ...frostCases(module),
    ],
  };
}
