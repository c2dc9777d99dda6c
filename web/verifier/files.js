// A file's text, however it was saved, and the chain in it if it is a match's page.

const maxFileBytes = 16 << 20;

/** Why a file cannot be read at all. */
export class Unreadable extends Error {}

const binaryStarts = {
  'a picture': ['\x89PNG', '\xff\xd8\xff', 'GIF87a', 'GIF89a'],
  'a PDF document': ['%PDF-'],
  'a browser’s archive of a page (use the page as it was sent)': ['From: <Saved by', 'bplist00'],
  'a compressed archive or an office document (unpack it first)': ['PK\x03\x04', '\x1f\x8b\x08', 'Rar!\x1a\x07'],
};

/** @type {(file: Blob) => Promise<{text: string, page?: string}>} Of a page, the text is that of its chain. One that was cut short is not kept. */
export async function readFile(file) {
  if (file.size > maxFileBytes) throw new Unreadable(`it is larger than the limit of ${maxFileBytes >> 20} MiB`);
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) throw new Unreadable('it is a folder, or cannot be opened');
  const bytes = new Uint8Array(buffer);
  const start = String.fromCharCode(...bytes.slice(0, 16));
  for (const [kind, starts] of Object.entries(binaryStarts)) {
    if (starts.some((known) => start.startsWith(known))) throw new Unreadable(`it is ${kind}, and not text`);
  }
  const text = decode(bytes);
  if (!text.trim()) throw new Unreadable('it is empty');
  const [, held, closing] = /<pre id=(?:"chain")>([^<]*)(<)?/.exec(text) ?? []; // the first brackets keep this line from being found itself
  if (held === undefined) return { text };
  if (!held.trim()) throw new Unreadable('it is a page with no match in it, so nothing that it shows can be checked');
  return { text: inert(`<p>${held}`).textContent ?? '', page: closing && text };
}

/** @param {string} html Nothing in it is run or fetched. */
export const inert = (html) => new DOMParser().parseFromString(html, 'text/html').body;

/** @param {Uint8Array} bytes */
function decode(bytes) {
  const marked = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.slice(0, 2).join()];
  return new TextDecoder(marked).decode(bytes);
}
