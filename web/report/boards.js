// A ball's path and a minefield, at rest.

import { h } from '../page/dom.js';
import { pegs, tileMarks } from '../page/pieces.js';
import { tileName } from '../verifier/sidegames.js';
import { upTo } from '../verifier/stream.js';

/** @type {(path: number[], payouts: number[], seat: number) => Element} */
export const pathView = (path, payouts, seat) => h('div.fall', {}, pegs({ path, payouts, seat }, true));

/** @param {number[]} tiles */
export const tileNames = (tiles) => new Intl.ListFormat('en-GB').format(tiles.map(tileName));

/** @type {(hidden: number[], picks?: number[], unanswered?: number) => Element} */
export function minefieldView(hidden, picks = [], unanswered = -1) {
  const label = [hidden.length && `Mines at ${tileNames(hidden)}.`, picks.length && `Picked ${tileNames(picks)}.`].filter(Boolean).join(' ');
  return h('div.board', {}, h('div.tiles', { role: 'img', 'aria-label': label || 'No tile is open.' },
    upTo(25).map((tile) => {
      const shows = hidden.includes(tile) ? (picks.includes(tile) ? 'hit' : 'mine') : picks.includes(tile) ? 'safe' : 'hidden';
      return h(`span.tile.${shows}`, {}, h('small', {}, tileName(tile)), tile === unanswered ? '?' : tileMarks[shows]);
    })));
}
