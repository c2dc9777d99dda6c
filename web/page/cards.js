// Scores, as a phone and a television both draw them.

/** @import { Bonus, Match, Player, Row, Turn } from './types.js' */
import { named } from './dice.js';
import { h } from './dom.js';

/**
 * @param {number} share from 0 to 1
 * @param {string} [classes]
 */
const meter = (share, classes = '') => h(`svg.meter.${classes}`, { 'aria-hidden': true },
  h('rect.track', { width: '100%', height: '100%' }),
  h('rect.level', { width: `${Math.min(100 * share, 100)}%`, height: '100%' }));

/** @param {Bonus} bonus */
export function bonusMeter({ have, target, pace }) {
  const state = have >= target ? 'earned' : pace ? '' : 'missed';
  return meter(have / target, state);
}

/** @param {Match} match */
export const clock = ({ clock: time }) => time && h(`span.clock.${time.hurry ? 'hurry' : ''}.${time.running ? '' : 'faint'}`,
  { role: 'timer' }, time.left, meter(time.share));

/**
 * @param {Turn} turn
 * @param {Match} match
 */
export const landing = (turn, match) => h(`div.landing.p${turn.seat}.${turn.feat ? 'feat' : turn.points ? '' : 'nothing'}`, {},
  h('strong', {}, turn.points ? `+${turn.points}` : '0'),
  h('span', {}, match.rows[turn.row].title));

/**
 * Whether a row is that of the bonus for the upper boxes.
 * @param {Row} row
 * @param {Match} match
 */
export const isUpperBonus = (row, match) => row === match.rows.find((other) => other.bonus);

/**
 * Cards side by side.
 * @param {Match} match
 * @param {number[]} seats
 * @param {Turn?} [landed]
 */
export function allCards(match, seats, landed) {
  /**
   * @param {Row} row
   * @param {number} seat
   */
  function cell(row, seat) {
    const { bonus } = match.players[seat];
    const classes = `td.p${seat}.${seat === match.turn ? 'on-turn' : ''}`;
    if (row.preview?.points && seat === match.turn) return h(`${classes}.preview`, {}, `+${row.preview.points}`);
    if (bonus && isUpperBonus(row, match)) {
      return h(classes, {}, bonus.have < bonus.target ? bonus.have : row.cells[seat], bonusMeter(bonus));
    }
    return h(`${classes}.${landed?.seat === seat && match.rows[landed.row] === row ? 'landed' : ''}`, {}, row.cells[seat]);
  }

  return h('table.cards', {},
    h('thead', {}, h('tr', {}, h('td'), seats.map((seat) => h('th', { scope: 'col' }, named(match.players[seat].name, seat))))),
    h('tbody', {}, match.rows.map((row) => h(`tr.${row.bonus ? 'bonus' : ''}`, {},
      h('th', { scope: 'row' }, row.title), seats.map((seat) => cell(row, seat))))),
    h('tfoot', {}, h('tr', {}, h('th', { scope: 'row' }, 'Total'), seats.map((seat) => h('td', {}, match.players[seat].total)))));
}

/**
 * @param {Match} match
 * @returns {[number, Player][]} the seats with their players, the winner first
 */
export const ranked = (match) => [...match.players.entries()].sort(([, a], [, b]) => (a.rank || Infinity) - (b.rank || Infinity));

/**
 * What the check of the dice is worth to those who play on phones.
 * @param {Match} match
 * @param {string} machine
 */
export const verification = (match, machine) => (match.alone
  ? h('p.faint.small', {}, `All ${match.rolls} rolls were made on ${machine}'s machine, and no other checked them.`)
  : h('p.good.small', {}, `✓ ${machine}'s machine checked all ${match.rolls} rolls with the other players' machines.`));
