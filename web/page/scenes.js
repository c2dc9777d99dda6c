// What a television shows: the lobby, the match, a feat and the finish.

/** @import { Dice, Hands, Lobby, Match, Result, Review, State, Turn } from './types.js' */
import { boardOf } from './boards.js';
import { allCards, clock, landing, ranked } from './cards.js';
import { table } from './connection.js';
import { dieFace, logo, named } from './dice.js';
import { h } from './dom.js';
import { reviewOf, seasonOf, seasonTable, signed } from './lookback.js';
import { listed } from './widgets.js';

/** With more players than this, only the card on turn is large enough for a room, and the finish is set smaller. */
const fewPlayers = 4;
const mostSeasonRows = 8;
const shortTitle = 28;

/** @type {Hands} */
const noHands = { local: { keep: null, box: null, sent: '', trouble: '' }, change() {}, send: async () => false };

/** @param {State} state */
const code = ({ address }) => h('img.code', { src: `${table}/code?${encodeURIComponent(address)}`, alt: `A code for ${address}` });

/** @param {State} state */
const smallCode = (state) => h('div.corner', {}, code(state));

export const waitingScene = () => h('main.waiting', {}, logo(), h('p', { role: 'status' }, 'Looking for the table…'));

/**
 * @param {State} state
 * @param {{name: string}[]} people by seat
 * @param {number} mostRows
 */
function season(state, people, mostRows) {
  const found = state.season && seasonOf(state).value;
  return found && found.rows.length > 0 && h('section.season', {},
    h('h2', {}, found.heading),
    seasonTable({ ...found, rows: found.rows.slice(0, mostRows) }, people));
}

/**
 * @param {State} state
 * @param {Lobby} lobby
 */
export function lobbyScene(state, lobby) {
  const awaited = lobby.awaited.map((name) => ({ name, seat: -1, role: 'not back yet' }));
  const people = [...lobby.people.filter((p) => p.seat >= 0 && !lobby.awaited.includes(p.name)), ...awaited];
  return h('main.lobby', {},
    h('section.join', {},
      h('h2', {}, 'Scan to play'),
      code(state),
      h('p.address', {}, state.address.replace(/^http:\/\//, '')),
      lobby.join && h('p.faint.small', {}, lobby.join)),
    h('section.room', {},
      h('div', {}, h('h1', {}, lobby.title), h('p.faint', {}, lobby.terms)),
      people.length === 0 && logo(),
      h('ol.seats', {}, people.map(({ name, seat, role }) => h(`li.p${seat}`, {}, named(name, seat), h('span.faint.small', {}, role)))),
      season(state, lobby.people.filter((p) => p.seat >= 0), mostSeasonRows - Math.max(Math.ceil(people.length / 2) - 2, 0) * 2),
      h('p.progress', { role: 'status' }, lobby.progress)));
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Turn?} landed
 */
export function matchScene(state, match, landed) {
  const { board, progress } = boardOf(noHands, match);
  const seat = landed?.seat ?? match.turn;
  const late = state.phones.filter((p) => p.late).map((p) => p.name);
  const shown = match.order.length <= fewPlayers ? match.order : [seat >= 0 ? seat : match.order[0]];
  return h(`main.match.p${seat}.${match.dice ? '' : 'boarded'}`, {},
    h('section.stage', {},
      h('header', {},
        h('span.faint', {}, `${state.game?.title} · round ${match.round} of ${match.rounds}`),
        late.length > 0 && h('span.faint.late', {}, `Next match: ${listed(late)}`),
        !landed && clock(match)),
      h('h1', {}, seat >= 0 ? named(match.players[seat].name, seat) : match.status),
      h('p.status', {}, landed ? 'scores' : progress || (seat >= 0 && 'to play')),
      h('div.felt', {}, board, landed && landing(landed, match)),
      h(`p.notes.${match.notes.length ? '' : 'faint'}`, {}, match.notes.join(' ') || match.turns.at(-1)?.text)),
    allCards(match, shown, landed),
    h('footer', {},
      h('ol.standings', {}, match.order.map((at) => {
        const { name, total, tag, chance, rank } = match.players[at];
        return h(`li.p${at}.${at === seat ? 'on-turn' : ''}`, {},
          named(name, at), h('strong', {}, total), h('span.small', {}, tag || chance || (rank === 1 && total > 0 && '★ ahead')));
      })),
      smallCode(state)));
}

/**
 * @param {Match} match
 * @param {Dice} dice
 */
export const feat = (match, dice) => h(`div.p${match.turn}`, {},
  h('p', {}, named(match.players[match.turn].name, match.turn)),
  h('h1', {}, [...`${dice.fiveAlike}!`].map((letter, i) => h(`span.p${i % 4}`, {}, letter))),
  h('div.logo', {}, dice.faces.map((face) => h('div.kept', {}, dieFace(face)))));

/**
 * @param {Review | undefined} review
 * @param {number} seat
 */
function luck(review, seat) {
  const points = review?.players[seat]?.luck;
  return h(`span.luck.${points && points < 0 ? 'bad' : 'good'}`, {}, points !== undefined && `luck ${signed(points)}`);
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {Result} result
 */
export function finishScene(state, match, result) {
  const review = reviewOf(state, match.id).value;
  const coming = state.phones.filter((p) => p.coming).map((p) => p.name);
  const next = [`${state.leader || state.machine} can call a rematch.`, coming.length > 0 && `In so far: ${listed(coming)}.`];
  return h(`main.finish.p${result.winners[0]}.${match.players.length > fewPlayers ? 'many' : ''}`, {},
    h(`h1.${result.title.length > shortTitle ? 'long' : ''}`, {}, result.title),
    h('ol.ranking', {}, result.ranked && ranked(match).map(([seat, p]) => h(`li.p${seat}.${p.rank === 1 ? 'first' : ''}`, {},
      h('span.rank', {}, p.rank || '–'), named(p.name, seat), luck(review, seat), h('strong', {}, p.total)))),
    h('section.story', {},
      h('p', {}, result.note || review?.decider),
      h('p', {}, review?.turning),
      season(state, match.players, mostSeasonRows)),
    h('footer', {}, h('p.progress', {}, result.rematch && next.filter(Boolean).join(' ')), smallCode(state)));
}
