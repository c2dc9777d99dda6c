// Who played, and their cards.

/** @import { Card, State } from '../verifier/types.js' */
import { byId, h } from '../page/dom.js';
import { H } from '../verifier/crypto.js';
import { upperBoxes } from '../verifier/dicegames.js';
import { everyone, totals } from '../verifier/state.js';
import { upTo } from '../verifier/stream.js';
import { keeperWords } from './caveats.js';
import { aside, nameOf, section, table, titleOf } from './phrases.js';

/** @param {string} key */
async function keyWords(key) {
  const list = byId('words').textContent.split(' ');
  const bits = BigInt(`0x${(await H('key words', key)).slice(0, 15)}`);
  return upTo(6).map((i) => list[Number((bits >> BigInt(50 - 10 * i)) % 1024n)]).join(' ');
}

/** @param {State} s */
export async function playersView(s) {
  const { players, meta } = s.opening;
  const words = await Promise.all(players.map(({ key }) => keyWords(key)));
  return section('Is it really them?',
    h('p', {}, 'Anyone can type a name. Only a key can sign. Ask each player who has the game installed to read you the words that “yahtzee id” shows them.'),
    h('dl', {}, players.flatMap((_, seat) => [
      h('dt', {}, nameOf(s, seat), meta[`bot.${seat}`] && h('span.faint', {}, ' marked as a computer')),
      h('dd', {}, h('code', {}, words[seat]), aside(keeperWords(s, seat))),
    ])));
}

/** @type {(s: State, show: (seat: number, box: string) => void) => Element} */
export function cardsView(s, show) {
  /** @type {(title: string, points: (card: Card) => number) => (string | number)[]} */
  const bonusRow = (title, points) => [title, ...s.cards.map((card) => points(card) || '–')];
  const rows = s.game.boxes.flatMap((box) => [
    [titleOf(box), ...s.cards.map(({ points }, seat) => (box in points ? h('button', { type: 'button', click: () => show(seat, box) }, points[box]) : '–'))],
    ...(box === upperBoxes.at(-1) ? [bonusRow('Bonus', (card) => card.upperBonus)] : []),
  ]);
  if (s.cards.some((card) => card.jokerBonus)) rows.push(bonusRow(`${titleOf(s.opening.game)} bonus`, (card) => card.jokerBonus));
  const head = everyone(s).map((seat) => nameOf(s, seat));
  return section(s.phase === 'sealed' ? 'The cards' : `The cards, up to step ${s.step - 1}`,
    h(`div.cards.${head.length > 3 ? 'crowded' : ''}`, {}, table(['', ...head], [...rows, ['Total', ...totals(s)]])),
    h('div.on-screen', {}, aside('Pick a score to see how it came about.')));
}
