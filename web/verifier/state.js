// What every game has in common: who owes what, promises and reveals, turns, drops and the seal.

/** @import { Card, Duty, Entry, Game, Opening, Roll, State } from './types.js' */
import { H } from './crypto.js';
import { shuffled, Stream, upTo } from './stream.js';

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
/** @type {(seats: number[], others: number[]) => number[]} */
export const except = (seats, others) => seats.filter((seat) => !others.includes(seat));
/** @param {number[]} numbers */
export const ascends = (numbers) => numbers.every((n, i) => !i || n > numbers[i - 1]);
/** @param {Entry[]} entries */
export const signers = (entries) => entries.map((e) => e.seat);
/** @param {Entry[]} closers */
export const headAfter = (closers) => H('step', ...closers.map((e) => e.id));

/** @param {State} s */
export const everyone = (s) => upTo(s.opening.players.length);
/** @param {State} s */
export const totals = (s) => s.cards.map((card) => sum(Object.values(card.points)) + card.upperBonus + card.jokerBonus);
/** @type {(s: State, seat: number) => number} */
export const played = (s, seat) => Object.keys(s.cards[seat].points).length;
/** @type {(s: State, seat: number) => boolean} */
export const isDone = (s, seat) => played(s, seat) === s.game.boxes.length;
/** @param {State} s The seats that have not been dropped. */
export const signing = (s) => [...s.seated, ...s.witness];
/** @param {State} s With a witness, a turn's roll takes only two shares. */
export const unrevealed = (s) => except(s.witness.length && s.phase === 'play' ? [s.turn, ...s.witness] : signing(s), signers(s.shares));
/** @type {(s: State, card: Card) => Card[]} All cards, with a new one for the player on turn. */
export const withCard = (s, card) => s.cards.map((old, seat) => (seat === s.turn ? card : old));

/** @param {State} s The seated players, going round from the one after the player on turn. */
export function following(s) {
  const next = s.order.indexOf(s.turn) + 1;
  return [...s.order.slice(next), ...s.order.slice(0, next)].filter((seat) => s.seated.includes(seat));
}

/** @param {State} end Every state on the way there, the first one first. */
export function chainTo(end) {
  const chain = [end];
  for (let s = end.before; s; s = s.before) chain.push(s);
  return chain.reverse();
}

const emptyHand = { dice: [], keep: [], throws: 0 };

/** @type {(opening: Opening, game: Game) => State} */
export const firstState = (opening, game) => ({
  opening, game, step: 1, head: opening.id, phase: 'accept', seated: upTo(opening.players.length), witness: opening.witness ? [opening.players.length] : [], order: [], turn: -1,
  roll: 0, promises: [], shares: [], closers: [], ...emptyHand,
  cards: opening.players.map(() => ({ points: {}, upperBonus: 0, jokerBonus: 0 })),
});

/** @type {(s: State) => Duty} What closes the open step in the usual way. */
export function duty(s) {
  if (s.phase === 'play') return s.game.duty(s);
  if (s.phase === 'sealed') return { seats: [], types: [] };
  return { seats: s.phase === 'seal' ? s.seated : signing(s), types: [s.phase === 'order' ? 'reveal' : s.phase] };
}

/** @type {(s: State) => Duty} That of a game in which all others reveal as soon as a roll has begun. */
export const moveOrReveal = (s) => (s.shares.length ? { seats: unrevealed(s), types: ['reveal'] } : { seats: [s.turn], types: s.game.moves });

/** @type {(s: State, e: Entry) => Promise<string>} The rule that an entry breaks in the open step, if any. */
export async function foul(s, e) {
  if (s.phase === 'sealed') return 'the match was already over';
  if (e.type === 'drop') {
    if (s.phase === 'accept') return 'nobody can be dropped before everyone has accepted the match';
    const named = e.seats.length && ascends(e.seats) && !except(e.seats, signing(s)).length && !e.seats.includes(e.seat);
    if (named && !except(s.seated, e.seats).length) return 'a drop must keep a player';
    return named ? '' : 'a drop must name other seated players, in ascending order';
  }
  const { seats, types } = duty(s);
  if (!seats.includes(e.seat)) return 'it was not for them to sign anything then';
  if (!types.includes(e.type)) return `only a ${types.join(' or a ')} could come then`;
  if (e.seed && (await H('commit', s.opening.id, s.promises[e.seat].roll, e.seat, e.salt, e.seed)) !== s.promises[e.seat].next) {
    return `the secret that they revealed for roll ${s.roll} is not the one that they had promised`;
  }
  if (e.type === 'seal' && String(e.totals) !== String(totals(s))) return `the totals are ${totals(s).join(', ')}, and they signed others`;
  return s.phase === 'play' ? s.game.foul(s, e) : '';
}

/** @type {(s: State, shares: Entry[]) => Promise<Roll>} */
export async function rollOf(s, [...shares]) {
  shares.sort((a, b) => a.seat - b.seat);
  const key = await H('roll', s.opening.id, s.roll, ...shares.map((e) => e.seed));
  return { number: s.roll, shares, key, stream: new Stream(key, `${s.opening.id}:${s.roll}`) };
}

/** @type {(s: State, closers: Entry[]) => Promise<State>} The state after sound entries, by seat, have completed a way. */
export async function close(s, closers) {
  /** @type {State} */
  const next = {
    ...s, step: s.step + 1, head: await headAfter(closers), before: s, closers, rolled: undefined, drawn: undefined,
    shares: [...s.shares, ...closers.filter((e) => e.seed)],
    promises: [...s.promises],
  };
  for (const e of closers.filter((closer) => closer.next)) next.promises[e.seat] = { ...e, roll: s.phase === 'accept' ? 0 : s.roll + 1 };
  /** @param {Partial<State>} changes */
  const change = (changes) => Object.assign(next, changes);

  const dropped = closers[0].seats;
  if (dropped) change({ seated: except(s.seated, dropped), witness: except(s.witness, dropped), roll: s.roll + 1, shares: [], board: undefined });
  else if (s.phase === 'accept') change({ phase: 'order' });
  else if (s.phase === 'seal') change({ phase: 'sealed' });
  else if (s.phase === 'play') change(s.game.play(s, closers[0])); // only reveals come several to a step

  if (next.shares.length && !unrevealed(next).length) {
    const rolled = await rollOf(s, next.shares);
    change({ rolled, roll: s.roll + 1, shares: [] });
    if (s.phase === 'play') {
      change(await s.game.rolled(next, rolled.stream));
    } else {
      const order = await shuffled(s.seated, (n) => rolled.stream.below(n));
      change({ phase: 'play', order, turn: order[0] });
    }
  }

  if (s.phase === 'play' && (!next.seated.includes(s.turn) || played(next, s.turn) > played(s, s.turn))) {
    const turn = following(next).find((seat) => !isDone(next, seat));
    change(turn === undefined ? { phase: 'seal' } : { turn, ...emptyHand });
  }
  if (next.phase === 'play' && next.seated.length < s.game.fewest) change({ phase: 'seal' });
  return next;
}
