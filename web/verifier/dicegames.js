// Yahtzee, Yatzy, Kniffel and Yacht.

/** @import { Card, Game } from './types.js' */
import { quoted } from './json.js';
import { ascends, moveOrReveal, sum, withCard } from './state.js';
import { upTo } from './stream.js';

/** @typedef {(dice: number[]) => number} Scoring */
/** @typedef {'forced' | 'free' | 'none' | 'kniffel'} Joker */

/** @type {(dice: number[], count: number) => number[]} The faces that show at least that often, the highest first. */
const alike = (dice, count) => [6, 5, 4, 3, 2, 1].filter((face) => dice.filter((die) => die === face).length >= count);
/** @param {number[]} dice */
const isHouse = (dice) => alike(dice, 3).length === 1 && alike(dice, 2).length === 2;
/** @param {number[]} dice */
const isFiveAlike = (dice) => alike(dice, 5).length === 1;
/** @type {(dice: number[], length: number, starts?: number[]) => boolean} */
const hasRun = (dice, length, starts = [1, 2, 3]) => starts.some((start) => upTo(length).every((i) => dice.includes(start + i)));

/** @type {(count: number) => Scoring} */
const allIfAlike = (count) => (dice) => (alike(dice, count).length ? sum(dice) : 0);
/** @type {(count: number) => Scoring} */
const thoseAlike = (count) => (dice) => count * (alike(dice, count)[0] ?? 0);
/** @type {(points: number, length: number, starts?: number[]) => Scoring} */
const straight = (points, length, starts) => (dice) => (hasRun(dice, length, starts) ? points : 0);
/** @type {Scoring} */
const fiveAlike = (dice) => (isFiveAlike(dice) ? 50 : 0);

export const upperBoxes = ['ones', 'twos', 'threes', 'fours', 'fives', 'sixes'];

/** @type {(name: string) => Record<string, Scoring>} */
const yahtzeeBoxes = (name) => ({
  'three-of-a-kind': allIfAlike(3), 'four-of-a-kind': allIfAlike(4), 'full-house': (dice) => (isHouse(dice) ? 25 : 0),
  'small-straight': straight(30, 4), 'large-straight': straight(40, 5), [name]: fiveAlike, chance: sum,
});

/** @type {Record<string, Scoring>} */
const yatzyBoxes = {
  'one-pair': thoseAlike(2), 'two-pairs': (dice) => (alike(dice, 2).length === 2 ? 2 * sum(alike(dice, 2)) : 0),
  'three-of-a-kind': thoseAlike(3), 'four-of-a-kind': thoseAlike(4), 'small-straight': straight(15, 5, [1]), 'large-straight': straight(20, 5, [2]),
  'full-house': (dice) => (isHouse(dice) ? sum(dice) : 0), chance: sum, yatzy: fiveAlike,
};

/** @type {Record<string, Scoring>} */
const yachtBoxes = {
  choice: sum, 'four-of-a-kind': allIfAlike(4), 'full-house': (dice) => (isHouse(dice) || isFiveAlike(dice) ? sum(dice) : 0),
  'small-straight': straight(15, 4), 'large-straight': straight(30, 5), yacht: fiveAlike,
};

/** @type {Record<string, number | undefined>} */
const jokerPoints = { 'full-house': 25, 'small-straight': 30, 'large-straight': 40 };

/** @type {(lower: Record<string, Scoring>, upperBonus: number, joker: Joker) => Game} */
function diceGame(lower, upperBonus, joker) {
  const boxes = [...upperBoxes, ...Object.keys(lower)];

  /** @type {(card: Card, dice: number[], box: string) => {worth: number, bonus?: number, barred?: string}} */
  function value({ points }, dice, box) {
    const face = upperBoxes.indexOf(box) + 1;
    const worth = face ? sum(dice.filter((die) => die === face)) : lower[box](dice);
    if (!isFiveAlike(dice) || joker === 'none') return { worth };
    if (joker === 'kniffel') return points.kniffel ? { worth: 5 * face || (jokerPoints[box] ?? 30), bonus: 50 } : { worth };
    if (!('yahtzee' in points)) return { worth };

    const own = upperBoxes[dice[0] - 1];
    if (joker === 'forced' && box !== own) {
      if (!(own in points)) return { worth, barred: `that joker had to go in ${own}` };
      if (face && Object.keys(lower).some((other) => !(other in points))) return { worth, barred: 'that joker had to go in a lower box' };
    }
    return { worth: (own in points && jokerPoints[box]) || worth, bonus: points.yahtzee ? 100 : 0 };
  }

  return {
    boxes, moves: ['roll', 'score'], fewest: 1, duty: moveOrReveal,

    foul(s, e) {
      if (e.type === 'roll') {
        if (s.throws === 3) return 'a turn has only three rolls';
        const possible = ascends(e.keep) && e.keep.every((position) => position < s.dice.length) && e.keep.length < 5;
        return possible ? '' : 'those dice could not be kept';
      }
      if (e.type !== 'score') return '';
      if (!boxes.includes(e.box)) return `there is no box called ${quoted(e.box)}`;
      if (!s.throws) return 'the dice had not been rolled';
      if (e.box in s.cards[s.turn].points) return `${e.box} was already filled`;
      const { worth, barred } = value(s.cards[s.turn], s.dice, e.box);
      return barred ?? (e.points === worth ? '' : `the dice ${s.dice.join(' ')} are worth ${worth} in ${e.box.replaceAll('-', ' ')}, not ${e.points}`);
    },

    play(s, e) {
      if (e.type !== 'score') return { keep: e.keep ?? s.keep };
      const card = s.cards[s.turn];
      const points = { ...card.points, [e.box]: e.points };
      const earned = sum(upperBoxes.map((box) => points[box] ?? 0)) >= 63 ? upperBonus : 0;
      return { cards: withCard(s, { points, upperBonus: earned, jokerBonus: card.jokerBonus + (value(card, s.dice, e.box).bonus ?? 0) }) };
    },

    async rolled(s, stream) {
      const dice = [];
      for (const position of upTo(5)) dice.push(s.keep.includes(position) ? s.dice[position] : (await stream.below(6)) + 1);
      return { dice, throws: s.throws + 1 };
    },
  };
}

/** @param {Joker} joker */
export const yahtzee = (joker) => diceGame(yahtzeeBoxes('yahtzee'), 35, joker);
export const kniffel = diceGame(yahtzeeBoxes('kniffel'), 35, 'kniffel');
export const yatzy = diceGame(yatzyBoxes, 50, 'none');
export const yacht = diceGame(yachtBoxes, 35, 'none');
