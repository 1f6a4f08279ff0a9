// Not every runtime has workers, so ../pool.test.js asks for real work.
import { ask } from './ask.js';

ask('/pool', [], ['createPool', { workers: 1 }], ['verifyMany', []]);
