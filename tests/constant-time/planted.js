// secp256k1.wasm with faults planted in it.

import { readFileSync } from 'node:fs';
import { shippedPath } from '../../tools/support/command.js';
import { assemble, disassemble } from './text-format.js';

export const shipped = readFileSync(shippedPath('secp256k1'));
export const text = disassemble(shipped);

export const withMore = (module, fields) => assemble(module.replace(/\)\s*$/, () => `${fields})`));

/** The shipped binary, with `code` run at the start of an export whose one argument is at $key. */
export function planted(code, name = 'secret_key_is_valid', results = 'i32') {
  const [field, index] = text.match(new RegExp(`\\(export "${name}" \\(func (\\d+)\\)\\)`));
  return withMore(
    text.replace(field, ''),
    `(func (export "${name}") (param $key i32) (param $length i32) (result ${results})
      ${code} (call ${index} (local.get $key) (local.get $length)))`,
  );
}
