// One roll, from the promises to its result, for someone who knows no cryptography.

/** @import { Child } from '../page/dom.js' */
/** @import { Stream } from '../verifier/stream.js' */
/** @import { Roll, State } from '../verifier/types.js' */
import { h } from '../page/dom.js';
import { T } from '../verifier/crypto.js';
import { machineOf } from '../verifier/outcome.js';
import { buckets } from '../verifier/sidegames.js';
import { following, sum } from '../verifier/state.js';
import { upTo } from '../verifier/stream.js';
import { tileNames } from './boards.js';
import { isOnOneMachine } from './caveats.js';
import { counted, nameOf, names, table } from './phrases.js';

/** @typedef {{explanation: string, label: (outcome: number) => string | number, result: (outcome: number, outcomes: number) => string}} Reading */

/** @type {Reading['result']} Figure spaces keep the rows in line. */
const swap = (place, last) => `${String(last - 1).padStart(2, '\u2007')} ↔ ${String(place).padEnd(2, '\u2007')}`;

/** @param {number} side */
const sideName = (side) => ['left', 'right'][side];

/** @type {Record<string, Reading>} How the numbers are read, by the move that began the roll. */
const readings = {
  roll: {
    explanation: 'The range is cut into six equal parts, one for each face. The dice that were thrown take a number each, from the left.',
    label: (face) => face + 1,
    result: (face) => `a ${face + 1}`,
  },
  ball: {
    explanation: 'At each row the ball takes a number: left in the lower half of the range, and right in the upper.',
    label: sideName,
    result: sideName,
  },
  stake: {
    explanation: 'The 25 tiles stand in places 0 to 24, row by row, and are shuffled, each number choosing two places to swap. ' +
      'The tiles that end up first hide the mines.',
    label: () => '',
    result: swap,
  },
  reveal: {
    explanation: 'The players stand in places from 0 on, and are shuffled, each number choosing two places to swap.',
    label: (place) => place,
    result: swap,
  },
};

/** @param {string} hex */
const glimpse = (hex) => h('code', {}, `${hex.slice(0, 8)}…`);

/** @type {(s: State) => State['promises']} As they stood when the roll began: each reveal brings the next. */
const promisesFor = (s) => (s.shares.length && s.before ? promisesFor(s.before) : s.promises);

/** @type {(before: State, after: State, roll: Roll) => Element} */
export function proofView(before, after, roll) {
  const { shares, key, stream } = roll;
  const reading = readings[before.phase === 'order' ? 'reveal' : before.game.moves[0]];
  /** @param {number} seat */
  const who = (seat) => nameOf(before, seat);
  const promises = promisesFor(before);
  return h('div.stack.proof', {},
    h('ol.stack', {},
      h('li', {}, h('b', {}, 'Everyone made a promise. '),
        'Each of these programs picked a secret number, and signed its fingerprint. A fingerprint gives nothing away, and no other number fits it.',
        table(['', 'Promised', 'In step'], shares.map(({ seat }) => [who(seat), glimpse(promises[seat].next), promises[seat].step]))),
      h('li', {}, h('b', {}, 'Only then did they show their secrets. '),
        'It was too late to change one. Your browser took each fingerprint again, and compared it with the promise.',
        table(['', 'Secret', 'Promise'], shares.map(({ seat, seed }) => [who(seat), glimpse(seed), h('span.good', {}, '✓ kept')]))),
      h('li', {}, h('b', {}, 'The secrets were mixed '), 'into ', glimpse(key), ' ',
        isOnOneMachine(before) && !before.witness.length ? h('span.bad', {}, 'But one machine held them all, so this roll proves nothing to anyone else.')
          : 'Any change to one of them changes the whole mix. So nobody could steer it, as long as a single one kept their secret.'),
      h('li', {}, h('b', {}, 'The mix gives numbers, '), `each from 0 to 4,294,967,295. ${reading.explanation}`,
        stream.draws.map((draw) => rangeView(draw, reading)))),
    before.board && dealerWords(before),
    h('details', {}, h('summary', {}, 'The exact values, and commands that redo them'), h('pre', {}, exactValues(before, roll))),
    h('p.conclusion', {}, conclusion(before, after)));
}

/** @type {(before: State, after: State) => Child[]} */
function conclusion(before, after) {
  const { dice, keep, drawn } = after;
  if (before.phase === 'order') return ['So the order of play is ', ...names(after, after.order), '.'];
  if (drawn && before.board) return [`So the ${drawn.length > 1 ? 'mines are' : 'mine is'} at ${tileNames(drawn)}.`];
  if (drawn) {
    const payout = buckets(drawn.length)[sum(drawn)];
    return [`So the ball goes right ${counted(sum(drawn), 'time')} in ${drawn.length}, into the bucket that pays ${payout}.`];
  }
  const thrown = dice.filter((_, position) => !keep.includes(position));
  return [`So the throw is ${thrown.join(' ')}`, keep.length > 0 && `, and with what was kept the dice show ${dice.join(' ')}`, '.'];
}

/** @param {State} s */
function dealerWords(s) {
  const [dealer] = following(s);
  const isOwnDealer = machineOf(s, dealer) === machineOf(s, s.turn);
  return h('p.note', {}, nameOf(s, dealer),
    ' dealt, and kept their secret until the board was over, so their machine alone knew the mines. ',
    'Your browser has checked each of their answers. ',
    isOwnDealer && h('span.bad', {}, 'That is the player’s own machine, so the player could have known too.'));
}

/** @type {(draw: Stream['draws'][number], reading: Reading) => Element} */
function rangeView({ word, outcomes, outcome }, { label, result }) {
  const width = 120;
  const part = width / outcomes;
  const x = (word / 2 ** 32) * width;
  return h('div.range', {}, h('code', {}, word.toLocaleString('en')),
    h('svg', { viewBox: `0 0 ${width} 20`, 'aria-hidden': true },
      upTo(outcomes).map((i) => h(`g.${i === outcome ? 'landed' : ''}`, {},
        h('rect', { x: i * part + 0.4, y: 5, width: part - 0.8, height: 15, rx: 2 }), h('text', { x: (i + 0.5) * part, y: 16 }, label(i)))),
      h('polyline', { points: `${x - 3},0 ${x + 3},0 ${x},5` })),
    h('b', {}, outcome < outcomes ? result(outcome, outcomes) : 'skipped'));
}

/** @type {(before: State, roll: Roll) => string} No name or other free text is part of a command. */
function exactValues(before, { number, shares, key, stream }) {
  const { opening } = before;
  const promises = promisesFor(before);
  /** @type {(text: string, tool: string, result: string) => string} */
  const command = (text, tool, result) => `$ printf '${text.replaceAll('\n', '\\n')}' | ${tool}\n${result}`;
  return [
    ...shares.map(({ seat, salt, seed }) => `Seat ${seat}\nsalt ${salt}\nseed ${seed}\n` +
      command(T('commit', opening.id, promises[seat].roll, seat, salt, seed), 'sha256sum', promises[seat].next)),
    `The key\n${command(T('roll', opening.id, number, ...shares.map(({ seed }) => seed)), 'sha256sum', key)}`,
    ...stream.digests.map((digest, cursor) => 'Numbers, of eight hex digits each\n' +
      command(`${stream.label}:${cursor}`, `openssl dgst -sha256 -hmac ${key}`, digest)),
  ].join('\n\n');
}
