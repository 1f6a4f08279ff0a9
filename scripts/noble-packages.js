// The two packages that stand in for `@noble/curves`. Each has noble's own paths, so that tools
// which ignore `exports` find them too. All but `secp256k1` forward to the real package.

import { manifest, reachableFrom } from './sources.js';

/** @import { Package } from './packages.js' */

/** Exact, because the source builds on noble's classes. */
const VERSIONS = { 1: '1.9.7', 2: '2.5.1' };

const OURS = 'secp256k1';

/** @param {string} names */
const abstract = (names) => names.split(' ').map((name) => `abstract/${name}`);

const SHARED_MODULES = [
  ...'bls12-381 bn254 ed25519 ed448 misc nist secp256k1 utils'.split(' '),
  ...abstract('bls curve edwards fft hash-to-curve modular montgomery poseidon tower weierstrass'),
];
const MODULES_OF_V1 = [
  ...SHARED_MODULES,
  ...'_shortw_utils index jubjub p256 p384 p521 pasta abstract/utils'.split(' '),
];
const MODULES_OF_V2 = [...SHARED_MODULES, 'webcrypto', ...abstract('der frost oprf')];

/** @param {string} specifier */
const reexport = (specifier) => `export * from '${specifier}';\n`;

/** @param {string} specifier */
const rerequire = (specifier) => `module.exports = require('${specifier}');\n`;

/**
 * @param {string} specifier noble's module
 * @param {string} name
 */
function typesOf(specifier, name) {
  if (name !== OURS) return reexport(specifier);
  return `${reexport(specifier)}export { digest, init } from '${manifest.name}';
/** Which code multiplies points: noble's own where WebAssembly is missing or forbidden. */
export declare function backend(): 'wasm' | 'noble';
`;
}

/**
 * @param {1 | 2} major
 * @returns the fields that both package.json files have
 */
function fieldsOf(major) {
  return {
    description: `@noble/curves ${major}, with secp256k1 on the binary of ${manifest.name}`,
    sideEffects: false,
    dependencies: { [`noble-curves-v${major}`]: `npm:@noble/curves@${VERSIONS[major]}` },
    // The application installs it, so one pin covers every user. npm fetches no optional peer.
    peerDependencies: { [manifest.name]: `^${manifest.version}` },
    peerDependenciesMeta: { [manifest.name]: { optional: true } },
  };
}

/**
 * Installed, the folder has noble's name. This tells a reader, and `verify`, whose it is.
 * @param {1 | 2} major
 */
const noticeOf = (major) => [
  `${manifest.name}.md`,
  `This is ${manifest.name}-noble-v${major}, which an override has put in place of @noble/curves.
Its secp256k1 module calls ${manifest.name}. Every other module is @noble/curves ${VERSIONS[major]}.
`,
];

/** @param {string} name */
const bothForms = (name) => ({ import: `./esm/${name}.js`, require: `./${name}.js` });

const ES_MODULES = '{ "type": "module", "sideEffects": false }\n';

/** The Weierstrass curves that each module of version 1 exports, whose `py` needs mending. */
const CURVES = new Map([
  ['bls12-381', ['bls12_381']],
  ['bn254', ['bn254', 'bn254_weierstrass']],
  ['misc', ['pallas', 'vesta']],
  ['pasta', ['pallas', 'vesta']],
  ['nist', ['p256', 'p384', 'p521', 'secp256r1', 'secp384r1', 'secp521r1']],
  ['p256', ['p256', 'secp256r1']],
  ['p384', ['p384', 'secp384r1']],
  ['p521', ['p521', 'secp521r1']],
]);
const MENDER = 'noble/v1/other-curves';

/**
 * @param {string} name a module of version 1
 * @returns {[string, string]} its text as CommonJS, and as an ES module
 */
function formsOf(name) {
  if (name === OURS) return [rerequire('./dist/cjs/noble/v1.js'), reexport('../js/noble/v1.js')];
  const real = `noble-curves-v1/${name}`;
  const curves = CURVES.get(name);
  if (!curves) return [rerequire(real), reexport(real)];
  /** @param {(curve: string) => string} lineOf */
  const lines = (lineOf) => curves.map((curve) => `${lineOf(curve)}\n`).join('');
  return [
    `${rerequire(real)}const { withRightPy } = require('./dist/cjs/${MENDER}.js');
${lines((curve) => `withRightPy(module.exports.${curve});`)}`,
    // A bundler drops each curve that nobody imports.
    `${reexport(real)}import * as noble from '${real}';
import { withRightPy } from '../js/${MENDER}.js';
${lines((curve) => `export const ${curve} = /* @__PURE__ */ withRightPy(noble.${curve});`)}`,
  ];
}

/** @type {Package} */
export const NOBLE_V1 = {
  // These bring in the source and its CommonJS copy. `exports` then takes over their subpaths.
  entries: { [`./${OURS}`]: 'noble/v1', './nist': MENDER },
  exports: Object.fromEntries([
    ['.', bothForms('index')],
    ...MODULES_OF_V1.flatMap((name) => [
      [`./${name}`, bothForms(name)],
      [`./${name}.js`, bothForms(name)],
    ]),
  ]),
  fields: { ...fieldsOf(1), type: 'commonjs', main: 'index.js', typesVersions: undefined },
  texts: () =>
    Object.fromEntries([
      noticeOf(1),
      ['js/package.json', ES_MODULES],
      ['esm/package.json', ES_MODULES],
      ...MODULES_OF_V1.flatMap((name) => {
        const real = `noble-curves-v1/${name}`;
        const [commonJs, esModule] = formsOf(name);
        return [
          [`${name}.js`, commonJs],
          [`${name}.d.ts`, typesOf(real, name)],
          [`esm/${name}.js`, esModule],
          [`esm/${name}.d.ts`, typesOf(real, name)],
        ];
      }),
    ]),
};

/**
 * Like the real version 2, it has only ES modules, which Node can `require` from 20.19.
 * @type {Package}
 */
export const NOBLE_V2 = {
  entries: {},
  exports: Object.fromEntries([
    ['.', './index.js'],
    ...MODULES_OF_V2.map((name) => [`./${name}.js`, `./${name}.js`]),
  ]),
  fields: {
    ...fieldsOf(2),
    engines: { node: '>=20.19.0' },
    main: 'index.js',
    typesVersions: undefined,
  },
  files: reachableFrom(['noble/v2.js']).map((file) => `js/${file}`),
  texts: () =>
    Object.fromEntries([
      noticeOf(2),
      ...['index', ...MODULES_OF_V2].flatMap((name) => {
        const real = name === 'index' ? 'noble-curves-v2' : `noble-curves-v2/${name}.js`;
        return [
          [`${name}.js`, reexport(name === OURS ? './js/noble/v2.js' : real)],
          [`${name}.d.ts`, typesOf(real, name)],
        ];
      }),
    ]),
};
