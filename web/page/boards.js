// Each game's board, and the buttons under it.

/** @import { Dice, Hands, Intent, Match, Mines, Plinko, Row } from './types.js' */
import { dieFace } from './dice.js';
import { h } from './dom.js';
import { pegs, tileMarks } from './pieces.js';

/** @typedef {{board: Element, buttons: Element[], progress: string}} Board */

/**
 * @param {Hands} screen
 * @param {Match} match
 */
export const mayMove = ({ local }, match) => match.myMove && !local.sent && !local.trouble;

/**
 * @param {Match} match
 * @param {Partial<Intent>} move
 * @returns {Intent}
 */
const moveIn = (match, move) => ({ do: 'move', match: match.id, step: match.step, ...move });

/**
 * @param {string} label
 * @param {boolean} enabled
 * @param {() => void} click
 */
const button = (label, enabled, click) => h(`button.action.${enabled ? 'main' : ''}`, { type: 'button', disabled: !enabled, click }, label);

/**
 * The row that is picked. After the last roll a sensible one is, to begin with.
 * @param {Hands} screen
 * @param {Match} match
 */
export function pickedRow({ local }, match) {
  const box = local.box ?? (match.dice?.left === 0 ? match.dice.sensible : null);
  return match.myMove ? match.rows.find((row) => row.preview?.box === box) : undefined;
}

/**
 * @param {Hands} screen
 * @param {Match} match
 * @param {Row} row
 */
function score({ change, send }, match, { preview }) {
  const intent = moveIn(match, { move: 'score', box: preview?.box });
  if (preview?.warning) change({ sheet: { name: 'confirm', text: preview.warning, yes: 'Score 0', intent } });
  else send(intent);
}

/**
 * @param {Hands} screen
 * @param {Match} match
 * @param {Dice} dice
 * @returns {Board}
 */
function diceBoard(screen, match, dice) {
  const { local, change, send } = screen;
  const active = mayMove(screen, match);
  const keep = local.keep ?? dice.keep;
  const rolling = dice.rolling || local.sent === 'roll';
  const picked = pickedRow(screen, match);

  /** @param {number} position */
  function toggle(position) {
    change({ keep: keep ^ (1 << position) });
    send({ do: 'keep', match: match.id, step: match.step, keep: keep ^ (1 << position) });
  }
  const board = h(`div.dice.${rolling ? 'rolling' : dice.thrown ? '' : 'past'}`, { role: 'group', 'aria-label': 'Dice' }, dice.faces.map((face, i) => {
    const kept = Boolean((keep >> i) & 1);
    const label = dice.thrown && (kept || !rolling) ? `Die ${i + 1} shows ${face}` : `Die ${i + 1}, not rolled`;
    return h(`button.die.${kept ? 'kept' : ''}`, {
      type: 'button', disabled: !active || !dice.thrown || !dice.left, 'aria-label': label, 'aria-pressed': kept, click: () => toggle(i),
    }, dieFace(face));
  }));

  const allKept = keep === (1 << dice.faces.length) - 1;
  const scoreLabel = picked ? `Score ${picked.preview?.points} in ${picked.title}` : 'Pick a box';
  const rollLabel = !dice.thrown ? 'Roll' : dice.left ? `Roll (${dice.left} left)` : 'No rolls left';
  // Each keeps its place all through a turn, so a second tap on Roll can never score.
  const buttons = [
    button(scoreLabel, active && Boolean(picked), () => picked && score(screen, match, picked)),
    button(rollLabel, active && dice.left > 0 && !allKept, () => send(moveIn(match, { move: 'roll', keep }))),
  ];
  const progress = dice.fiveAlike ? `${dice.fiveAlike}!` : dice.thrown ? `roll ${dice.thrown} of ${dice.thrown + dice.left}` : '';
  return { board, buttons, progress: rolling ? 'rolling' : progress };
}

/**
 * @param {Hands} screen
 * @param {Match} match
 * @param {Plinko} plinko
 * @returns {Board}
 */
function plinkoBoard(screen, match, plinko) {
  const board = h('div.board', {}, pegs(plinko, plinko.path.length > 0 && !plinko.falling));
  return { board, buttons: [button('Drop a ball', mayMove(screen, match), () => screen.send(moveIn(match, { move: 'ball' })))], progress: '' };
}

/**
 * @param {Hands} screen
 * @param {Match} match
 * @param {Mines} mines
 * @returns {Board}
 */
function minesBoard(screen, match, mines) {
  /** @param {string} move */
  const allows = (move) => mayMove(screen, match) && mines.choices.includes(move);
  const board = h('div.board', {}, h('div.tiles', { role: 'group', 'aria-label': 'Tiles' }, mines.tiles.map(({ name, shows }, tile) =>
    h(`button.tile.${shows}`, {
      type: 'button', disabled: shows !== 'hidden' || !allows('pick'), 'aria-label': `${name}, ${shows}`,
      click: () => screen.send(moveIn(match, { move: 'pick', tile })),
    }, tileMarks[shows]))));
  const move = mines.choices.includes('stake') ? 'stake' : 'cash';
  return { board, buttons: [button(move === 'stake' ? 'Get a board' : 'Cash out', allows(move), () => screen.send(moveIn(match, { move })))], progress: '' };
}

/**
 * @param {Hands} screen
 * @param {Match} match
 */
export function boardOf(screen, match) {
  if (match.dice) return diceBoard(screen, match, match.dice);
  if (match.plinko) return plinkoBoard(screen, match, match.plinko);
  return minesBoard(screen, match, match.mines ?? { tiles: [], choices: [] });
}
