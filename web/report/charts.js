// How the match went: the totals, which are audited, and what the game's solver made of it.

/** @import { State } from '../verifier/types.js' */
import { h } from '../page/dom.js';
import { chainTo, everyone, played, totals } from '../verifier/state.js';
import { upTo } from '../verifier/stream.js';
import { aside, nameOf, section, table } from './phrases.js';

/** @typedef {{title: string, series: [round: number, value: number][][], percent?: boolean, mark?: number, caption?: string}} Chart */

/**
 * @typedef {object} Analysis
 * @property {string} head of the chain that it is about
 * @property {string} decider whether it was luck, in one sentence
 * @property {{par: string, luck: string, mistakes: string, extent: string, remark: string}[]} [players] in a game of dice
 * @property {string} legend
 * @property {Chart[]} charts
 */

/** @type {(s: State, chart: Chart) => Element} */
function chartView(s, { title, series, percent, mark, caption }) {
  const [left, right, top, bottom] = [38, 312, 8, 148];
  const rounds = Math.max(1, ...series.flat().map(([round]) => Math.ceil(round)));
  const values = series.flat().map(([, value]) => value);
  const spread = Math.max(...values) - Math.min(...values) || 1;
  const magnitude = 10 ** Math.floor(Math.log10(spread / 2));
  const gap = percent ? 25 : Math.max(magnitude * ([1, 2, 5].find((n) => spread / (n * magnitude) <= 5) ?? 10), 1);
  const [low, high] = percent ? [0, 100] : [gap * Math.floor(Math.min(...values) / gap), gap * (Math.floor(Math.max(...values) / gap) + 1)];
  /** @param {number} round */
  const x = (round) => left + (round / rounds) * (right - left);
  /** @param {number} value */
  const y = (value) => bottom - ((value - low) / (high - low)) * (bottom - top);
  const compact = new Intl.NumberFormat('en', { notation: 'compact' });

  return h('figure', {}, h('h3', {}, title),
    h('svg.chart', { viewBox: '0 0 320 166', role: 'img', 'aria-label': title },
      upTo((high - low) / gap + 1).map((i) => low + i * gap).flatMap((value) => [
        h('line', { x1: left, x2: right, y1: y(value), y2: y(value) }),
        h('text.level', { x: left - 5, y: y(value) + 3.5 }, compact.format(value), percent && '%'),
      ]),
      upTo(rounds).map((i) => h('text', { x: x(i + 1), y: bottom + 14 }, i + 1)),
      mark ? h('line.turning', { x1: x(mark), x2: x(mark), y1: top, y2: bottom }) : null,
      series.map((points, seat) => h(`polyline.course.p${seat}`, { points: points.map(([round, value]) => `${x(round)},${y(value)}`).join(' ') }))),
    h('figcaption.small', {},
      everyone(s).map((seat) => h('span.key', {},
        h('svg', { viewBox: '0 0 30 6', 'aria-hidden': true }, h(`polyline.course.p${seat}`, { points: '1,3 29,3' })),
        nameOf(s, seat))),
      caption && h('p.faint', {}, caption)));
}

/** @param {State} end */
export function totalsView(end) {
  const chain = chainTo(end).filter((s) => s.cards !== s.before?.cards);
  /** @type {Chart['series']} */
  const series = everyone(end).map((seat) => chain.map((s) => [played(s, seat), totals(s)[seat]]));
  return chain.length > 2 && h('section.panel', {}, chartView(end, { title: 'The totals, round by round', series }));
}

/** @type {(s: State, analysis: Analysis) => Element} */
export const analysisView = (s, { players = [], legend, charts }) => section('Luck and skill',
  h('p.note', {}, 'Worked out when this page was exported. Your browser has not checked this part.'),
  table(['', 'Total', '= Par', '+ Luck', '− Mistakes'], players.map(({ par, luck, mistakes, extent }, seat) =>
    [h('div', {}, nameOf(s, seat), extent && aside(extent)), totals(s)[seat], par, luck, mistakes])),
  aside(legend),
  players.map(({ remark }, seat) => h('p', {}, nameOf(s, seat), `: ${remark}`)),
  h('div.columns', {}, charts.map((chart) => chartView(s, chart))));
