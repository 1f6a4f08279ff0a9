// The checksum of gzip and zip (RFC 1952, section 8), four bytes at a step.

/** x³² + x²⁶ + x²³ + x²² + x¹⁶ + x¹² + x¹¹ + x¹⁰ + x⁸ + x⁷ + x⁵ + x⁴ + x² + x + 1, bits reversed. */
const POLYNOMIAL = 0xedb88320;

/** Entry 256·k + b is the remainder of the byte b followed by k zero bytes. */
const TABLE = Int32Array.from({ length: 1024 }, (_, index) => {
  let remainder = index & 255;
  for (let bit = 0; bit < 8 * (1 + (index >> 8)); bit++) {
    remainder = (remainder >>> 1) ^ (remainder & 1 ? POLYNOMIAL : 0);
  }
  return remainder;
});

/** @param {Uint8Array} bytes */
export function crc32(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let sum = -1;
  let i = 0;
  for (; i + 4 <= bytes.length; i += 4) {
    sum ^= view.getInt32(i, true);
    sum =
      TABLE[768 + (sum & 255)] ^
      TABLE[512 + ((sum >>> 8) & 255)] ^
      TABLE[256 + ((sum >>> 16) & 255)] ^
      TABLE[sum >>> 24];
  }
  for (; i < bytes.length; i++) sum = TABLE[(sum ^ bytes[i]) & 255] ^ (sum >>> 8);
  return ~sum >>> 0;
}
