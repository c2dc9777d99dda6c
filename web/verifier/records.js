// GFS/1.0 records of Plinko and Mines, from any operator.

/** @import { Fields, Json } from './types.js' */
import { isSigned, publicKey, sha256 } from './crypto.js';
import { matching } from './entries.js';
import { canonical, isObject, parseObject, quoted, without } from './json.js';
import { sum } from './state.js';
import { drawMines, drawPath, Stream } from './stream.js';

/**
 * @typedef {object} Round
 * @property {'verified' | 'unsupported' | 'failed'} status
 * @property {string[]} reasons all that keep it from being verified
 * @property {Fields} record
 * @property {number[]} [drawn] the path or the mines that its seeds give
 */

/** The one parameter of each game. */
const parameters = new Map([
  ['plinko', { name: 'rows', low: 8, high: 16, usual: 16 }],
  ['mines', { name: 'mines', low: 1, high: 24, usual: 3 }],
]);

/** @param {Json | undefined} value */
const textOf = (value) => (typeof value === 'string' ? value : '');
/** @param {Json | undefined} value Some operators write "" for none. */
const isSaid = (value) => (value ?? '') !== '';

/** @type {(text: string) => Promise<Round>} */
export async function verifyRecord(text) {
  if (!parseObject(text)) return { status: 'failed', reasons: ['this is not a JSON object, or it has a field twice'], record: {} };
  /** @type {Fields} */
  const record = JSON.parse(text); // here 8.0 is as good as 8
  const [game, profile] = [textOf(record.game), textOf(record.profile)];
  /** @type {string[]} */
  const faults = [];
  /** @type {string[]} */
  const unchecked = [];
  /** @type {(drawn?: number[]) => Round} */
  const verdict = (drawn) => ({ status: faults.length ? 'failed' : unchecked.length ? 'unsupported' : 'verified', reasons: [...faults, ...unchecked], record, drawn });

  if (record.spec !== 'GFS/1.0') faults.push(`spec is ${quoted(record.spec)}, and not "GFS/1.0"`);
  if ((profile || game) === 'crash' || (profile && profile !== 'single-player' && !parameters.has(game))) {
    unchecked.push(`the profile ${quoted(profile || game)} is unsupported: only single-player records are checked here`);
    return verdict();
  }
  if ((record.profile ?? 'single-player') !== 'single-player') faults.push(`profile is ${quoted(record.profile)}, but a round of this game has "single-player"`);
  if (isSaid(record.beacon)) unchecked.push('the beacon is unsupported: whether the round follows from it is not checked here');
  if (!game) faults.push('the record names no game');
  else if (!parameters.has(game)) unchecked.push(`the game ${quoted(game)} is unsupported: only plinko and mines are checked here`);
  if ((isSaid(record.signer) || isSaid(record.signature)) && !(await isSignedRecord(record))) faults.push("the signature is not the signer's for this record");

  const stream = await streamOf(record, faults);
  const size = parameterOf(record, faults);
  if (!stream || !size) return verdict();
  const drawn = await (game === 'plinko' ? drawPath : drawMines)(stream, size);
  if (record.cursor !== stream.digests.length - 1) faults.push(`the cursor is ${quoted(record.cursor)}, but the seeds give ${stream.digests.length - 1}`);
  faults.push(...differences('result', record.result, game === 'plinko' ? { path: drawn, bucket: sum(drawn) } : drawn));
  return verdict(drawn);
}

/** @type {(record: Fields, faults: string[]) => Promise<Stream | undefined>} */
async function streamOf({ serverSeed, clientSeed, nonce, commitment }, faults) {
  if (!isSaid(serverSeed)) {
    faults.push('the server seed is not yet revealed: verify again once the operator has rotated it');
    return undefined;
  }
  const promised = await sha256(textOf(serverSeed));
  if (textOf(commitment).toLowerCase() !== promised) faults.push(`the commitment is not the SHA-256 of the server seed, which is ${promised}`);
  const before = faults.length;
  if (!matching(/^[0-9a-f]{64}$/)(serverSeed)) faults.push('serverSeed must be 64 lowercase hex characters');
  if (!matching(/^[^:]{1,64}$/)(clientSeed)) faults.push('clientSeed must be 1 to 64 characters (UTF-16 units), with no colon');
  if (!Number.isSafeInteger(nonce) || Number(nonce) < 0) faults.push(`nonce must be a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`);
  return faults.length > before ? undefined : new Stream(textOf(serverSeed), `${clientSeed}:${nonce}`);
}

/** @type {(record: Fields, faults: string[]) => number} 0 if there is none to go by. */
function parameterOf({ game, params }, faults) {
  const parameter = parameters.get(textOf(game));
  if (!parameter) return 0;
  const { name, low, high, usual } = parameter;
  const given = params ?? {};
  if (!isObject(given) || Object.keys(without(given, name)).length) {
    faults.push(`params is ${quoted(params)}, but ${game} takes only ${name}`);
    return 0;
  }
  const value = given[name] ?? usual;
  if (Number.isInteger(value) && Number(value) >= low && Number(value) <= high) return Number(value);
  faults.push(`${name} must be a whole number from ${low} to ${high}, not ${quoted(value)}`);
  return 0;
}

/** @type {(path: string, claimed: Json | undefined, computed: Json | undefined) => string[]} */
function differences(path, claimed, computed) {
  if (Array.isArray(claimed) && Array.isArray(computed) && claimed.length === computed.length) {
    return computed.flatMap((item, i) => differences(`${path}[${i}]`, claimed[i], item));
  }
  if (isObject(claimed) && isObject(computed)) {
    const extra = Object.keys(without(claimed, ...Object.keys(computed))).length ? [`${path} has fields that the game does not give`] : [];
    return [...Object.keys(computed).flatMap((name) => differences(`${path}.${name}`, claimed[name], computed[name])), ...extra];
  }
  return claimed === computed ? [] : [`${path} is ${quoted(claimed)}, but the seeds give ${quoted(computed)}`];
}

/** @param {Fields} record Its signature covers every field but itself and the signer. */
async function isSignedRecord(record) {
  if (!matching(/^[0-9a-f]{64}$/i)(record.signer) || !matching(/^[0-9a-f]{128}$/i)(record.signature)) return false;
  const key = await publicKey(textOf(record.signer)).catch(() => undefined); // some browsers refuse what is no key
  return key !== undefined && isSigned(key, textOf(record.signature), canonical(without(record, 'signer', 'signature')));
}
