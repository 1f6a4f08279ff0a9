// gzip, zlib, Brotli and Zstandard, with a cap on what comes out and no input left over.
import { concat, littleEndian, startsWith, unshared } from './bytes.js';
import { gunzip, isGzip, unzlib } from './gzip.js';
import { LIMITS, messageOf, tooLarge, Unreadable, Unsupported } from './unreadable.js';

/** @typedef {'gzip' | 'zlib' | 'brotli' | 'zstd'} Compression */

const TITLES = { gzip: 'gzip', zlib: 'zlib', brotli: 'Brotli', zstd: 'Zstandard' };
const NODE_DECODERS = { brotli: 'brotliDecompressSync', zstd: 'zstdDecompressSync' };
const ZSTD = '\x28\xb5\x2f\xfd';

/**
 * Zstandard and LZ4 both allow frames that a decoder passes over.
 * @param {Uint8Array} bytes
 */
export function afterSkippableFrames(bytes, offset = 0) {
  while (bytes[offset] >> 4 === 5 && startsWith(bytes, '\x2a\x4d\x18', offset + 1)) {
    offset += 8 + littleEndian(bytes, offset + 4, 4);
  }
  return offset;
}

/**
 * Brotli has no signature, and zlib's is too short to go by.
 * @param {Uint8Array} bytes
 * @returns {Compression | undefined}
 */
export function compressionOf(bytes) {
  if (isGzip(bytes)) return 'gzip';
  return startsWith(bytes, ZSTD, afterSkippableFrames(bytes)) ? 'zstd' : undefined;
}

/** @param {Compression} format */
const unsupported = (format) =>
  new Unsupported(`this runtime cannot unpack ${TITLES[format]}; unpack the file first`);

/**
 * @param {Uint8Array} bytes
 * @param {'brotli' | 'zstd'} format
 * @returns {Promise<Uint8Array>}
 */
async function decodeInNode(bytes, format) {
  const decode = Reflect.get(await import('node:zlib'), NODE_DECODERS[format]);
  if (!decode) throw unsupported(format);
  let result;
  try {
    result = decode(bytes, { maxOutputLength: LIMITS.fileBytes, chunkSize: 1 << 18, info: true });
  } catch (error) {
    throw Object(error).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
  }
  // Browsers refuse this too.
  if (result.engine.bytesWritten < bytes.length) throw new Error('something follows its end');
  return result.buffer;
}

/**
 * @param {Uint8Array} bytes
 * @param {'brotli' | 'zstd'} format
 */
async function decodeInBrowser(bytes, format) {
  let decoder;
  try {
    decoder = new DecompressionStream(/** @type {'gzip'} */ (format));
  } catch {
    throw unsupported(format);
  }
  const reader = new Blob([unshared(bytes)]).stream().pipeThrough(decoder).getReader();
  const chunks = [];
  for (let size = 0; size <= LIMITS.fileBytes;) {
    const { done, value } = await reader.read();
    if (done) return concat(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw tooLarge();
}

const decode = globalThis.process?.versions?.node ? decodeInNode : decodeInBrowser;

/**
 * The offset after a Zstandard frame (RFC 8878, section 3.1.1).
 * @param {Uint8Array} bytes
 * @param {number} start
 */
function endOfFrame(bytes, start) {
  if (!startsWith(bytes, ZSTD, start)) throw new Error('something follows its end');
  const flags = bytes[start + 4];
  const isOneSegment = (flags >> 5) & 1;
  const fields = 1 - isOneSegment + [0, 1, 2, 4][flags & 3] + [isOneSegment, 2, 4, 8][flags >> 6];
  let offset = start + 5 + fields;
  for (let isLast = 0; !isLast;) {
    if (offset >= bytes.length) throw new Error('it ends early');
    const header = littleEndian(bytes, offset, 3);
    const isRun = ((header >> 1) & 3) === 1;
    isLast = header & 1;
    offset += 3 + (isRun ? 1 : header >> 3);
  }
  return offset + (flags & 4);
}

/**
 * Frame by frame: Node's decoder stops after the first, and takes a cut one for whole.
 * @param {Uint8Array} bytes
 */
async function unzstd(bytes) {
  const parts = [];
  let size = 0;
  for (let start = afterSkippableFrames(bytes); start !== bytes.length;) {
    const end = endOfFrame(bytes, start);
    if (end > bytes.length) throw new Error('it ends early');
    const part = await decode(bytes.subarray(start, end), 'zstd');
    if ((size += part.length) > LIMITS.fileBytes) throw tooLarge();
    parts.push(part);
    start = afterSkippableFrames(bytes, end);
  }
  return concat(parts);
}

/**
 * Throws `Unreadable` for damaged data, and for more than `LIMITS.fileBytes` of output.
 * @param {Uint8Array} bytes
 * @param {Compression} format
 * @returns {Promise<Uint8Array>}
 */
export async function decompress(bytes, format) {
  try {
    if (format === 'gzip') return gunzip(bytes);
    if (format === 'zlib') return unzlib(bytes);
    return await (format === 'zstd' ? unzstd(bytes) : decode(bytes, format));
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable(
      `the ${TITLES[format]} data is truncated or damaged (${messageOf(error)})`,
    );
  }
}
