// A phone's screen of a match in play.

/** @import { Hint, Match, Row, Screen, Sheet } from './types.js' */
import { boardOf, mayMove, pickedRow } from './boards.js';
import { allCards, bonusMeter, clock, isUpperBonus, landing } from './cards.js';
import { get } from './connection.js';
import { named } from './dice.js';
import { h } from './dom.js';
import { toast } from './effects.js';
import { action, confirmation, opens, reactionButtons, talkLabel } from './widgets.js';

const upperRows = 7;

/**
 * @param {Screen} screen
 * @param {Match} match
 */
export function matchPage(screen, match) {
  const { state, local, change } = screen;
  // A television shows the card of whoever is on turn, so the phone can keep to its own.
  const usual = state.seatless ? [match.seat, match.turn] : [match.turn, match.seat];
  const shown = local.seat ?? local.landing?.seat ?? usual.find((seat) => seat >= 0) ?? match.order[0];
  const { board, buttons, progress } = boardOf(screen, match);
  const isMine = match.seat >= 0 && match.seat === match.turn && !match.break && !local.trouble;
  /** @param {string} label @param {Sheet} sheet */
  const link = (label, sheet) => h('button', { type: 'button', click: () => change({ sheet }) }, label);

  return h(`main.match.p${match.turn}.${match.dice ? '' : 'boarded'}.${isMine ? 'mine' : ''}`, {},
    h('header.bar', {},
      h('h1', {}, `Round ${match.round}`, h('span.faint', {}, `/${match.rounds}`)),
      link('Cards', { name: 'cards' }),
      match.seat >= 0 && link(talkLabel(screen), { name: 'talk' }),
      link('Menu', { name: 'menu' })),
    standings(screen, match, shown),
    card(screen, match, shown),
    h('div.play', {},
      h('div.turn', {},
        h('span', {}, clock(match)),
        h('p.status', {}, statusOf(screen, match, progress)),
        h('span', {}, match.hints && mayMove(screen, match) && Boolean(match.dice?.thrown) &&
          h('button.hint', { type: 'button', click: () => askForHint(screen, match) }, 'Hint'))),
      h(`p.notes.${local.hint || match.notes.length ? '' : 'faint'}`, {}, local.hint || match.notes.join(' ') || match.turns.at(-1)?.text),
      h('div.felt', {}, board, local.landing ? landing(local.landing, match) : isMine && match.dice?.thrown === 0 && missed(screen, match)),
      h('div.actions', {}, otherButtons(screen, match) ?? (match.seat === match.turn ? buttons : reactionButtons(screen)))),
    h('aside', {}, allCards(match, match.order, local.landing)));
}

/**
 * @param {Screen} screen
 * @param {Match} match
 * @param {string} progress
 */
function statusOf({ local }, match, progress) {
  if (local.sent && local.slow) return 'Sending…';
  if (local.trouble) return 'Stopped';
  return [match.status, progress].filter(Boolean).join(' · ');
}

/**
 * Calls the player to their turn, with what the others have scored since their last.
 * @param {Screen} screen
 * @param {Match} match
 */
function missed({ local }, match) {
  const since = match.turns.slice(match.turns.findLastIndex((turn) => turn.seat === match.seat) + 1);
  return !local.sent && !match.dice?.rolling && local.seat === null && h('div.missed', {},
    h('strong', {}, 'Your turn!'),
    h('ul', { 'aria-label': 'Since your last turn' }, since.map(({ seat, points, row }) => h('li', {},
      named(match.players[seat].name, seat), h('span.faint', {}, match.rows[row].title), h('b', {}, points)))));
}

/**
 * Picks the best dice or box, which the player may then play or not.
 * @param {Screen} screen
 * @param {Match} match
 */
async function askForHint({ local, change, send }, match) {
  const asking = 'Working it out…';
  change({ hint: asking });
  try {
    /** @type {Hint} */
    const { step, text, keep, box } = await (await get('hint')).json();
    if (step !== match.step || local.hint !== asking) return;
    change({ hint: text, box, keep });
    send({ do: 'keep', match: match.id, step, keep });
  } catch (error) {
    change({ hint: '' });
    toast(/** @type {Error} */ (error).message);
  }
}

/**
 * What comes before any move or reaction, if there is something.
 * @param {Screen} screen
 * @param {Match} match
 */
function otherButtons(screen, { id, drop, idle, ...match }) {
  if (match.seat < 0) return [h('p.in', {}, screen.state.me?.seated ? 'You are in the next match.' : 'You are watching.')];
  if (match.break) return [action('I am back', () => screen.send({ do: 'break', match: id, text: '' }), true)];
  if (drop && !match.myMove) return [opens(screen, `Go on without ${drop.names}`, dropQuestion(id, drop))];
  if (!idle) return null;
  const question = `Have the computer play for ${idle} until they are back? Everyone is told that you did.`;
  return [opens(screen, `Let the computer play for ${idle}`, confirmation(question, 'Let it play', { do: 'stand-in', match: id }))];
}

/**
 * @param {string} match
 * @param {NonNullable<Match['drop']>} drop
 */
export const dropQuestion = (match, drop) => confirmation(drop.question, 'Go on without them', { do: 'drop', match, seats: drop.seats });

/**
 * @param {Screen} screen
 * @param {Match} match
 * @param {number} shown the seat whose card is
 */
function standings({ change }, match, shown) {
  return h('div.standings', { role: 'group', 'aria-label': 'Standings' }, match.order.map((seat) => {
    const p = match.players[seat];
    const click = () => change({ seat: seat === shown ? null : seat });
    return h(`button.p${seat}.${seat === match.turn ? 'on-turn' : ''}`, { type: 'button', 'aria-pressed': seat === shown, click },
      named(p.name, seat),
      h('span', {}, h('strong', {}, p.total), h('span.faint', {}, ` ${p.tag || p.chance}`)));
  }));
}

/**
 * One seat's card. A tap only picks a box.
 * @param {Screen} screen
 * @param {Match} match
 * @param {number} shown
 */
function card(screen, match, shown) {
  const picked = pickedRow(screen, match);
  const { bonus, name } = match.players[shown];
  const landed = screen.local.landing?.seat === shown && match.rows[screen.local.landing.row];

  /** @param {Row} row */
  function draw(row) {
    const preview = shown === match.turn && row.preview;
    const title = h('span.title', {}, row.title);
    if (bonus && isUpperBonus(row, match)) {
      const pace = bonus.have < bonus.target && bonus.pace ? ` (${bonus.pace})` : '';
      return h('div.row.bonus', {}, h('span.title', {}, 'Bonus'), h('span.cell', {}, row.cells[shown] + pace), bonusMeter(bonus));
    }
    if (!preview) {
      const kind = row === landed ? 'landed' : row.bonus ? 'bonus' : row.cells[shown] ? 'filled' : '';
      return h(`div.row.${kind}`, {}, title, h('span.cell', {}, row.cells[shown]));
    }
    return h('button.row', {
      type: 'button', disabled: !mayMove(screen, match), 'aria-pressed': row === picked,
      'aria-label': `${row.title}, for ${preview.points}`, click: () => screen.change({ box: preview.box }),
    }, title, h(`span.cell.preview.${preview.points ? 'scores' : ''}`, {}, `+${preview.points}`));
  }

  const rows = match.rows.map(draw);
  return h(`div.card.p${shown}`, { role: 'group', 'aria-label': `${name}'s card` },
    h('section', {}, rows.slice(0, upperRows)),
    rows.length > upperRows && h('section', {}, rows.slice(upperRows)));
}
