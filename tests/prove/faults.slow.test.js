import { describe } from 'vitest';
import { BINARIES } from '../../js/generated/binaries.js';
import { testFaultsIn } from './faults.js';

describe.each(BINARIES)('%s.wasm', (name) => testFaultsIn(name, () => true));
