// DEFLATE (RFC 1951). A browser's DecompressionStream cannot say where a stream ends, and both
// gzip's next member and a zip's consistency depend on that.

const MAX_BITS = 15;
/** Codes up to this long take one look-up. */
const QUICK_BITS = 9;
const END_OF_BLOCK = 256;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** What the streams of one file unpack to, end to end. */
export class Output {
  length = 0;

  /**
   * @param {number} expected bytes
   * @param {number} limit
   * @param {() => Error} overLimit
   */
  constructor(expected, limit, overLimit) {
    this.buffer = new Uint8Array(Math.min(expected, limit));
    this.limit = limit;
    this.overLimit = overLimit;
  }

  /** @param {number} more */
  reserve(more) {
    const needed = this.length + more;
    if (needed <= this.buffer.length) return;
    if (needed > this.limit) throw this.overLimit();
    const larger = new Uint8Array(Math.min(4 * needed, this.limit));
    larger.set(this.buffer);
    this.buffer = larger;
  }

  bytes() {
    return this.buffer.subarray(0, this.length);
  }
}

/**
 * The canonical prefix code with these lengths.
 * @param {Uint8Array} lengths by symbol; 0 for one that is not used
 */
function prefixCode(lengths) {
  const counts = new Uint16Array(MAX_BITS + 1);
  for (const length of lengths) counts[length]++;
  const [nextCode, nextIndex] = [[0], [0]];
  let [code, used] = [0, 0];
  for (let length = 1; length <= MAX_BITS; length++) {
    nextCode[length] = code;
    nextIndex[length] = used;
    code = (code + counts[length]) * 2;
    used += counts[length];
  }
  // The codes must fill the space exactly, unless there is only one.
  if (code !== 2 << MAX_BITS && (used > 1 || used !== counts[1])) throw new Error('a bad code');

  const symbols = new Uint16Array(used);
  const quick = new Uint16Array(1 << QUICK_BITS);
  lengths.forEach((length, symbol) => {
    if (length === 0) return;
    symbols[nextIndex[length]++] = symbol;
    const value = nextCode[length]++;
    if (length > QUICK_BITS) return;
    let reversed = 0;
    for (let bit = 0; bit < length; bit++) reversed = (reversed << 1) | ((value >> bit) & 1);
    for (let i = reversed; i < quick.length; i += 1 << length) quick[i] = (symbol << 4) | length;
  });
  return { counts, symbols, quick };
}

/** @typedef {ReturnType<typeof prefixCode>} Code */

const FIXED_CODES = [
  prefixCode(new Uint8Array(288).fill(8).fill(9, 144, 256).fill(7, 256, 280)),
  prefixCode(new Uint8Array(32).fill(5)),
];

class Bits {
  /** Bits that were loaded and not yet used, and how many. */
  held = 0;
  count = 0;

  /**
   * @param {Uint8Array} bytes
   * @param {number} offset
   */
  constructor(bytes, offset) {
    this.bytes = bytes;
    this.offset = offset;
  }

  /**
   * Past the end it sees zeros, which `take` will not give out.
   * @param {number} length at most 16
   */
  peek(length) {
    while (this.count < length && this.offset < this.bytes.length) {
      this.held |= this.bytes[this.offset++] << this.count;
      this.count += 8;
    }
    return this.held & ((1 << length) - 1);
  }

  /** @param {number} length */
  take(length) {
    const value = this.peek(length);
    if (length > this.count) throw new Error('it ends early');
    this.held >>= length;
    this.count -= length;
    return value;
  }

  /** @param {Code} code */
  symbol({ counts, symbols, quick }) {
    const entry = quick[this.peek(QUICK_BITS)];
    if (entry) {
      this.take(entry & 15);
      return entry >> 4;
    }
    // `rank` is the code so far, less the first code of its length.
    for (let length = 1, rank = 0, shorter = 0; length <= MAX_BITS; length++) {
      rank = 2 * rank + this.take(1);
      if (rank < counts[length]) return symbols[shorter + rank];
      rank -= counts[length];
      shorter += counts[length];
    }
    throw new Error('a bad code');
  }

