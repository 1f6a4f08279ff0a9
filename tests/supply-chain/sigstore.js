// A certificate authority, a transparency log and a timestamp authority on loopback, from @sigstore/mock.
import { createHash, sign, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer, json } from 'node:stream/consumers';
import * as mock from '@sigstore/mock';
import { newP256Pair } from '../support/keys.js';
import { temporaryFolder } from '../support/packed.js';

const TIMESTAMPS = '/api/v1/timestamp';
const HOST = '127.0.0.1';

const sha256 = (data, encoding) => createHash('sha256').update(data).digest(encoding);

/** The mock reads the token from the body, and says 201; cosign uses a header, and wants 200. */
async function issueCertificate(fulcio, request, authorization) {
  const credentials = { oidcIdentityToken: authorization.replace('Bearer ', '') };
  const answer = await fulcio.fn(JSON.stringify({ ...request, credentials }));
  return { ...answer, statusCode: answer.statusCode === 201 ? 200 : answer.statusCode };
}

/** Rekor logs the hashes of a DSSE envelope, where the mock would log the proposal itself. */
function asLogged(entry) {
  if (entry.kind !== 'dsse') return entry;
  const { envelope, verifiers } = entry.spec.proposedContent;
  const { payload, signatures } = JSON.parse(envelope);
  const hashOf = (data) => ({ algorithm: 'sha256', value: sha256(data, 'hex') });
  const spec = {
    envelopeHash: hashOf(envelope),
    payloadHash: hashOf(Buffer.from(payload, 'base64')),
    signatures: [{ signature: signatures[0].sig, verifier: verifiers[0] }],
  };
  return { ...entry, spec };
}

/** The mock's own Rekor v2 logs the request as it came, under a checkpoint in the form of v1's. */
function logInV2({ dsseRequestV002: dsse, hashedRekordRequestV002: hashed }, keys) {
  const digestOf = (digest) => ({ algorithm: 'SHA2_256', digest });
  const spec = hashed
    ? { hashedRekordV002: { data: digestOf(hashed.digest), signature: hashed.signature } }
    : {
        dsseV002: {
          payloadHash: digestOf(sha256(Buffer.from(dsse.envelope.payload, 'base64'), 'base64')),
          signatures: [{ content: dsse.envelope.signatures[0].sig, verifier: dsse.verifiers[0] }],
        },
      };
  const kind = hashed ? 'hashedrekord' : 'dsse';
  const inOrder = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const body = Buffer.from(JSON.stringify({ apiVersion: '0.0.2', kind, spec }, inOrder));
  // The entry is the only leaf of its tree.
  const rootHash = sha256(Buffer.concat([Buffer.of(0), body]), 'base64');
  const keyId = sha256(keys.publicKey.export({ type: 'spki', format: 'der' }));
  const note = `${HOST}\n1\n${rootHash}\n`;
  const signature = Buffer.concat([keyId.subarray(0, 4), sign('sha256', note, keys.privateKey)]);
  const envelope = `${note}\n\u2014 ${HOST} ${signature.toString('base64')}\n`;
  return JSON.stringify({
    logId: { keyId: keyId.toString('base64') },
    kindVersion: { kind, version: '0.0.2' },
    canonicalizedBody: body.toString('base64'),
    inclusionProof: { treeSize: '1', rootHash, checkpoint: { envelope } },
  });
}

/** The mock takes JSON, and cosign sends RFC 3161's DER, with a SHA-256 as its only octet string. */
async function stamp(authority, query) {
  const at = query.indexOf(Buffer.of(0x04, 32)) + 2;
  const request = { artifactHash: query.toString('base64', at, at + 32), hashAlgorithm: 'sha256' };
  return (await mock.tsaHandler(authority).fn(JSON.stringify(request))).response;
}

