// How Plinko and Mines are drawn, on a phone and on a match's page.

import { h } from './dom.js';

/** @typedef {{payouts: (number | string)[], path: number[], seat: number}} Fall */

const pegGap = 10;

/**
 * Where a ball is at each row, and last in its bucket.
 * @param {Fall} fall
 */
export function ballPath({ payouts, path }) {
  let x = (payouts.length * pegGap) / 2;
  return [{ x, y: 2 }, ...path.map((right, row) => ({ x: (x += (right - 0.5) * pegGap), y: (row + 1) * pegGap + 2 }))];
}

/**
 * @param {Fall} fall
 * @param {boolean} hasLanded
 */
export function pegs(fall, hasLanded) {
  const rows = fall.payouts.length - 1;
  const width = fall.payouts.length * pegGap;
  const floor = rows * pegGap + 6;
  const path = ballPath(fall);
  const end = path[path.length - 1];
  const landed = hasLanded ? Math.floor(end.x / pegGap) : -1;
  return h(`svg.pegs.p${fall.seat}`, { viewBox: `0 -2 ${width} ${floor + 30}`, role: 'img', 'aria-label': `Buckets: ${fall.payouts.join(', ')}` },
    Array.from({ length: rows }, (_, row) =>
      Array.from({ length: row + 1 }, (_, peg) => h('circle', { cx: width / 2 + (peg - row / 2) * pegGap, cy: row * pegGap + 6, r: 1.1 }))).flat(),
    fall.payouts.map((points, bucket) => h(`g.${bucket === landed ? 'landed' : ''}`,
      { transform: `translate(${(bucket + 0.5) * pegGap} ${floor + 14})` },
      h('rect', { x: -4.5, y: -14, width: 9, height: 28, rx: 2 }), h('text', { transform: 'rotate(-90)' }, points))),
    h('polyline', { points: hasLanded ? path.map(({ x, y }) => `${x},${y}`).join(' ') : '' }),
    h('circle.ball', { r: 3, transform: `translate(${end.x} ${end.y})` }));
}

export const tileMarks = { hidden: '', safe: '◆', mine: '●', hit: '✕' };
