// Welch's t for two classes of timings, after Reparaz, Balasch and Verbauwhede's dudect.

/** Above this, the classes differ: chance alone gives it about once in 150,000 times. */
export const THRESHOLD = 4.5;

/** Interruptions add long tails, which hide a small difference. Each share is tried. */
const SHARES_KEPT = [0.5, 0.9, 0.99];

function moments(values) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, varianceOfMean: squares / (values.length - 1) / values.length };
}

export function welch(first, second) {
  const [a, b] = [first, second].map(moments);
  const error = Math.sqrt(a.varianceOfMean + b.varianceOfMean);
  return { t: a.mean === b.mean ? 0 : (a.mean - b.mean) / error, error };
}

/**
 * The t of largest size, and `resolution`: the difference, as a share of a call's time, that would
 * have reached the threshold with the slowest tenth left out.
 */
export function judge(classes) {
  const sorted = Float64Array.from(classes.flat()).sort();
  const results = SHARES_KEPT.map((share) => {
    const limit = sorted[Math.floor(share * sorted.length)];
    return welch(...classes.map((times) => times.filter((time) => time <= limit)));
  });
  return {
    samples: sorted.length,
    t: results.reduce((most, { t }) => (Math.abs(t) > Math.abs(most) ? t : most), 0),
    resolution: (THRESHOLD * results[1].error) / sorted[sorted.length >> 1],
  };
}