function describeServices(url, { authority, clock, certificateLogKeys, logKeys, rekorVersion }) {
  const validFor = { start: new Date(Date.now() - 3_600_000).toISOString() };
  const describeLog = ({ publicKey }) => {
    const der = publicKey.export({ type: 'spki', format: 'der' });
    const keyDetails = 'PKIX_ECDSA_P256_SHA_256';
    return {
      baseUrl: url,
      hashAlgorithm: 'SHA2_256',
      logId: { keyId: sha256(der, 'base64') },
      publicKey: { rawBytes: der.toString('base64'), keyDetails, validFor },
    };
  };
  const describeAuthority = (...chain) => {
    const certificates = chain.map((it) => ({
      rawBytes: new X509Certificate(Buffer.from(it)).raw.toString('base64'),
    }));
    return { uri: url, certChain: { certificates }, validFor };
  };
  const timestamps = rekorVersion === 2 && {
    tsaUrls: [{ url: url + TIMESTAMPS, majorApiVersion: 1, operator: 'test', validFor }],
    tsaConfig: { selector: 'ANY' },
  };
  const services = [{ url, majorApiVersion: 1, operator: 'test', validFor }];
  return {
    'trusted-root.json': JSON.stringify({
      mediaType: 'application/vnd.dev.sigstore.trustedroot+json;version=0.1',
      certificateAuthorities: [describeAuthority(authority.rootCertificate)],
      timestampAuthorities: [describeAuthority(clock.intCertificate, clock.rootCertificate)],
      ctlogs: [describeLog(certificateLogKeys)],
      tlogs: [describeLog(logKeys)],
    }),
    'signing-config.json': JSON.stringify({
      mediaType: 'application/vnd.dev.sigstore.signingconfig.v0.2+json',
      caUrls: services,
      rekorTlogUrls: [{ ...services[0], majorApiVersion: rekorVersion }],
      rekorTlogConfig: { selector: 'ANY' },
      tsaConfig: {},
      ...timestamps,
    }),
  };
}

export async function startSigstore(rekorVersion = 1) {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const url = `http://${HOST}:${server.address().port}`;

  const [certificateLogKeys, logKeys] = [newP256Pair(), newP256Pair()];
  const authority = await mock.initializeCA(
    newP256Pair(),
    await mock.initializeCTLog(certificateLogKeys),
  );
  const fulcio = mock.fulcioHandler(authority);
  const rekor = mock.rekorHandler(await mock.initializeTLog(url, logKeys));
  const clock = await mock.initializeTSA(newP256Pair());
  const logged = [];

  server.on('request', async (request, response) => {
    if (request.url === TIMESTAMPS) {
      response.setHeader('content-type', 'application/timestamp-reply');
      return response.end(await stamp(clock, await buffer(request)));
    }
    const body = await json(request);
    let answer;
    if (request.url === fulcio.path) {
      answer = await issueCertificate(fulcio, body, request.headers.authorization);
    } else if (rekorVersion === 2) {
      answer = { statusCode: 201, response: logInV2(body, logKeys) };
      logged.push(Object.keys(body)[0]);
    } else {
      answer = await rekor.fn(JSON.stringify(asLogged(body)));
      logged.push(body.kind);
      // cosign looks the new entry up in the answer by this header.
      response.setHeader('etag', Object.keys(JSON.parse(answer.response))[0]);
    }
    response.writeHead(answer.statusCode, { 'content-type': 'application/json' });
    response.end(answer.response);
  });

  const folder = await temporaryFolder(
    describeServices(url, { authority, clock, certificateLogKeys, logKeys, rekorVersion }),
  );
  return {
    trustedRoot: join(folder, 'trusted-root.json'),
    signingConfig: join(folder, 'signing-config.json'),
    logged,
    stop: () => server.close(),
  };
}

/** An OIDC token as the mock takes it: it reads the claims and ignores the signature. */
export function tokenFor(identity, issuer) {
  const claims = { sub: identity, iss: issuer, exp: Math.floor(Date.now() / 1000) + 3600 };
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');
  return [{ alg: 'RS256' }, claims, 'unsigned'].map(encode).join('.');
}
