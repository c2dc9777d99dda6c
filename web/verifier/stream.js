// The numbers that a key gives, by GFS/1.0.

import { hmac } from './crypto.js';

/** @param {number} length */
export const upTo = (length) => Array.from({ length }, (_, i) => i);

export class Stream {
  /** @type {string[]} Each has eight words of eight hex digits. */
  digests = [];
  /** @type {{word: number, outcomes: number, outcome: number}[]} Every word that was used, for a proof. */
  draws = [];

  /**
   * @param {string} secret the server seed, or a roll's key
   * @param {string} label the client seed and the nonce, or the match and the roll's number, with a colon
   */
  constructor(secret, label) {
    this.secret = secret;
    this.label = label;
  }

  /**
   * Takes the next word, and says into which of some equally wide parts it falls.
   * @param {number} outcomes
   * @param {(word: number) => number} scale
   */
  async #draw(outcomes, scale) {
    const [cursor, place] = [Math.floor(this.draws.length / 8), this.draws.length % 8];
    this.digests[cursor] ??= await hmac(this.secret, `${this.label}:${cursor}`);
    const word = parseInt(this.digests[cursor].slice(8 * place, 8 * place + 8), 16);
    const outcome = Math.floor(scale(word));
    this.draws.push({ word, outcomes, outcome });
    return outcome;
  }

  /**
   * Without bias: the few highest words, which no whole part holds, are passed over.
   * @param {number} n
   * @returns {Promise<number>}
   */
  async below(n) {
    const outcome = await this.#draw(n, (word) => word / Math.floor(2 ** 32 / n));
    return outcome < n ? outcome : this.below(n);
  }

  /** @param {number} n by which `float()` is multiplied */
  scaled(n) {
    return this.#draw(n, (word) => (word / 2 ** 32) * n);
  }
}

/** @type {(items: number[], draw: (n: number) => Promise<number>) => Promise<number[]>} */
export async function shuffled([...items], draw) {
  for (let i = items.length - 1; i > 0; i--) {
    const j = await draw(i + 1);
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

/** @type {(stream: Stream, rows: number) => Promise<number[]>} 0 for left and 1 for right */
export async function drawPath(stream, rows) {
  const path = [];
  while (path.length < rows) path.push(await stream.scaled(2));
  return path;
}

/** @type {(stream: Stream, count: number) => Promise<number[]>} */
export const drawMines = async (stream, count) => (await shuffled(upTo(25), (n) => stream.scaled(n))).slice(0, count).sort((a, b) => a - b);
