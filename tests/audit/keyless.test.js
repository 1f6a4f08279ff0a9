// Keyless bundles under both versions of Rekor, checked by the pinned cosign and, in ci/test-all,
// by a recent one, as an auditor would have.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { succeeds, withTools } from '../supply-chain/checkout.js';
import { startSigstore, tokenFor } from '../supply-chain/sigstore.js';
import { ROOT, statementOf, WASM, writeFiles } from './release.js';

const [IDENTITY, ISSUER] = ['https://forge.example/release.yml', 'https://issuer.example'];
const CACHE = process.env.ATTESTED_SECP256K1_CACHE ?? join(homedir(), '.cache/attested-secp256k1');

/** What goes before the pinned tools on PATH. */
const COSIGNS = {
  pinned: [],
  ...(process.env.TEST_ALL && { recent: [join(CACHE, 'programs/recent-cosign/bin')] }),
};

const withCosign = (folders, command, options) =>
  withTools(
    ['bash', '-c', 'PATH=$1$PATH; exec "${@:2}"', '-', [...folders, ''].join(':'), ...command],
    options,
  );

if (COSIGNS.recent) {
  test('the recent cosign is another than the pinned one', async () => {
    const [pinned, recent] = await Promise.all(
      Object.values(COSIGNS).map((it) => succeeds(withCosign(it, ['cosign', 'version', '--json']))),
    );
    expect(JSON.parse(recent).gitVersion).not.toBe(JSON.parse(pinned).gitVersion);
  });
}

const NAMES = Object.keys(COSIGNS);
const LOGS = [1, 2].flatMap((rekorVersion) => NAMES.map((signer) => [signer, rekorVersion]));

describe.each(LOGS)('a bundle that the %s cosign logged in Rekor v%i', (signer, rekorVersion) => {
  let sigstore, cwd;

  beforeAll(async () => {
    sigstore = await startSigstore(rekorVersion);
    cwd = writeFiles({ 'statement.json': JSON.stringify(statementOf()), 'a.wasm': WASM });
    const command = [
      ...'cosign attest-blob --yes --type=slsaprovenance1 --statement=statement.json'.split(' '),
      `--signing-config=${sigstore.signingConfig}`,
      `--trusted-root=${sigstore.trustedRoot}`,
      '--bundle=bundle.json',
      'a.wasm',
    ];
    const env = { SIGSTORE_ID_TOKEN: tokenFor(IDENTITY, ISSUER), ACTIONS_ID_TOKEN_REQUEST_URL: '' };
    await succeeds(withCosign(COSIGNS[signer], command, { cwd, env }));
    return sigstore.stop;
  });

  describe.each(Object.entries(COSIGNS))('with the %s cosign', (checker, folders) => {
    async function verify(identity, issuer) {
      const command = [
        process.execPath,
        join(ROOT, 'js/cli/main.js'),
        'verify',
        'a.wasm',
        '--json',
      ];
      const named = ['--identity', identity, '--issuer', issuer];
      const files = ['--attestations=bundle.json', '--trusted-root', sigstore.trustedRoot];
      const { code, stdout, stderr } = await withCosign(folders, [...command, ...named, ...files], {
        cwd,
      });
      return { code, note: stderr || JSON.parse(stdout).attestations[0].note };
    }

    // Rekor v2 has dropped the form of entry that the pinned cosign sends, and so has cosign.
    if (rekorVersion === 2 && signer === 'pinned' && checker === 'recent') {
      test('gets no verdict', async () => {
        const note = expect.stringMatching(/cosign could not check it/);
        expect(await verify(IDENTITY, ISSUER)).toEqual({ code: 2, note });
      });
      return;
    }

    test.each([
      ['its own identity', IDENTITY, ISSUER, 0, /which you named/],
      ['another identity', `${IDENTITY}-other`, ISSUER, 1, /expected SAN/],
      ['another issuer', IDENTITY, 'https://other.example', 1, /expected issuer/],
    ])('for %s', async (_, identity, issuer, code, note) => {
      expect(await verify(identity, issuer)).toEqual({ code, note: expect.stringMatching(note) });
    });
  });
});
