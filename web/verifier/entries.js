// What counts as an entry: exactly the right fields, and a good signature.

/** @import { Entry, Fields, Game, Json, Opening, Player } from './types.js' */
import { isSigned, isSoundKey, publicKey, sha256, T } from './crypto.js';
import { canonical, isObject, quoted, without } from './json.js';

/** @typedef {(value: Json | undefined) => boolean} Test */

/** @type {Test} */
const whole = (value) => typeof value === 'number';
/** @type {Test} */
const wholes = (value) => Array.isArray(value) && value.every(whole);
/** @type {Test} */
const string = (value) => typeof value === 'string';
/** @type {(pattern: RegExp) => Test} */
export const matching = (pattern) => (value) => typeof value === 'string' && pattern.test(value);
/** @param {number} bytes */
const hexOf = (bytes) => matching(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));
/** @type {(shape: Record<string, Test>) => Test} */
export const exactly = (shape) => (value) =>
  isObject(value) && Object.keys(value).length === Object.keys(shape).length && Object.entries(shape).every(([name, test]) => test(value[name]));

const isPlayer = exactly({ name: matching(/^[^\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]{1,24}$/u), key: hexOf(32), nonce: hexOf(16) });

const openingFields = {
  type: string, version: whole, step: whole, seat: whole, sig: hexOf(64),
  game: string, options: isObject, created: string,
  meta: /** @type {Test} */ ((v) => isObject(v) && Object.values(v).every(string)),
  players: /** @type {Test} */ ((v) => Array.isArray(v) && v.length >= 1 && v.every(isPlayer)),
};

/** @type {(opening: Opening) => Player[]} The players, and then any witness. */
export const seatsOf = ({ players, witness }) => (witness ? [...players, witness] : players);

const commits = { next: hexOf(32) };
const reveals = { seed: hexOf(32), salt: hexOf(16), ...commits };

/** @type {Record<string, Record<string, Test>>} */
const furtherFields = {
  accept: commits, reveal: reveals, seal: { totals: wholes }, drop: { seats: wholes, ...commits },
  roll: { keep: wholes, ...reveals }, score: { box: string, points: whole },
  ball: reveals,
  stake: reveals, deal: { commitment: hexOf(32) }, pick: { tile: whole }, answer: { mine: (v) => typeof v === 'boolean' }, cash: {},
};
const commonFields = { step: whole, seat: whole, type: string, prev: hexOf(32), sig: hexOf(64) };

/**
 * @param {Fields} fields
 * @returns {Promise<Opening | string>} or why it is none
 */
export async function readOpening(fields) {
  const malformed = 'it does not have exactly the fields of an opening, each well formed';
  if (!exactly(fields.version === 2 ? { ...openingFields, witness: isPlayer } : openingFields)(fields)) return malformed;
  const opening = /** @type {Opening & {sig: string}} */ (fields);
  const { players, witness } = opening;
  const seats = seatsOf(opening);
  const signer = witness ? players.length : 0;
  if (fields.version !== (witness ? 2 : 1) || fields.step !== 0 || fields.seat !== signer || seats.length > 8) return malformed;
  if (!seats.every(({ key }) => isSoundKey(key))) return 'it has a key that is none, or that anyone could sign for';
  if (new Set(seats.map(({ key }) => key)).size < seats.length || new Set(players.map(({ name }) => name)).size < players.length) {
    return 'it has a name or a key twice';
  }
  const signed = T('match', canonical(without(fields, 'sig')));
  if (!(await isSigned(await publicKey(seats[signer].key), opening.sig, signed))) return 'its signature fails, so it was changed after signing';
  return { ...opening, id: await sha256(signed) };
}

/**
 * @param {Fields} fields
 * @param {Opening} opening
 * @param {Game} game
 * @param {CryptoKey[]} keys by seat
 * @returns {Promise<Entry | string>} or why it is none
 */
export async function readEntry(fields, opening, game, keys) {
  const entry = /** @type {Entry} */ (fields);
  if (!['accept', 'reveal', 'seal', 'drop', ...game.moves].includes(entry.type)) return `this game has no entry of type ${quoted(entry.type)}`;
  if (!exactly({ ...commonFields, ...furtherFields[entry.type] })(fields)) return `it does not have exactly the fields of a ${entry.type}, each well formed`;
  if (!keys[entry.seat]) return `the match has no seat ${entry.seat}`;
  const signed = T('entry', opening.id, canonical(without(fields, 'sig')));
  if (!(await isSigned(keys[entry.seat], entry.sig, signed))) return 'its signature fails, so it was changed after signing or is from another match';
  return { ...entry, id: await sha256(signed) };
}
