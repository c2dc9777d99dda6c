// Small pieces of wording and markup that all parts of the page use.

/** @import { Child } from '../page/dom.js' */
/** @import { State } from '../verifier/types.js' */
import { named } from '../page/dice.js';
import { h } from '../page/dom.js';
import { played } from '../verifier/state.js';

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {string} name of a box or a game */
export const titleOf = (name) => capital(name.replaceAll('-', ' '));
/** @type {(n: number, noun: string) => string} */
export const counted = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

/** @param {State} s */
export const whenOf = (s) => (s.phase === 'play' ? `in round ${played(s, s.turn) + 1}` : s.order.length ? 'at the end' : 'at the start');
/** @type {(s: State, seat: number) => boolean} */
export const isComputer = (s, seat) => Boolean(s.opening.meta[`bot.${seat}`]);

/** @type {(s: State, seat: number) => Element} */
export const nameOf = (s, seat) => named(s.opening.players[seat]?.name ?? `${s.opening.witness?.name}’s witness`, seat);
/** @type {(s: State, seats: number[]) => Child[]} */
export const names = (s, seats) => seats.flatMap((seat, i) => [i > 0 && (i < seats.length - 1 ? ', ' : ' and '), nameOf(s, seat)]);

/** @type {(heading: string, ...children: (Child | Child[])[]) => Element} */
export const section = (heading, ...children) => h('section.panel.stack', {}, h('h2', {}, heading), ...children);
/** @type {(...children: (Child | Child[])[]) => Element} */
export const aside = (...children) => h('p.faint.small', {}, ...children);

/** @type {(head: Child[], rows: Child[][]) => Element} The first cell of each row names it. */
export const table = (head, rows) => h('div.scroll', {}, h('table', {},
  h('thead', {}, h('tr', {}, head.map((cell) => h('th', { scope: 'col' }, cell)))),
  h('tbody', {}, rows.map(([first, ...cells]) => h('tr', {}, h('th', { scope: 'row' }, first), cells.map((cell) => h('td', {}, cell)))))));

/** @typedef {'good' | 'bad' | 'faint'} Tone */

/** @type {(tone: Tone, heading: Child | Child[], ...children: (Child | Child[])[]) => Element} */
export const banner = (tone, heading, ...children) => h(`section.panel.stack.verdict.is-${tone}`, {},
  h('h2', {}, h(`span.mark.${tone}`, { 'aria-hidden': true }, { good: '✓', bad: '✕', faint: '!' }[tone]), h('span', {}, heading)), ...children);
