// Splits DER into its elements. It reads tags and lengths, and never what they hold.

export const [INTEGER, BIT_STRING, OCTET_STRING, OBJECT_IDENTIFIER] = [0x02, 0x03, 0x04, 0x06];
export const [SEQUENCE, FIRST_OPTIONAL, SECOND_OPTIONAL] = [0x30, 0xa0, 0xa1];

/** @typedef {{ tag: number, content: Uint8Array }} Element */

const LONG_FORM = 0x80;

/**
 * @param {Uint8Array} der
 * @returns {Element[] | undefined} views; undefined unless whole elements fill it exactly
 */
export function elementsOf(der) {
  const elements = [];
  for (let at = 0; at < der.length;) {
    const tag = der[at++];
    let length = der[at++];
    // No input is long enough for a length of three bytes.
    if (length === LONG_FORM + 1) length = der[at++];
    else if (length === LONG_FORM + 2) length = (der[at++] << 8) + der[at++];
    else if (length >= LONG_FORM) return;
    if (!(at + length <= der.length)) return;
    elements.push({ tag, content: der.subarray(at, (at += length)) });
  }
  return elements;
}

/**
 * @param {Element | undefined} element
 * @param {number} tag
 * @returns {Element[]} what it holds; nothing if it has another tag, or is malformed
 */
export const childrenOf = (element, tag) =>
  (element?.tag === tag && elementsOf(element.content)) || [];

/**
 * @param {Uint8Array} der
 * @returns {Element[]} the members of the one SEQUENCE that it is, or else nothing
 */
export function membersOf(der) {
  const elements = elementsOf(der) ?? [];
  return elements.length === 1 ? childrenOf(elements[0], SEQUENCE) : [];
}

/**
 * @param {Element[]} elements
 * @param {number[]} tags
 */
export const startWith = (elements, tags) =>
  tags.every((tag, index) => elements[index]?.tag === tag);
