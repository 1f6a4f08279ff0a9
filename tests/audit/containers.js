// Containers, made by the tools that people use. Archives take `{ path: contents }`.
import { execFileSync } from 'node:child_process';
import { linkSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { brotliCompressSync, constants, deflateSync, gzipSync } from 'node:zlib';
import { createPackageWithOptions } from '@electron/asar';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { asBase64, harEntry, harOf, scriptWith, tarFolder, tarOf } from './inputs.js';
import { writeFiles } from './release.js';

export const pipe = (command, input, cwd) =>
  execFileSync('sh', ['-c', command], { input, cwd, maxBuffer: 1 << 28, stdio: 'pipe' });

export function u32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

export const concat = (...parts) =>
  Buffer.concat(parts.map((it) => (typeof it === 'string' ? Buffer.from(it, 'latin1') : it)));

/** By zip.js, which writes as a stream does, with descriptors, unless told otherwise. */
export async function zipOf(files, options) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [path, contents] of Object.entries(files)) {
    await writer.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(contents))), options);
  }
  return Buffer.from(await writer.close());
}

/** Runs a command that packs the current folder into "$out". */
export function packedBy(command, files, name = 'out.zip') {
  const out = join(writeFiles(), name);
  pipe(`out='${out}'; ${command}`, '', writeFiles(files));
  return readFileSync(out);
}

export const infoZipOf = (files, options = '') => packedBy(`zip -qr ${options} "$out" .`, files);

/** Puts bytes between the entries and the directory, where an APK has its signatures. */
export function withBlock(zip, block) {
  const field = zip.lastIndexOf('PK\x05\x06') + 16;
  const start = zip.readUInt32LE(field);
  const moved = [zip.subarray(start, field), u32(start + block.length), zip.subarray(field + 4)];
  return concat(zip.subarray(0, start), block, ...moved);
}

export async function writeAsar(files, path = join(writeFiles(), 'app.asar'), options = {}) {
  // It resolves to its stream, before that has been flushed.
  await finished(await createPackageWithOptions(writeFiles(files), path, options));
  return path;
}

/** Each file is a hard link to one in a store, which comes first, as with pnpm. */
function linkedTarOf(files) {
  const paths = Object.keys(files);
  const stored = paths.map((_, i) => `${'store/'.repeat(20)}${i}`);
  const folder = writeFiles(files);
  writeFiles({ [`${stored[0]}.index`]: '' }, folder);
  paths.forEach((path, i) => linkSync(join(folder, path), join(folder, stored[i])));
  return tarFolder(folder, ...stored, ...paths);
}

const SIGNING_BLOCK = concat(Buffer.alloc(100), 'signatures', 'APK Sig Block 42');
/** An entry with no name, with which Android's packer fills a gap. */
const FILLER = concat('PK\x03\x04', Buffer.alloc(24), '\x08\0', Buffer.alloc(8));

export const ARCHIVES = {
  'gnu.tar': (files) => tarOf(files),
  'pax.tar': (files) => tarFolder(writeFiles(files), '--format=pax', '.'),
  'v7.bin': (files) => tarOf(files, '--format=v7'),
  'linked.tar': linkedTarOf,
  'streamed.xpi': (files) => zipOf(files, { level: 1 }),
  'stored.jar': (files) => zipOf(files, { level: 0 }),
  'zip64.zip': (files) => zipOf(files, { zip64: true, dataDescriptorSignature: true }),
  'lambda.zip': (files) => infoZipOf(files, '-1'),
  'forced64.zip': (files) => infoZipOf(files, '-fz'),
  'piped.zip': (files) => pipe('zip -qr - . | cat', '', writeFiles(files)),
  'libarchive.ipa': (files) => packedBy('bsdtar --format zip -cf "$out" .', files),
  'extension.crx': (files) => concat('Cr24', u32(3), u32(5), 'proof', infoZipOf(files)),
  'old.crx': (files) => concat('Cr24', u32(2), u32(3), u32(3), 'keysig', infoZipOf(files)),
  'app.apk': (files) => withBlock(infoZipOf(files), concat(FILLER, SIGNING_BLOCK)),
  'installer.sh': (files) => concat('#!/bin/sh\nexec unzip "$0"\n', infoZipOf(files)),
  'app.asar': async (files) => readFileSync(await writeAsar(files)),
};

export const brotli = (bytes) =>
  brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } });

const inMembers = (bytes, between) =>
  concat(gzipSync(bytes.subarray(0, 99)), between, gzipSync(bytes.subarray(99), { level: 1 }));

/** Each holds one file, and keeps nothing of its name. */
export const WRAPPINGS = {
  'members.gz': (bytes) => inMembers(bytes, ''),
  'padded.gz': (bytes) => concat(inMembers(bytes, '\0\0\0'), Buffer.alloc(512)),
  'named.br': brotli,
  'brotli.bin': brotli,
  'zlib.bin': (bytes) => deflateSync(bytes, { level: 1 }),
  'embedded.js': (bytes) => Buffer.from(scriptWith(bytes)),
  'visit.har': (bytes) => Buffer.from(harOf(harEntry('https://shop.example/a', asBase64(bytes)))),
};
