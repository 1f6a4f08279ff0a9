// Every way in which our packages answer unlike a real version. `guide` is how the migration guide
// says it, and `cases` matches the names in programs/cases.js.

const OLDEST = ['1.2.0', '1.4.2'];
const BEFORE_1_9_7 = [...OLDEST, '1.9.0', '1.9.1'];
const BEFORE_2_5_1 = ['2.0.1', '2.4.0'];

export const VERSIONS = { 1: [...BEFORE_1_9_7, '1.9.7'], 2: [...BEFORE_2_5_1, '2.5.1'] };

const isFalseForAnError = (ours, real) => ours.value === 'boolean false' && 'error' in real;
const throws = (ours) => 'error' in ours;

export const DIFFERENCES = [
  {
    guide: 'The `Z` of a product',
    versions: [...VERSIONS[1], ...VERSIONS[2]],
    cases: /^the z of a product/,
  },
  {
    guide: '`verify` with options that leave `lowS` out',
    versions: ['1.9.7'],
    cases: /^verify a high s/,
    when: (ours, real) => ours.value === 'boolean true' && real.value === 'boolean false',
  },
  {
    guide: '`verify` of a malformed signature',
    versions: ['1.9.7'],
    cases: /^verify.*(argument 1|format: (der|recovered))/,
    when: isFalseForAnError,
  },
  { guide: '`Point#py`', versions: ['1.9.7'], cases: /^px, py and pz/ },
  {
    guide: '`Point.BASE.multiplyUnsafe`',
    versions: ['1.9.0', '1.9.1'],
    cases: /^BASE.multiplyUnsafe, argument 1: (n - 1|large)/,
  },
  {
    guide: "`format: 'recovered'` in `verify`",
    versions: ['1.9.0', '1.9.1'],
    cases: /^verify( as recovered|.*format: recovered)/,
  },
  { guide: '`format` in `verify`', versions: OLDEST, cases: /^verify( as |.*format: )/ },
  {
    guide: 'An unknown `format` in `sign`',
    versions: BEFORE_1_9_7,
    cases: /^sign, argument 3: format: (null|ethereum)/,
    when: throws,
  },
  { guide: "A point's own properties", versions: BEFORE_1_9_7, cases: /^a point's own properties/ },
  { guide: '`CURVE.hmac`', versions: BEFORE_1_9_7, cases: /^the helpers in CURVE/ },
  { guide: 'A digest of over 8,192 bytes', versions: BEFORE_1_9_7, cases: /8193 bytes$/ },
  {
    guide: 'A flag that is not a boolean',
    versions: OLDEST,
    cases:
      /(^getPublicKey, argument 2|^getSharedSecret, argument 3|lowS|prehash): (0|null|a number|an object)$/,
    when: throws,
  },
  {
    guide: '`verify` of `null`',
    versions: OLDEST,
    cases: /^verify, argument 1: null/,
    when: throws,
  },
  { guide: 'What is frozen', versions: [...OLDEST, '2.0.1'], cases: /frozen$/ },
  { guide: '`extraEntropy: false`', versions: ['1.2.0'], cases: /^sign with entropy.*: false/ },
  {
    guide: '`verify` under a key of the wrong length',
    versions: BEFORE_2_5_1,
    cases: /^verify, argument 3/,
    when: (ours, real) => isFalseForAnError(real, ours),
  },
  {
    guide: '`isValidPublicKey` with a flag that is not a boolean',
    versions: BEFORE_2_5_1,
    cases: /^utils.isValidPublicKey, argument 2/,
    when: throws,
  },
  { guide: 'Inherited options', versions: BEFORE_2_5_1, cases: /: inherited$/, when: throws },
  {
    guide: '`extraEntropy: null`',
    versions: BEFORE_2_5_1,
    cases: /^sign with entropy.*: null/,
    when: throws,
  },
  {
    guide: '`schnorr_FROST.verify` under a key off the curve',
    versions: ['2.4.0'],
    cases: /^schnorr_FROST.verify.*off the curve/,
    when: isFalseForAnError,
  },
  {
    guide: 'Options that are not an object',
    versions: ['2.0.1'],
    cases: /^(sign|recoverPublicKey|verify|verify a high s), argument \d: (a number|true)$/,
    when: throws,
  },
  {
    guide: 'A wrong recovery id in `verify`',
    versions: ['2.0.1'],
    cases: /^verify as recovered.*: recovered with (the other id|id 2)$/,
    when: (ours) => ours.value === 'boolean false',
  },
  {
    guide: 'A Schnorr seed of over 48 bytes',
    versions: ['2.0.1'],
    cases: /^schnorr.keygen.*one byte long/,
    when: throws,
  },
];
