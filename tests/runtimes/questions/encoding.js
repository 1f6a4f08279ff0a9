import { keyFrom } from '../../encoding/keys.js';
import { ask } from './ask.js';
import { samples } from './samples.js';

for (const { aux } of samples.slice(-2)) {
  const key = keyFrom(aux);
  for (const input of [key.sec1, key.pkcs8Pem, key.secretJwk]) {
    ask('/encoding', aux, ['parseSecretKey', input]);
  }
  ask('/encoding', key.short, ['parsePublicKey', key.spkiPem]);
  ask('/encoding', key.pkcs8Pem, ['exportSecretKey', aux, 'pem']);
  ask('/encoding', key.publicJwk, ['exportPublicKey', key.short, 'jwk']);
}
