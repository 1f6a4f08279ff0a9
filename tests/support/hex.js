export * from '../../tools/support/hex.js';
