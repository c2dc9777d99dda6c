// Finds the JSON objects in a file, however it was saved. Whatever else lies among them is
// handed on as a line, for the audit to refuse.

/** @import { Line } from './types.js' */
import { utf8 } from './crypto.js';

export const maxFileBytes = 16 << 20;
const maxLineBytes = 16 << 10;
const maxLines = 200_000;
const maxDepth = 16;

/** Why a file cannot be read at all. */
export class Unreadable extends Error {}

/** @typedef {{lines: Line[], notes: string[], cutOff: boolean}} Content */

const binaryStarts = {
  'a picture': ['\x89PNG', '\xff\xd8\xff', 'GIF87a', 'GIF89a'],
  'a PDF document': ['%PDF-'],
  'a browser’s archive of a page (use the page as it was sent)': ['From: <Saved by', 'bplist00'],
  'a compressed archive or an office document (unpack it first)': ['PK\x03\x04', '\x1f\x8b\x08', 'Rar!\x1a\x07'],
};

/** @type {(file: Blob) => Promise<Content>} */
export async function readFile(file) {
  if (file.size > maxFileBytes) throw new Unreadable(`it is larger than the limit of ${maxFileBytes >> 20} MiB`);
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) throw new Unreadable('it is a folder, or cannot be opened');
  const bytes = new Uint8Array(buffer);
  const start = String.fromCharCode(...bytes.slice(0, 16));
  for (const [kind, starts] of Object.entries(binaryStarts)) {
    if (starts.some((known) => start.startsWith(known))) throw new Unreadable(`it is ${kind}, and not text`);
  }
  const content = scan(withoutPage(decode(bytes)));
  if (!content.lines.length && !content.notes.length) throw new Unreadable('it is empty');
  return content;
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  const zeros = Array.from(bytes.slice(0, 4), (byte) => (byte ? 'x' : '0')).join('');
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || zeros === 'x0x0') return new TextDecoder('utf-16le').decode(bytes);
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || zeros === '0x0x') return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Windows saves this as "ANSI". A wrong guess only fails a signature.
    const ansi = new TextDecoder('windows-1252').decode(bytes).split('\n');
    return new TextDecoder().decode(bytes).split('\n').map((line, i) => (line.includes('\ufffd') ? ansi[i] : line)).join('\n');
  }
}

/** @param {string} text Of a page like this one only the chain is read, and nothing is run. */
function withoutPage(text) {
  const chain = /^\s*</.test(text) ? /<pre id="chain">([^<]*)/.exec(text)?.[1] : undefined;
  if (chain === '') throw new Unreadable('it is a page with no match in it');
  return chain === undefined ? text : new DOMParser().parseFromString(`<p>${chain}`, 'text/html').body.textContent ?? '';
}

/** @type {(text: string) => Content} */
function scan(text) {
  /** @type {Content} */
  const content = { lines: [], notes: [], cutOff: false };
  let [at, number, inArray, afterFence] = [0, 1, false, false];
  while (at < text.length) {
    if (content.lines.length > maxLines) throw new Unreadable(`it has more than the limit of ${maxLines} lines`);
    const c = text[at];
    const togglesArray = inArray ? c === ']' : c === '[' && /^\s*[{\]]/.test(text.slice(at + 1, at + 513));
    if (togglesArray || /[\s\x85]/.test(c) || (inArray && c === ',')) {
      inArray = inArray !== togglesArray;
      number += Number(c === '\n');
      at++;
      continue;
    }

    const ahead = text.slice(at, at + maxLineBytes + 2);
    const end = c === '{' ? objectEnd(ahead, number) : ahead.search(/[\r\n]/);
    const piece = end < 0 ? ahead : ahead.slice(0, end);
    if (utf8(piece).length > maxLineBytes) throw new Unreadable(`what begins on line ${number} is longer than the limit of ${maxLineBytes >> 10} KiB`);
    afterFence ||= /^(```|~~~)/.test(piece);
    if (c !== '{' && !piece.includes('":') && (!content.lines.length || afterFence)) {
      content.notes[0] ??= `Text around the JSON, such as line ${number}, was skipped.`;
    } else if (end < 0) {
      content.notes.push(`The last line (${number}) is cut off, as after a crash, and was left out.`);
      content.cutOff = true;
    } else {
      content.lines.push({ number, text: piece });
      afterFence = false;
    }
    number += piece.split('\n').length - 1;
    at += piece.length;
  }
  return content;
}

/**
 * Where the object that text starts with ends, or −1. A broken one ends with its line, so that
 * it cannot swallow those after it.
 * @param {string} text
 * @param {number} line
 */
function objectEnd(text, line) {
  let [depth, inString, escaped] = [0, false, false];
  for (let at = 0; at < text.length; at++) {
    const c = text[at];
    if (c === '\n') depth = inString || '{`'.includes(text[at + 1] ?? '') ? 0 : depth;
    else if (inString) [inString, escaped] = [escaped || c !== '"', !escaped && c === '\\'];
    else if (c === '"') inString = true;
    else if (c === '{' || c === '[') depth++;
    else if (c === '}' || c === ']') depth--;
    if (depth > maxDepth) throw new Unreadable(`what begins on line ${line} is nested deeper than the limit of ${maxDepth}`);
    if (!depth) return at + 1;
  }
  return -1;
}
