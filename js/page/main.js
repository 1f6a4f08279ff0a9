import { startBenchmark } from './benchmark.js';
import { showChain } from './chain.js';
import { byId } from './dom.js';
import { startInspector } from './inspector.js';
import { startSigning } from './signing.js';

// Checking files needs no WebAssembly, so it works even where the chain is broken.
startInspector();
if (await showChain()) {
  startSigning();
  startBenchmark();
} else {
  for (const id of ['validity', 'progress']) byId(id).value = 'Off, because the chain is broken';
}
