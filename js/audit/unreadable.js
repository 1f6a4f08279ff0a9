/** Input that allows no verdict: truncated, malformed, or in a form that cannot be opened here. */
export class Unreadable extends Error {}

/** Input past one of the `LIMITS`. */
export class OverLimit extends Unreadable {}

/** What is left of one of our own binaries. */
export class Damaged extends Unreadable {}

/** Input that another runtime could unpack. */
export class Unsupported extends Unreadable {}

const MB = 1e6;

export const LIMITS = Object.freeze({
  /** One file, packed or unpacked. A HAR must fit in a string, and V8's end at 536 MB. */
  fileBytes: 500 * MB,
  /** All that is decompressed from one file, however it is nested. */
  unpackedBytes: 1000 * MB,
  /** Containers within containers: archives, compression, HAR bodies and base64. */
  depth: 8,
});

/** @param {number} bytes */
export const megabytes = (bytes) => `${bytes / MB} MB`;

/**
 * Refuses a file by its size, before any of it is read.
 * @param {number} size
 */
export function checkFileSize(size) {
  if (size > LIMITS.fileBytes) {
    throw new OverLimit(`${size} bytes is over the limit of ${megabytes(LIMITS.fileBytes)} a file`);
  }
}

export const tooLarge = () =>
  new OverLimit(`unpacked, it is over the limit of ${megabytes(LIMITS.fileBytes)} a file`);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Runs `job`, and says in any error of its which file was at fault.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} job
 */
export async function naming(name, job) {
  try {
    return await job();
  } catch (error) {
    throw new Unreadable(`${name}: ${messageOf(error)}`, { cause: error });
  }
}
