// A ball's path and a minefield, at rest.

import { h } from '../page/dom.js';
import { pegs, tileMarks } from '../page/pieces.js';
import { upTo } from '../verifier/stream.js';

/** @type {(path: number[], payouts: number[], seat: number) => Element} */
export const pathView = (path, payouts, seat) => h('div.board', {}, pegs({ path, payouts, seat }, true));

/** @type {(hidden: number[], picks?: number[]) => Element} */
export const minefieldView = (hidden, picks = []) => h('div.board', {}, h('div.tiles', { role: 'img', 'aria-label': `Mines at tiles ${hidden.join(', ')}` },
  upTo(25).map((tile) => {
    const shows = hidden.includes(tile) ? (picks.includes(tile) ? 'hit' : 'mine') : picks.includes(tile) ? 'safe' : 'hidden';
    return h(`span.tile.${shows}`, {}, h('small', {}, tile), tileMarks[shows]);
  })));
