// The two wrappings of DEFLATE: gzip (RFC 1952) and zlib (RFC 1950).
import { littleEndian, startsWith } from './bytes.js';
import { crc32 } from './crc32.js';
import { inflate, Output } from './inflate.js';
import { LIMITS, tooLarge } from './unreadable.js';

const [HEADER_CHECKSUM, EXTRA, NAME, COMMENT, RESERVED] = [2, 4, 8, 16, 0xe0];

/** @param {Uint8Array} bytes */
export const isGzip = (bytes, offset = 0) => startsWith(bytes, '\x1f\x8b\x08', offset);

/**
 * One in about 2000 random pairs of bytes passes, so this is only a guess.
 * @param {Uint8Array} bytes
 */
export const mayBeZlib = ([method, flags]) =>
  (method & 0x8f) === 8 && !(flags & 0x20) && (method * 256 + flags) % 31 === 0;

/** @param {Uint8Array} packed */
const outputFor = ({ length }) => new Output(4 * length, LIMITS.fileBytes, tooLarge);

/**
 * @param {Uint8Array} bytes
 * @param {number} start of a member
 */
function skipHeader(bytes, start) {
  const flags = bytes[start + 3];
  if (!isGzip(bytes, start)) throw new Error('something other than zeros follows its end');
  if (flags & RESERVED) throw new Error('an unknown flag');
  let offset = start + 10;
  if (flags & EXTRA) offset += 2 + littleEndian(bytes, offset, 2);
  for (const text of [NAME, COMMENT]) {
    if (flags & text) offset = bytes.indexOf(0, offset) + 1 || bytes.length;
  }
  return flags & HEADER_CHECKSUM ? offset + 2 : offset;
}

/**
 * Every member, as one file. Zeros may follow each, as they do on a tape.
 * @param {Uint8Array} bytes
 */
export function gunzip(bytes) {
  const output = outputFor(bytes);
  const members = [];
  for (let offset = 0; offset < bytes.length;) {
    const start = output.length;
    offset = inflate(bytes, skipHeader(bytes, offset), output) + 8;
    if (offset > bytes.length) throw new Error('it ends early');
    members.push({ start, end: output.length, trailer: offset - 8 });
    while (bytes[offset] === 0) offset++;
  }
  // Checksums come last, so that a file over the limit is refused sooner.
  for (const { start, end, trailer } of members) {
    const isRight =
      littleEndian(bytes, trailer + 4, 4) === end - start &&
      littleEndian(bytes, trailer, 4) === crc32(output.buffer.subarray(start, end));
    if (!isRight) throw new Error('a wrong checksum');
  }
  return output.bytes();
}

/**
 * Some unpackers ignore zlib's checksum, so what it holds is read whatever that says.
 * @param {Uint8Array} bytes
 */
export function unzlib(bytes) {
  const output = outputFor(bytes);
  const end = inflate(bytes, 2, output) + 4;
  if (bytes.subarray(end).some(Boolean)) throw new Error('something follows its end');
  return output.bytes();
}
