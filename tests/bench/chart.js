// npm run -s bench -- --json peers | node tests/bench/chart.js > docs/images/speed.svg
// Draws each package's speed as a multiple of native libsecp256k1's.

import { readFileSync } from 'node:fs';

const SERIES = {
  ours: { label: 'attested-secp256k1', colour: '#0b6e4f' },
  native: { label: 'native libsecp256k1', colour: '#1f2328' },
  addon: { label: 'npm addon', colour: '#7f8ea3' },
  ox: { label: 'ox', colour: '#d98e04' },
  tiny: { label: 'tiny-secp256k1', colour: '#8e6bbf' },
  noble: { label: 'noble', colour: '#c0504d' },
};
const [WIDTH, HEIGHT, MARGIN, FLOOR, TALLEST, BAR] = [1000, 300, 20, 262, 170, 21];

const races = readFileSync(0, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ suite, times }) => suite === 'peers' && times.native);
const speedOf = ({ speedUps }, who) => speedUps.native / (speedUps[who] ?? 1);
const entrantsOf = ({ times }) => names.filter((who) => who in times);
const names = Object.keys(SERIES);
const fastest = Math.max(
  ...races.flatMap((race) => entrantsOf(race).map((who) => speedOf(race, who))),
);
const pitch = (WIDTH - 2 * MARGIN) / races.length;

const text = (x, y, words, style) =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${style}>${words}</text>`;
const box = (x, y, width, height, who) =>
  `<rect x="${x.toFixed(1)}" y="${y.toFixed(1)}" width="${width}" height="${height.toFixed(1)}" ` +
  `fill="${SERIES[who].colour}"/>`;

function group(race, index) {
  const middle = MARGIN + pitch * (index + 0.5);
  const bars = entrantsOf(race).flatMap((who, place, entrants) => {
    const speed = speedOf(race, who);
    const [x, height] = [middle + BAR * (place - entrants.length / 2), (TALLEST * speed) / fastest];
    const style = 'font-size="9" text-anchor="middle"';
    return [
      box(x + 1, FLOOR - height, BAR - 2, height, who),
      text(x + BAR / 2, FLOOR - height - 4, speed.toFixed(2), style),
    ];
  });
  return [...bars, text(middle, FLOOR + 22, race.name, 'text-anchor="middle"')];
}

function legend() {
  let x = MARGIN;
  return names.flatMap((who) => {
    const entry = [box(x, 43, 12, 12, who), text(x + 17, 54, SERIES[who].label, 'font-size="13"')];
    x += 42 + 7 * SERIES[who].label.length;
    return entry;
  });
}

console.log(
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" ` +
      'font-family="sans-serif" font-size="14" fill="#1f2328">',
    `<rect width="${WIDTH}" height="${HEIGHT}" rx="6" fill="#fff"/>`,
    text(
      MARGIN,
      28,
      'Speed, where native libsecp256k1 is 1. Higher is faster.',
      'font-weight="bold"',
    ),
    ...legend(),
    ...races.flatMap(group),
    '</svg>',
  ].join('\n'),
);
