// Who won, and whether it was luck.

/** @import { Child } from '../page/dom.js' */
/** @import { Report } from '../verifier/check.js' */
/** @import { Outcome, State } from '../verifier/types.js' */
import { h } from '../page/dom.js';
import { contenders } from '../verifier/outcome.js';
import { everyone, isDone, totals } from '../verifier/state.js';
import { fact } from './facts.js';
import { isComputer, nameOf, names } from './phrases.js';

/** @type {(outcome: Outcome) => Child[]} For one that has a winner. */
function winWords({ kind, winners, end }) {
  if (kind === 'disqualified' && !isDone(end, winners[0])) return [...names(end, winners), ' wins as the only one left'];
  const verb = end.opening.players.length === 1 ? 'finished with' : winners.length > 1 ? 'share the win with' : 'wins with';
  return [...names(end, winners), ` ${verb} ${totals(end)[winners[0]]}`, kind === 'forfeit' && ' by forfeit'];
}

/** @type {(report: Report) => Child[]} */
export function resultWords({ outcome, status }) {
  if (outcome?.winners.length) return winWords(outcome);
  return [status === 'unfinished' ? 'Not finished yet' : 'No winner'];
}

/** @type {(s: State, cheats: number[]) => Element[]} Those who are out come last. */
function places(s, cheats) {
  const points = totals(s);
  const byTotal = everyone(s).sort((a, b) => points[b] - points[a]);
  const ranked = byTotal.filter((seat) => contenders(s).includes(seat) && !cheats.includes(seat));
  /** @type {(seat: number, rank: Child, score: Child) => Element} */
  const place = (seat, rank, score) =>
    h('li', {}, h('span.rank', {}, rank), fact(nameOf(s, seat)), isComputer(s, seat) && h('span.tag', {}, 'computer'), h('b', {}, fact(score)));
  return [
    ...ranked.map((seat) => place(seat, 1 + ranked.filter((other) => points[other] > points[seat]).length, points[seat])),
    ...byTotal.filter((seat) => !ranked.includes(seat)).map((seat) => place(seat, '', cheats.includes(seat) ? 'disqualified' : 'dropped')),
  ];
}

/** @type {(report: Report, s: State, decider?: string) => Element} */
export function resultView(report, s, decider) {
  const isRanked = report.outcome?.winners.length || report.status === 'unfinished';
  return h('section.panel.stack.result', {},
    h('h1', {}, fact(...resultWords(report))),
    h('ol.ranking', {}, isRanked ? places(s, report.outcome?.cheats ?? []) : []),
    decider && h('p', {}, decider, h('span.faint.small', {}, ' (By the sender’s reckoning.)')));
}
