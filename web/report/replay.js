// The match, a turn at a time.

/** @import { Child } from '../page/dom.js' */
/** @import { Roll, State } from '../verifier/types.js' */
import { dieFace } from '../page/dice.js';
import { h } from '../page/dom.js';
import { buckets } from '../verifier/sidegames.js';
import { chainTo, everyone, played, totals } from '../verifier/state.js';
import { minefieldView, pathView, tileNames } from './boards.js';
import { dropWords } from './caveats.js';
import { aside, nameOf, names, section, titleOf } from './phrases.js';
import { proofView } from './proof.js';

/** @typedef {{before: State, after: State}[]} Turn Its steps. The first turn is the roll for the order of play. */

/** @type {(end: State) => Turn[]} */
function turnsTo(end) {
  /** @type {Turn[]} */
  const turns = [[]];
  for (const after of chainTo(end)) {
    const { before } = after;
    if (!before || before.phase === 'accept' || after.phase === 'sealed') continue;
    turns[turns.length - 1].push({ before, after });
    if (after.phase === 'play' && (after.turn !== before.turn || after.cards !== before.cards)) turns.push([]);
  }
  return turns.filter((turn) => turn.length);
}

/**
 * @param {State} end
 * @param {Element} last what is shown after the last turn
 * @param {boolean} fromEnd
 * @returns {{view: Element | false, show: (seat: number, box: string) => void}}
 */
export function replayOf(end, last, fromEnd) {
  const turns = turnsTo(end);
  const stage = h('div.stack.stage', { 'aria-live': 'polite' });
  const slider = /** @type {HTMLInputElement} */ (
    h('input', { type: 'range', min: 0, max: turns.length - 1, 'aria-label': 'Turn', input: () => go(slider.valueAsNumber) }));
  /** @type {(label: string, sign: string, by: number) => Element} */
  const stepper = (label, sign, by) =>
    h('button.action', { type: 'button', 'aria-label': label, click: () => go(slider.valueAsNumber + by) }, sign);
  const controls = h('div.controls.on-screen', {}, stepper('The turn before', '←', -1), slider, stepper('The next turn', '→', 1));
  const view = section('Replay', controls, stage);

  /** @param {number} index */
  function go(index) {
    if (!turns[index]) return;
    slider.valueAsNumber = index;
    stage.replaceChildren(...turnView(turns[index]), ...(index === turns.length - 1 ? [last] : []));
  }
  go(fromEnd ? turns.length - 1 : Math.min(1, turns.length - 1));
  return {
    view: turns.length > 0 && view,
    show(seat, box) {
      go(turns.findIndex((turn) => turn.some(({ after }) => box in after.cards[seat].points)));
      view.scrollIntoView({ block: 'nearest' });
    },
  };
}

/** @type {(start: State) => Child[]} */
function headingOf(start) {
  if (start.phase === 'order') return ['Who goes first'];
  if (start.phase === 'seal') return ['The end'];
  return [`Round ${played(start, start.turn) + 1} · `, nameOf(start, start.turn)];
}

/** @type {(turn: Turn) => Element[]} */
function turnView(turn) {
  const end = turn[turn.length - 1].after;
  const steps = turn.flatMap(({ before, after }) => [after.rolled && rollView(before, after, after.rolled), stepWords(before, after)]);
  return [
    h('h3', {}, headingOf(turn[0].before)),
    ...steps.filter((part) => part instanceof Element),
    aside(everyone(end).flatMap((seat) => [seat > 0 && ' · ', nameOf(end, seat), `\xa0${totals(end)[seat]}`])),
  ];
}

/** @type {(before: State, after: State, roll: Roll) => Element} */
function rollView(before, after, roll) {
  const { dice, keep, drawn } = after;
  let result = h('div.hand', { role: 'img', 'aria-label': dice.map((face, i) => `${face}${keep.includes(i) ? ' kept' : ''}`).join(', ') },
    dice.map((face, i) => h(`span.${keep.includes(i) ? 'kept' : ''}`, {}, dieFace(face))));
  if (before.phase === 'order') result = h('p', {}, 'The order of play: ', names(after, after.order), '.');
  else if (drawn && before.board) result = minefieldView(drawn, before.board.picks);
  else if (drawn) result = h('div', {}, pathView(drawn, buckets(drawn.length), before.turn), payoutsView(drawn.length));
  return h(`details.roll.p${before.turn}`, {}, h('summary', {}, result, h('span.why.on-screen', {}, 'Proof')), proofView(before, after, roll));
}

/** @param {number} rows */
function payoutsView(rows) {
  const half = buckets(rows).slice(0, Math.floor(rows / 2) + 1);
  return aside(`From the edge to the middle, the buckets pay ${half.map((points) => points.toLocaleString('en')).join(' · ')}.`);
}

/** @type {(before: State, after: State) => Element | undefined} */
function stepWords(before, after) {
  const [entry] = after.closers;
  if (entry.type === 'drop') return h('p', {}, dropWords(after), before.shares.length || before.phase === 'order' ? ', which voided a roll.' : '.');
  if (after.cards === before.cards) return undefined;
  return h('p', {}, nameOf(before, before.turn), ` ${deedOf(before, after)}.`);
}

/** @type {(before: State, after: State) => string} What earned the points of a turn. */
function deedOf(before, after) {
  const [{ type, points, box }] = after.closers;
  const { board, turn } = before;
  const gain = totals(after)[turn] - totals(before)[turn];
  if (type === 'score') return `scored ${points} in ${titleOf(box)}${gain > points ? `, and a bonus of ${gain - points}` : ''}`;
  if (!board) return `got ${gain}`;
  return board.hit ? `hit a mine at ${tileNames(board.picks.slice(-1))}` : `picked ${tileNames(board.picks)}, and cashed out ${gain}`;
}
