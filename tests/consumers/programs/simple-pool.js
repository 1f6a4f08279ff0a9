// Drives the SimplePool recipe with a relay that is only an object: no socket is opened.

import assert from 'node:assert';
import { finalizeEvent, generateSecretKey, verifiedSymbol } from 'nostr-tools/pure';

const secretKey = generateSecretKey();
const [good, changed, unsigned] = ['good', 'changed', 'unsigned'].map((content) =>
  finalizeEvent({ kind: 1, created_at: 1700000000, tags: [], content }, secretKey),
);
const sent = [{ ...changed, content: 'forged' }, { ...unsigned, sig: '00' }, good];

globalThis.WebSocket = class {
  static OPEN = 1;
  readyState = 1;

  constructor() {
    setTimeout(() => this.onopen());
  }

  send(text) {
    const [type, id] = JSON.parse(text);
    if (type !== 'REQ') return;
    for (const message of [...sent.map((event) => ['EVENT', id, event]), ['EOSE', id]]) {
      setTimeout(() => this.onmessage({ data: JSON.stringify(message) }));
    }
  }

  close() {}
};

const { pool } = await import('./recipe.js');
const received = await pool.querySync(['wss://relay.invalid'], { kinds: [1] });
pool.destroy();

assert.deepEqual(
  received.map(({ id }) => id),
  [good.id],
);
// nostr-tools' own check would have left its mark.
assert.equal(received[0][verifiedSymbol], undefined);
