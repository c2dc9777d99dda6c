// What is said of some files: copies of one match, or records.

/** @import { Found } from './find.js' */
/** @import { Round } from './records.js' */
/** @import { Line, Verdict } from './types.js' */
import { audit } from './audit.js';
import { readFile, Unreadable } from './files.js';
import { entries, find, records } from './find.js';
import { verifyRecord } from './records.js';

/** Twice the copies that a full table leaves behind. */
const maxCopies = 16;

/** @typedef {Line & {file: string, flaw?: string}} Place */
/** @typedef {Verdict & {notes: string[], lines?: string[], place?: Place, pages?: {file: File, html: string}[]}} Report The place is that of the problem. */
/** @typedef {{status: Round['status'], notes: string[], rounds: (Round & Place)[]}} Records */
/** @typedef {Found & {name: string, isChain: boolean, page?: string}} Content */

/** @type {(files: File[]) => Promise<Report | Records>} */
export async function check(files) {
  /** @type {(reason: string) => Report} */
  const unreadable = (reason) => ({ status: 'unreadable', problem: { reason }, notes: [] });
  if (files.length > maxCopies) return unreadable(`at most ${maxCopies} files can be read together`);

  /** @type {Content[]} */
  const contents = [];
  for (const file of files) {
    try {
      contents.push(await contentOf(file));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return unreadable(`${file.name}: ${error.message}`);
    }
  }
  const places = contents.flatMap(({ pieces, name }) => pieces.map((piece) => ({ ...piece, file: name })));
  const notes = contents.flatMap(({ notes, name }) => notes.map((note) => (files.length > 1 ? `${name}: ${note}` : note)));

  if (contents.every(({ isChain }) => isChain)) {
    const verdict = await audit(places.map(({ text }, i) => ({ text, number: i + 1 })));
    const pages = contents.flatMap(({ page }, i) => (page ? [{ file: files[i], html: page }] : []));
    return { ...verdict, notes, pages, lines: places.map(({ text }) => text), place: places[(verdict.problem?.line ?? 0) - 1] };
  }
  if (contents.some(({ isChain }) => isChain)) return unreadable('a match and GFS records cannot be read together: give one, and then the other');

  /** @type {Records['rounds']} */
  const rounds = [];
  for (const place of places) {
    rounds.push({ ...place, ...(place.flaw ? { status: 'unreadable', reasons: [place.flaw], record: {} } : await verifyRecord(place.text)) });
  }
  const found = [...rounds.map(({ status }) => status), ...contents.filter(({ cutOff }) => cutOff).map(() => 'unreadable')];
  const worst = /** @type {const} */ (['failed', 'unreadable', 'unsupported']).find((status) => found.includes(status));
  return { status: worst ?? 'verified', notes, rounds };
}

/** @type {(file: File) => Promise<Content>} */
async function contentOf(file) {
  const { text, page } = await readFile(file);
  const chain = find(text, entries);
  const whole = chain.pieces.filter(({ flaw }) => !flaw);
  const broken = chain.pieces.find(({ flaw }) => flaw);
  const cause = broken && `${broken.number} cannot be read: ${broken.flaw}`;
  // An opening alone among other things is a match's settings, as in a .table file.
  const telling = chain.skipped ? /"prev"\s*:/ : /"prev"\s*:|"type"\s*:\s*"match"/;
  if (whole.some(({ text }) => text.includes('"sig"') && telling.test(text))) {
    // What only looks like an entry, such as a quotation, does not spoil a chain that lacks nothing.
    const pieces = broken && !['damaged', 'unfinished'].includes((await audit(whole)).status) ? whole : chain.pieces;
    return { ...chain, pieces, notes: cause ? [...chain.notes, `Line ${cause}.`] : chain.notes, name: file.name, isChain: true, page };
  }

  const rounds = find(text, records);
  if (rounds.pieces.length || rounds.cutOff) return { ...rounds, name: file.name, isChain: false };
  if (cause) throw new Unreadable(`line ${cause}. Ask for the file itself, as an attachment`);
  throw new Unreadable('it holds no move of a match and no GFS record, so it is not a chain file');
}
