import { expect, test } from 'vitest';
import { THRESHOLD, judge, welch } from '../bench/timing/welch.js';
import { seededRandom } from '../support/random.js';

test("Welch's t of a case worked on paper", () => {
  // Means of 2 and 6, and variances of 1 and 10.
  expect(welch([1, 2, 3], [2, 4, 6, 8, 10]).t).toBeCloseTo(-4 / Math.sqrt(1 / 3 + 10 / 5), 12);
});

test('a difference of 1% shows through long interruptions, and none is made up', () => {
  const random = seededRandom('welch');
  const noise = () => random.below(100) + (random.below(20) === 0 ? random.below(1e6) : 0);
  const times = (base) => Array.from({ length: 5000 }, () => base + noise());
  expect(judge([times(1010), times(1000)]).t).toBeGreaterThan(THRESHOLD);
  expect(Math.abs(judge([times(1000), times(1000)]).t)).toBeLessThan(THRESHOLD);
});
