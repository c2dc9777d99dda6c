// The screen of a match in play.

/** @import { Match, Row, Screen } from './types.js' */
import { diceBoard, mayMove, minesBoard, pickedRow, plinkoBoard, score } from './boards.js';
import { named } from './dice.js';
import { h } from './dom.js';
import { action, talkButton, talkLines } from './pages.js';

const upperRows = 7;

/**
 * @param {Screen} screen
 * @param {Match} match
 */
export function matchPage(screen, match) {
  const { state, local, change } = screen;
  const shown = local.seat ?? [match.turn, match.seat, match.order[0]].find((seat) => seat >= 0) ?? 0;
  const { board, buttons, progress } = boardOf(screen, match);
  const talk = talkButton(screen);
  return h(`main.match.p${match.turn}.${match.dice ? '' : 'boarded'}`, {},
    h('header.bar', {},
      h('h1', {}, `${state.game?.title} `, h('span.faint', {}, `round ${match.round} of ${match.rounds}`)),
      state.me?.seated && h('button', { type: 'button', click: talk.click }, talk.label),
      h('button', { type: 'button', click: () => change({ sheet: 'menu' }) }, 'Menu')),
    standings(screen, match, shown),
    card(screen, match, shown),
    h('div.play', {},
      h('p.status', {}, [match.status, match.result ? '' : progress].filter(Boolean).join(' · ')),
      h(`p.notes.${match.notes.length ? '' : 'faint'}`, {}, match.notes.join(' ') || match.log.at(-1)?.text),
      board,
      h('div.actions', {}, otherButtons(screen, match) ?? (match.seat === match.turn ? buttons : []))),
    h('div.aside', {},
      h('ul.lines.panel.faint', { 'aria-label': 'Log' }, match.log.map((line) => h('li', {}, line.text))),
      state.talk.length > 0 && h('ul.lines.panel', { 'aria-label': 'Talk' }, talkLines(state.talk, match.players))));
}

/**
 * @param {Screen} screen
 * @param {Match} match
 */
function boardOf(screen, match) {
  if (match.dice) return diceBoard(screen, match, match.dice);
  if (match.plinko) return plinkoBoard(screen, match, match.plinko);
  return minesBoard(screen, match, match.mines ?? { tiles: [], choices: [] });
}

/**
 * The buttons that come before any move, if there are some.
 * @param {Screen} screen
 * @param {Match} match
 */
function otherButtons({ change, send }, { id, drop, idle, result, ...match }) {
  if (match.break && !result) return [action('I am back', () => send({ do: 'break', match: id, text: '' }), true)];
  if (drop && !match.myMove) {
    return [action(`Go on without ${drop.names}`, () => change({ sheet: dropQuestion(id, drop) }))];
  }
  if (result) return [action('Back to the result', () => change({ cards: false }), true)];
  if (idle) return [action(`Let the computer play for ${idle}`, () => send({ do: 'stand-in', match: id }))];
  return null;
}

/**
 * @param {string} match
 * @param {NonNullable<Match['drop']>} drop
 * @returns {Screen['local']['sheet']}
 */
export const dropQuestion = (match, drop) => ({ text: drop.question, yes: 'Go on without them', intent: { do: 'drop', match, seats: drop.seats } });

/**
 * @param {Screen} screen
 * @param {Match} match
 * @param {number} shown the seat whose card is
 */
function standings({ change }, match, shown) {
  return h('div.standings', { role: 'group', 'aria-label': 'Standings' }, match.order.map((seat) => {
    const p = match.players[seat];
    return h(`button.p${seat}`, { type: 'button', 'aria-pressed': seat === shown, click: () => change({ seat }) },
      named(`${seat === match.turn ? '▸ ' : ''}${p.name}`, seat),
      h('span', {}, h('strong', {}, p.total), h(`span.${p.tag ? 'bad' : 'faint'}`, {}, ` ${p.tag || p.chance}`)));
  }));
}

/**
 * A phone shows one seat's cells, and a wide screen everyone's.
 * @param {Screen} screen
 * @param {Match} match
 * @param {number} shown
 */
function card(screen, match, shown) {
  const picked = pickedRow(screen, match);

  /**
   * @param {Row} row
   * @param {number} seat
   */
  function cell({ cells, pace, preview }, seat) {
    const classes = `span.cell.${seat === shown ? 'shown' : ''}`;
    if (preview && seat === match.turn) return h(`${classes}.preview.${preview.points ? 'scores' : ''}`, {}, `+${preview.points}`);
    return h(classes, {}, cells[seat].includes('/') && pace[seat] ? `${cells[seat].split('/')[0]} (${pace[seat]})` : cells[seat]);
  }

  const rows = match.rows.map((row) => {
    const content = [h('span.title', {}, row.title), ...match.order.map((seat) => cell(row, seat))];
    const { preview } = row;
    if (!preview || !mayMove(screen, match) || shown !== match.turn) {
      return h(`div.row.${row.bonus ? 'bonus' : row.cells[shown] ? 'filled' : ''}`, {}, content);
    }
    return h('button.row', {
      type: 'button', 'aria-pressed': row === picked, 'aria-label': `${row.title}, for ${preview.points}`,
      click: () => (screen.local.box === preview.box ? score(screen, match, row) : screen.change({ box: preview.box })),
    }, content);
  });

  /** @param {(seat: number) => string | number} text */
  const coloured = (text) => match.order.map((seat) => h(`span.cell.name.p${seat}`, {}, text(seat)));
  return h('div.card', { role: 'group', 'aria-label': `${match.players[shown].name}'s card` },
    h('div.row.names', {}, h('span.title'), coloured((seat) => match.players[seat].name)),
    h('section', {}, rows.slice(0, upperRows)),
    rows.length > upperRows && h('section', {}, rows.slice(upperRows)),
    h('div.row.total', {}, h('span.title', {}, 'Total'), coloured((seat) => match.players[seat].total)));
}
