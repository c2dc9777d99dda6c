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
  const marked = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.slice(0, 2).join()];
  return new TextDecoder(marked).decode(bytes);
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
  let [at, number, inArray, afterFence, skipped, garbled] = [0, 1, false, false, false, false];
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
      if (!skipped) content.notes.push(`Text around the JSON, such as line ${number}, was skipped.`);
      skipped = true;
    } else if (end < 0) {
      content.notes.push(`The last line (${number}) is cut off, as after a crash, and was left out.`);
      content.cutOff = true;
    } else {
      if (piece.includes('\ufffd') && !garbled) {
        garbled = true;
        content.notes.push(`What begins on line ${number} is not UTF-8. If the file was saved again as ANSI, use the original.`);
      }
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
