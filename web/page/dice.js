import { h } from './dom.js';

/** The spots of each face on a grid of three by three, row by row. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face from 1 to 6, or 0 for a blank */
export const dieFace = (face) =>
  h('svg.face', { viewBox: '0 0 100 100', 'aria-hidden': true },
    h('rect', { x: 1, y: 1, width: 98, height: 98, rx: 19 }),
    pips[face].map((spot) => h('circle', { cx: 27 + (spot % 3) * 23, cy: 27 + Math.floor(spot / 3) * 23, r: 9 })));

export const logo = () => h('div.logo', {}, [2, 3, 4, 5, 6].map((face, i) => h(`div.kept.p${i}`, {}, dieFace(face))));

/**
 * @param {string} name
 * @param {number} seat
 */
export const named = (name, seat) => h(`span.name.p${seat}`, {}, name);
