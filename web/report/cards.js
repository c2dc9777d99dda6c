// Who played, and their cards.

/** @import { Card, State } from '../verifier/types.js' */
import { byId, h } from '../page/dom.js';
import { H } from '../verifier/crypto.js';
import { upperBoxes } from '../verifier/dicegames.js';
import { seatsOf } from '../verifier/entries.js';
import { everyone, totals } from '../verifier/state.js';
import { upTo } from '../verifier/stream.js';
import { keeperWords } from './caveats.js';
import { fact } from './facts.js';
import { aside, isComputer, nameOf, section, table, titleOf } from './phrases.js';

/** How many cards fit a phone side by side, with scores that a thumb can hit. */
const cardsAbreast = 4;

/** @param {string} key */
async function keyWords(key) {
  const list = byId('words').textContent.split(' ');
  const bits = BigInt(`0x${(await H('key words', key)).slice(0, 15)}`);
  return upTo(6).map((i) => list[Number((bits >> BigInt(50 - 10 * i)) % 1024n)]).join(' ');
}

/** @param {State} s */
export async function playersView(s) {
  const players = seatsOf(s.opening);
  const words = await Promise.all(players.map(({ key }) => keyWords(key)));
  return section('Is it really them?',
    h('p', {}, 'Anyone can type a name. Only a key can sign. Ask each player to read you their words, which their game shows on its home screen.'),
    h('dl', {}, players.flatMap((_, seat) => [
      h('dt', {}, nameOf(s, seat), isComputer(s, seat) && h('span.tag', {}, 'computer')),
      h('dd', {}, h('code', {}, words[seat]), aside(keeperWords(s, seat))),
    ])));
}

/** @typedef {(seat: number, box: string) => void} Show */

/** @type {(s: State, seats: number[], show: Show) => Element} */
function cardsTable(s, seats, show) {
  /** @type {(title: string, points: (card: Card) => number) => (string | number)[]} */
  const bonusRow = (title, points) => [title, ...seats.map((seat) => points(s.cards[seat]) || '–')];
  /** @type {(seat: number, box: string) => Element} */
  function cell(seat, box) {
    const { points } = s.cards[seat];
    return box in points ? h('button', { type: 'button', click: () => show(seat, box) }, fact(points[box])) : fact('–');
  }
  const rows = s.game.boxes.flatMap((box) => [
    [titleOf(box), ...seats.map((seat) => cell(seat, box))],
    ...(box === upperBoxes.at(-1) ? [bonusRow('Bonus', (card) => card.upperBonus)] : []),
  ]);
  if (s.cards.some((card) => card.jokerBonus)) rows.push(bonusRow(`${titleOf(s.opening.game)} bonus`, (card) => card.jokerBonus));
  return table(['', ...seats.map((seat) => fact(nameOf(s, seat)))], [...rows, ['Total', ...seats.map((seat) => fact(totals(s)[seat]))]]);
}

/** @type {(s: State, show: Show) => Element} */
export function cardsView(s, show) {
  const seats = everyone(s);
  const half = Math.ceil(seats.length / 2);
  const groups = seats.length > cardsAbreast ? [seats.slice(0, half), seats.slice(half)] : [seats];
  const view = section(s.phase === 'sealed' ? 'The cards' : 'The cards so far',
    h('div.on-screen', {}, aside('Press a score to see how it came about.')),
    groups.map((group) => cardsTable(s, group, show)));
  view.classList.add('cards');
  return view;
}