  /** Drops the rest of the current byte, and returns the offset of the next. */
  align() {
    this.offset -= this.count >> 3;
    this.held = this.count = 0;
    return this.offset;
  }
}

/** @param {Bits} bits */
function readCodes(bits) {
  const [literals, distances, listed] = [257 + bits.take(5), 1 + bits.take(5), 4 + bits.take(4)];
  const lengthsOfLengths = new Uint8Array(LENGTH_ORDER.length);
  for (let i = 0; i < listed; i++) lengthsOfLengths[LENGTH_ORDER[i]] = bits.take(3);
  const code = prefixCode(lengthsOfLengths);

  const lengths = new Uint8Array(literals + distances);
  for (let i = 0; i < lengths.length;) {
    const symbol = bits.symbol(code);
    const times = symbol < 16 ? 1 : [3, 3, 11][symbol - 16] + bits.take([2, 3, 7][symbol - 16]);
    if (i + times > lengths.length || (symbol === 16 && i === 0)) throw new Error('a bad code');
    lengths.fill(symbol === 16 ? lengths[i - 1] : symbol < 16 ? symbol : 0, i, (i += times));
  }
  return [lengths.subarray(0, literals), lengths.subarray(literals)].map(prefixCode);
}

/**
 * Lengths and distances both come in groups of 2^groupBits symbols, each with one more extra bit.
 * @param {Bits} bits
 * @param {number} symbol counted from 0
 * @param {number} groupBits
 */
function readRange(bits, symbol, groupBits) {
  const extra = (symbol >> groupBits) - 1;
  if (extra <= 0) return symbol;
  return ((symbol - (extra << groupBits)) << extra) + bits.take(extra);
}

/**
 * @param {Bits} bits
 * @param {Code[]} codes
 * @param {Output} output
 * @param {number} start where this stream's output begins
 */
function readBlock(bits, [literals, distances], output, start) {
  for (let symbol; (symbol = bits.symbol(literals)) !== END_OF_BLOCK;) {
    if (symbol < END_OF_BLOCK) {
      output.reserve(1);
      output.buffer[output.length++] = symbol;
      continue;
    }
    const length = symbol === 285 ? 258 : 3 + readRange(bits, symbol - 257, 2);
    const distance = 1 + readRange(bits, bits.symbol(distances), 1);
    const from = output.length - distance;
    if (symbol > 285 || distance > 32768 || from < start) throw new Error('a bad copy');
    output.reserve(length);
    const { buffer, length: to } = output;
    if (distance === 1) buffer.fill(buffer[from], to, to + length);
    else for (let i = 0; i < length; i++) buffer[to + i] = buffer[from + i];
    output.length += length;
  }
}

/**
 * @param {Bits} bits
 * @param {Output} output
 */
function readStoredBlock(bits, output) {
  bits.align();
  const length = bits.take(16);
  if ((length ^ bits.take(16)) !== 0xffff) throw new Error('a bad length');
  const stored = bits.bytes.subarray(bits.offset, (bits.offset += length));
  if (stored.length < length) throw new Error('it ends early');
  output.reserve(length);
  output.buffer.set(stored, output.length);
  output.length += length;
}

/**
 * Appends to `output` what the stream at `offset` holds.
 * @param {Uint8Array} bytes
 * @param {number} offset
 * @param {Output} output
 * @returns {number} the offset after the stream
 */
export function inflate(bytes, offset, output) {
  const bits = new Bits(bytes, offset);
  const start = output.length;
  for (let isLast = 0; !isLast;) {
    isLast = bits.take(1);
    const type = bits.take(2);
    if (type === 3) throw new Error('a bad block');
    if (type === 0) readStoredBlock(bits, output);
    else readBlock(bits, type === 1 ? FIXED_CODES : readCodes(bits), output, start);
  }
  return bits.align();
}
