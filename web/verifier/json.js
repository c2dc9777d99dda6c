// JSON.parse lets a second field overwrite the first, and cannot tell 1.0 from 1. Both
// would let one file mean two things, so objects are read again here.

/** @import { Fields, Json } from './types.js' */

/**
 * Gives nothing for what is not an object of well-formed text with each field once. A number that
 * is not a plain integer comes back boxed, and so is of no type that an entry takes.
 * @param {string} text
 * @returns {Fields | undefined}
 */
export function parseObject(text) {
  try {
    if (!isObject(JSON.parse(text))) return undefined;
    const tokens = text.match(/"(?:[^"\\]|\\.)*"|[{}[\]]|[^\s,:{}[\]"]+/g) ?? [];
    return /** @type {Fields} */ (takeValue(tokens.reverse()));
  } catch {
    return undefined; // the caller says that the line is no entry
  }
}

/** @type {(tokens: string[]) => Json} They are of valid JSON, with the next one last. */
function takeValue(tokens) {
  const token = tokens.pop() ?? '';
  if (token !== '{' && token !== '[') {
    const plain = JSON.parse(token);
    if (typeof plain === 'string' && /\p{Cs}/u.test(plain)) throw new SyntaxError('half a character');
    return typeof plain === 'number' && !(/^\d+$/.test(token) && plain < 2 ** 31) ? Object(plain) : plain;
  }
  const items = [];
  while (tokens.at(-1) !== '}' && tokens.at(-1) !== ']') items.push(token === '{' ? [takeValue(tokens), takeValue(tokens)] : takeValue(tokens));
  tokens.pop();
  if (token === '[') return items;
  const fields = Object.fromEntries(/** @type {[string, Json][]} */ (items));
  if (Object.keys(fields).length < items.length) throw new SyntaxError('a field twice');
  return fields;
}

/**
 * @param {Json | undefined} value
 * @returns {value is Fields}
 */
export const isObject = (value) => Object.prototype.toString.call(value) === '[object Object]';

/**
 * The one spelling that is signed, by RFC 8785.
 * @param {Json | undefined} value
 * @returns {string}
 */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
}

/** @type {(fields: Fields, ...names: string[]) => Fields} */
export const without = (fields, ...names) => Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));

/**
 * Somebody else's value, cut short and without invisible characters, for a message.
 * @param {Json | undefined} value
 */
export const quoted = (value) => (value === undefined ? 'missing' : canonical(value).slice(0, 80).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, '\ufffd'));
