export * from '../../tools/support/random.js';
