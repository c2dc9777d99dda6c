// Fetches and draws what looks back: a review, a season and a record.

/** @import { Child } from './dom.js' */
/** @import { OwnRecord, Review, Season, State } from './types.js' */
import { get } from './connection.js';
import { named } from './dice.js';
import { h } from './dom.js';

const retryTime = 5000;

/** @template T @typedef {{value?: T, problem?: string}} Fetched */

/** Hears when something has come. */
export const arrivals = new EventTarget();

/**
 * Gives a function that has the latest of one kind of thing, and fetches another when asked for it.
 * @template T
 * @param {(answer: Response) => Promise<T>} read
 * @returns {(what: string) => Fetched<T>}
 */
function shelf(read) {
  let wanted = '';
  /** @type {Fetched<T>} */
  let held = {};
  return (what) => {
    if (what === wanted) return held;
    /** @type {Fetched<T>} */
    const fetched = held = {};
    wanted = what;
    get(what).then(read).then((value) => { fetched.value = value; }, (error) => {
      fetched.problem = error.message;
      setTimeout(() => { if (held === fetched) wanted = ''; }, retryTime);
    }).then(() => arrivals.dispatchEvent(new Event('arrival')));
    return held;
  };
}

/** @type {(what: string) => Fetched<Review>} */
const reviews = shelf((answer) => answer.json());
/** @type {(what: string) => Fetched<Season>} */
const seasons = shelf((answer) => answer.json());
/** @type {(what: string) => Fetched<OwnRecord>} */
const records = shelf((answer) => answer.json());
const pages = shelf((answer) => answer.blob());

// What follows a question mark only makes the shelf fetch again when that changes.

/** @param {State} state @param {string} match */
export const reviewOf = (state, match) => reviews(`review/${match}?${state.me?.key}`);

/** @param {State} state */
export const seasonOf = (state) => seasons(`season?${encodeURIComponent(state.season)}`);

/** @param {State} state */
export const recordOf = ({ me, season }) => records(`record?${me?.key}-${encodeURIComponent(season)}`);

/** @param {string} match */
export const pageOf = (match) => pages(`page/${match}`);

/**
 * @template T
 * @param {Fetched<T>} fetched
 * @param {(value: T) => Child[]} draw
 * @returns {Child[]}
 */
export const once = ({ value, problem }, draw) => (value ? draw(value) : [h('p.faint', { role: 'status' }, problem ?? 'Working it out…')]);

/** @param {number} points */
export const signed = (points) => (points > 0 ? `+${points}` : points < 0 ? `−${-points}` : '0');

/**
 * @param {Season} season
 * @param {{name: string}[]} people by seat
 */
export const seasonTable = ({ columns, rows }, people) => h('table.figures', {},
  h('thead', {}, h('tr', {}, h('td'), h('td'), columns.map((title) => h('th', { scope: 'col' }, title)))),
  h('tbody', {}, rows.map(({ rank, name, cells }) => h('tr', {},
    h('td.faint', {}, rank),
    h('th', { scope: 'row' }, named(name, people.findIndex((p) => p.name === name))),
    cells.map((cell) => h('td', {}, cell))))));

/** @param {Review} review */
export const luckTable = ({ players }) => players.length > 0 && h('table.figures', {},
  h('thead', {}, h('tr', {}, h('td'), ['Total', 'Luck', 'Given away'].map((title) => h('th', { scope: 'col' }, title)))),
  h('tbody', {}, [...players.entries()].sort(([, a], [, b]) => b.total - a.total).map(([seat, p]) => h('tr', {},
    h('th', { scope: 'row' }, named(p.name, seat)), h('td', {}, p.total), h('td', {}, signed(p.luck)), h('td', {}, p.givenAway)))));
