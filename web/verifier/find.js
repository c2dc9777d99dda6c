// Finds a chain's entries, or GFS records, by one rule: an object counts if it is valid JSON
// and has a field of its kind, whatever is around it.

/** @import { Line } from './types.js' */
import { utf8 } from './crypto.js';
import { Unreadable } from './files.js';

const maxLineBytes = 16 << 10;
const maxObjects = 200_000;
const maxDepth = 16;

/** @typedef {{names: string[], remains: RegExp}} Kind The remains are what is left of one that is no longer JSON. */
/** @typedef {{pieces: (Line & {flaw?: string})[], notes: string[], skipped: boolean, cutOff: boolean}} Found */

/** @type {Kind} */
export const entries = { names: ['sig', 'prev'], remains: /\b(sig|prev)(\W{0,3}:\W{0,3}["'“”‘’]|&quot;:)|\{"(box|commitment|keep|mine|next)":/ };
/** @type {Kind} */
export const records = { names: ['spec', 'serverSeed', 'clientSeed'], remains: /\b(spec|serverSeed|clientSeed)(\W{0,3}:\W{0,3}["'“”‘’]|&quot;:)/ };

/** @type {(text: string, character: string) => number} */
const count = (text, character) => text.length - text.replaceAll(character, '').length;

/** @type {(text: string, kind: Kind) => Found} */
export function find(text, kind) {
  if (count(text, '{') > maxObjects) throw new Unreadable(`it has more than the limit of ${maxObjects} objects`);
  /** @type {Found} */
  const found = { pieces: [], notes: [], skipped: false, cutOff: false };
  let [line, from] = [1, 0];

  /** @param {string} stretch of text that holds no whole object of the kind */
  function pass(stretch, isLast = false) {
    const first = line;
    line += count(stretch, '\n');
    const [word, mark] = [stretch.search(/[\p{L}\p{N}]/u), stretch.search(kind.remains)];
    if (word < 0 || (mark < 0 && found.skipped)) return;
    if (mark < 0) {
      found.notes.push(`Other text, such as on line ${first + count(stretch.slice(0, word), '\n')}, was skipped.`);
      found.skipped = true;
      return;
    }
    const rest = stretch.slice(stretch.lastIndexOf('\n', mark) + 1);
    const piece = { number: line - count(rest, '\n'), text: rest.split('\n', 1)[0], flaw: flawOf(stretch, mark) };
    if (utf8(piece.text).length > maxLineBytes) throw new Unreadable(`what begins on line ${piece.number} is longer than the limit of ${maxLineBytes >> 10} KiB`);
    found.cutOff = isLast && !rest.includes('}') && !rest.endsWith('\n');
    if (found.cutOff) found.notes.push(`The last line (${line}) is cut off, as after a crash, and was left out.`);
    else found.pieces.push(piece);
  }

  for (let at = text.indexOf('{'); at >= 0; at = text.indexOf('{', Math.max(at + 1, from))) {
    const object = objectAt(text.slice(at, at + maxLineBytes), kind);
    if (!object) continue;
    pass(text.slice(from, at));
    found.pieces.push({ number: line, text: object });
    line += count(object, '\n');
    from = at + object.length;
  }
  pass(text.slice(from), true);

  const garbled = found.pieces.find((piece) => !piece.flaw && piece.text.includes('\ufffd'));
  if (garbled) found.notes.push(`What begins on line ${garbled.number} is not UTF-8. If the file was saved again as ANSI, use the original.`);
  return found;
}

/** @type {(text: string, kind: Kind) => string | undefined} The object that text starts with, if that is valid JSON and of the kind. */
function objectAt(text, { names }) {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|[{}[\]]|[\w\s,:.+-]+/gy)) {
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
    if (depth > maxDepth) return undefined;
    if (depth > 0) continue;
    const object = text.slice(0, index + 1);
    try {
      const fields = JSON.parse(object);
      return names.some((name) => name in fields) && utf8(object).length <= maxLineBytes ? object : undefined;
    } catch {
      return undefined; // if it was of the kind, its remains are found
    }
  }
  return undefined;
}

/**
 * What editors and messengers do to JSON, the most telling first. None is mended: a guess at
 * what was meant must not be what gets checked.
 * @type {[RegExp, string][]}
 */
const flaws = [
  [/&quot;:|=\r?\n/, 'it is still in the encoding of a mail or a web page'],
  [/\n>/, 'its lines begin with the > of a reply'],
  [/[“”‘’]\s*:|:\s*[“”‘’]/, 'its quotation marks are curly, and JSON needs straight ones (")'],
  [/\w'\s*:/, 'its quotation marks are single, and JSON needs double ones (")'],
  [/\w\\":/, 'it has a backslash before each quotation mark'],
  [/[\u00a0\u2007\u202f\u200b]/, 'it has non-breaking or invisible spaces, and JSON needs plain ones'],
  [/[{,]\s*\w+\s*:/, 'the names of its fields have no quotation marks'],
  [/,\s*[}\]]/, 'it has a comma before a closing bracket'],
  [/^([^"\n]|"[^"\n]*")*"[^"\n]*\n[^"\n{]*"/m, 'a line break has got into the middle of it'],
];

/** @type {(text: string, mark: number) => string} */
function flawOf(text, mark) {
  const reach = 2000;
  const remains = text.slice(Math.max(text.lastIndexOf('{', mark), mark - reach, 0), mark + reach);
  const known = flaws.find(([sign]) => sign.test(remains));
  if (known) return known[1];
  return count(text, '{') > count(text, '}') ? 'its closing brace (}) is missing' : 'it is not valid JSON';
}
