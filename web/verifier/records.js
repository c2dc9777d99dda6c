// GFS/1.0 records of Plinko and Mines, from any operator.

/** @import { Fields, Json } from './types.js' */
import { isSigned, publicKey, sha256 } from './crypto.js';
import { canonical, isObject, parseObject, quoted, without } from './json.js';
import { sum } from './state.js';
import { drawMines, drawPath, Stream } from './stream.js';

/**
 * @typedef {object} Round
 * @property {'verified' | 'unsupported' | 'unreadable' | 'failed'} status
 * @property {string[]} reasons all that keep it from being verified
 * @property {Fields} record
 * @property {number[]} [drawn] the path or the mines that its seeds give
 */

/** @typedef {Record<'failed' | 'unreadable' | 'unsupported', string[]>} Reasons Only what was read and is false has failed. */

/** The one parameter of each game. */
const parameters = new Map([
  ['plinko', { name: 'rows', low: 8, high: 16, usual: 16 }],
  ['mines', { name: 'mines', low: 1, high: 24, usual: 3 }],
]);

/** How fields are written, as canonical JSON. */
const forms = {
  'text in quotation marks': /^"/,
  'a number': /^[-\d]/,
  'an object': /^\{/,
  '64 lowercase hex characters': /^"[0-9a-f]{64}"$/,
  '64 hex characters': /^"[0-9a-f]{64}"$/i,
  '128 hex characters': /^"[0-9a-f]{128}"$/i,
};

/** @type {(fields: Fields, name: string, form: keyof typeof forms, found: Reasons) => boolean} */
function reads(fields, name, form, found) {
  const isRead = forms[form].test(canonical(fields[name] ?? null));
  if (!isRead) found.unreadable.push(`${name} is ${quoted(fields[name])}, and must be ${form}`);
  return isRead;
}

/** @param {Json | undefined} value */
const textOf = (value) => (typeof value === 'string' ? value : '');
/** @param {Json | undefined} value Some operators write "" for none. */
const isSaid = (value) => (value ?? '') !== '';

/** @type {(text: string) => Promise<Round>} */
export async function verifyRecord(text) {
  if (!parseObject(text)) return { status: 'unreadable', reasons: ['this is not a JSON object, or it has a field twice'], record: {} };
  /** @type {Fields} */
  const record = JSON.parse(text); // here 8.0 is as good as 8
  /** @type {Reasons} */
  const found = { failed: [], unreadable: [], unsupported: [] };
  const drawn = await redo(record, found);
  if (found.failed.length && text.includes('\ufffd')) {
    found.failed = [];
    found.unreadable.push('a character in it was lost when it was saved: use the original, or save it as UTF-8');
  }
  const status = /** @type {const} */ (['failed', 'unreadable', 'unsupported']).find((kind) => found[kind].length) ?? 'verified';
  return { status, reasons: Object.values(found).flat(), record, drawn };
}

/** @type {(record: Fields, found: Reasons) => Promise<number[] | undefined>} */
async function redo(record, found) {
  const [game, profile] = [textOf(record.game), textOf(record.profile)];
  if (reads(record, 'spec', 'text in quotation marks', found) && record.spec !== 'GFS/1.0') {
    found.unsupported.push(`the spec ${quoted(record.spec)} is unsupported: only GFS/1.0 is checked here`);
    return undefined;
  }
  if ((profile || game) === 'crash' || (profile && profile !== 'single-player' && !parameters.has(game))) {
    found.unsupported.push(`the profile ${quoted(profile || game)} is unsupported: only single-player records are checked here`);
    return undefined;
  }
  if ((record.profile ?? 'single-player') !== 'single-player' && reads(record, 'profile', 'text in quotation marks', found)) {
    found.failed.push(`profile is ${quoted(profile)}, but a round of this game has "single-player"`);
  }
  if (isSaid(record.beacon)) found.unsupported.push('the beacon is unsupported: whether the round follows from it is not checked here');
  if (isSaid(record.signer) || isSaid(record.signature)) await checkSignature(record, found);

  const stream = await streamOf(record, found);
  const size = parameterOf(record, found);
  if (!stream || !size) return undefined;
  const drawn = await (game === 'plinko' ? drawPath : drawMines)(stream, size);
  compare('cursor', record.cursor, stream.digests.length - 1, found);
  compare('result', record.result, game === 'plinko' ? { path: drawn, bucket: sum(drawn) } : drawn, found);
  return drawn;
}

/** @type {(record: Fields, found: Reasons) => Promise<Stream | undefined>} */
async function streamOf(record, found) {
  const { serverSeed, clientSeed, nonce, commitment } = record;
  if (!isSaid(serverSeed)) {
    found.unsupported.push('the server seed is not yet revealed: verify again once the operator has rotated it');
    return undefined;
  }
  const hasServer = reads(record, 'serverSeed', '64 lowercase hex characters', found);
  const promised = await sha256(textOf(serverSeed));
  if (reads(record, 'commitment', '64 hex characters', found) && hasServer && textOf(commitment).toLowerCase() !== promised) {
    found.failed.push(`the commitment is not the SHA-256 of the server seed, which is ${promised}`);
  }
  const hasClient = reads(record, 'clientSeed', 'text in quotation marks', found);
  const hasNonce = reads(record, 'nonce', 'a number', found);
  if (!hasServer || !hasClient || !hasNonce) return undefined;

  const before = found.failed.length;
  if (!/^[^:]{1,64}$/.test(textOf(clientSeed))) found.failed.push('clientSeed must be 1 to 64 characters (UTF-16 units), with no colon');
  if (!Number.isSafeInteger(nonce) || Number(nonce) < 0) found.failed.push(`nonce must be a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`);
  return found.failed.length > before ? undefined : new Stream(textOf(serverSeed), `${clientSeed}:${nonce}`);
}

/** @type {(record: Fields, found: Reasons) => number} 0 if there is none to go by. */
function parameterOf(record, found) {
  if (!reads(record, 'game', 'text in quotation marks', found)) return 0;
  const parameter = parameters.get(textOf(record.game));
  if (!parameter) {
    found.unsupported.push(`the game ${quoted(record.game)} is unsupported: only plinko and mines are checked here`);
    return 0;
  }
  const { name, low, high, usual } = parameter;
  const params = /** @type {Fields} */ (record.params ?? {});
  if (!reads({ params }, 'params', 'an object', found)) return 0;
  if (Object.keys(without(params, name)).length) {
    found.failed.push(`params is ${quoted(params)}, but ${record.game} takes only ${name}`);
    return 0;
  }
  const value = params[name] ?? usual;
  if (Number.isInteger(value) && Number(value) >= low && Number(value) <= high) return Number(value);
  if (reads(params, name, 'a number', found)) found.failed.push(`${name} must be a whole number from ${low} to ${high}, not ${quoted(value)}`);
  return 0;
}

/** @param {Json | undefined} value */
const kindOf = (value) => Object.prototype.toString.call(value);

/** @type {(path: string, claimed: Json | undefined, computed: Json | undefined, found: Reasons) => void} */
function compare(path, claimed, computed, found) {
  if (kindOf(claimed) !== kindOf(computed)) {
    found.unreadable.push(`${path} is ${quoted(claimed)}, and must have the form of ${quoted(computed)}`);
  } else if (Array.isArray(claimed) && Array.isArray(computed) && claimed.length === computed.length) {
    for (const [i, item] of computed.entries()) compare(`${path}[${i}]`, claimed[i], item, found);
  } else if (isObject(claimed) && isObject(computed)) {
    for (const name of Object.keys(computed)) compare(`${path}.${name}`, claimed[name], computed[name], found);
    if (Object.keys(without(claimed, ...Object.keys(computed))).length) found.failed.push(`${path} has fields that the game does not give`);
  } else if (claimed !== computed) {
    found.failed.push(`${path} is ${quoted(claimed)}, but the seeds give ${quoted(computed)}`);
  }
}

/** @type {(record: Fields, found: Reasons) => Promise<void>} It covers every field but itself and the signer. */
async function checkSignature(record, found) {
  if (!reads(record, 'signer', '64 hex characters', found) || !reads(record, 'signature', '128 hex characters', found)) return;
  const key = await publicKey(textOf(record.signer)).catch(() => undefined); // some browsers refuse what is no key
  const isGood = key && (await isSigned(key, textOf(record.signature), canonical(without(record, 'signer', 'signature'))));
  if (!isGood) found.failed.push("the signature is not the signer's for this record");
}
