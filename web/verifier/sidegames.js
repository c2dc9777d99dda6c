// Plinko and Mines.

/** @import { Board, Entry, Game, State } from './types.js' */
import { sha256 } from './crypto.js';
import { except, following, moveOrReveal, played, rollOf, sum, unrevealed, withCard } from './state.js';
import { drawMines, drawPath, upTo } from './stream.js';

/** From either edge to the middle, for 8 to 16 rows. */
const plinkoPayouts = [
  [913, 251, 116, 75, 66],
  [1343, 344, 146, 86, 67],
  [1985, 476, 187, 102, 72, 64],
  [2948, 667, 246, 124, 81, 66],
  [4394, 941, 327, 155, 94, 70, 64],
  [6566, 1339, 441, 197, 112, 78, 65],
  [9836, 1915, 600, 254, 136, 88, 69, 63],
  [14765, 2755, 824, 332, 168, 103, 75, 64],
  [22202, 3980, 1141, 439, 211, 123, 84, 68, 63],
];

/** @param {number} rows */
export const buckets = (rows) => upTo(rows + 1).map((bucket) => plinkoPayouts[rows - 8][Math.min(bucket, rows - bucket)]);

/** @param {number} count */
const rounds = (count) => upTo(count).map((round) => `round-${round + 1}`);

/** @type {(s: State, points: number) => State['cards']} */
function endRound(s, points) {
  const card = s.cards[s.turn];
  return withCard(s, { ...card, points: { ...card.points, [s.game.boxes[played(s, s.turn)]]: points } });
}

/** @type {(rows: number) => Game} */
export const plinko = (rows) => ({
  boxes: rounds(5), moves: ['ball'], fewest: 1, duty: moveOrReveal, foul: () => '', play: () => ({}),
  async rolled(s, stream) {
    const drawn = await drawPath(stream, rows);
    return { drawn, cards: endRound(s, buckets(rows)[sum(drawn)]) };
  },
});

/** @type {(n: number, k: number) => number} */
const choose = (n, k) => (k ? (choose(n - 1, k - 1) * n) / k : 1);

/** @type {(count: number, picks: number) => number} */
export const cashOut = (count, picks) => Math.floor((99 * choose(25, picks)) / choose(25 - count, picks));

/** @param {State} s in which a board is being played */
const boardOf = (s) => /** @type {Board} */ (s.board);

/** @param {number} tile Columns have letters, and rows numbers. */
export const tileName = (tile) => `${'ABCDE'[tile % 5]}${Math.floor(tile / 5) + 1}`;

/** @type {(s: State, reveal: Entry) => Promise<number[] | undefined>} Those that the dealer's secret gives, if they are the board that was promised. */
export async function promisedMines(s, reveal) {
  const { key, stream } = await rollOf(s, [...s.shares, reveal]);
  return (await sha256(key)) === boardOf(s).commitment ? drawMines(stream, Number(s.opening.options.mines)) : undefined;
}

/** @type {(count: number) => Game} */
export const mines = (count) => ({
  boxes: rounds(3), moves: ['stake', 'deal', 'pick', 'answer', 'cash'], fewest: 2,

  duty(s) {
    if (!s.board) return { seats: [s.turn], types: ['stake'] };
    const dealer = following(s).slice(0, 1);
    const others = except(unrevealed(s), dealer);
    if (others.length) return { seats: others, types: ['reveal'] };
    if (s.board.awaits !== 'pick') return { seats: dealer, types: [s.board.awaits] };
    const picks = s.board.picks.length;
    return { seats: [s.turn], types: [...(picks < 25 - count ? ['pick'] : []), ...(picks ? ['cash'] : [])] };
  },

  async foul(s, e) {
    if (e.type === 'pick' && (e.tile > 24 || boardOf(s).picks.includes(e.tile))) return 'a pick must be a tile that is not yet open';
    if (e.type !== 'reveal' || s.board?.awaits !== 'reveal') return '';
    const { picks, hit } = s.board;
    const hidden = await promisedMines(s, e);
    if (!hidden) return 'as dealer they had promised another board than the secrets give';
    const lie = picks.find((tile) => hidden.includes(tile) !== (hit && tile === picks.at(-1)));
    return lie === undefined ? '' : `as dealer they called ${tileName(lie)} ${hidden.includes(lie) ? 'safe, and it hides a mine' : 'a mine, and it is safe'}`;
  },

  play(s, e) {
    const board = boardOf(s);
    switch (e.type) {
      case 'stake': return { board: { awaits: 'deal', commitment: '', picks: [], hit: false } };
      case 'deal': return { board: { ...board, awaits: 'pick', commitment: e.commitment } };
      case 'pick': return { board: { ...board, awaits: 'answer', picks: [...board.picks, e.tile] } };
      case 'answer': return { board: { ...board, awaits: e.mine ? 'reveal' : 'pick', hit: e.mine } };
      case 'cash': return { board: { ...board, awaits: 'reveal' } };
      default: return {};
    }
  },

  async rolled(s, stream) {
    const { picks, hit } = boardOf(s);
    return { drawn: await drawMines(stream, count), cards: endRound(s, hit ? 0 : cashOut(count, picks.length)), board: undefined };
  },
});
