// What is said of some files: copies of one match, or records.

/** @import { Content } from './files.js' */
/** @import { Round } from './records.js' */
/** @import { Line, Verdict } from './types.js' */
import { audit } from './audit.js';
import { readFile, Unreadable } from './files.js';
import { parseObject } from './json.js';
import { verifyRecord } from './records.js';

/** Twice the copies that a full table leaves behind. */
const maxCopies = 16;

/** @typedef {Line & {file: string}} Place */
/** @typedef {Verdict & {notes: string[], place?: Place}} Report The place is that of the problem. */
/** @typedef {{status: Round['status'] | 'unreadable', notes: string[], rounds: (Round & Place)[]}} Records */

/** @type {(files: File[]) => Promise<Report | Records>} */
export async function check(files) {
  /** @type {(reason: string) => Report} */
  const unreadable = (reason) => ({ status: 'unreadable', problem: { reason }, notes: [] });
  if (files.length > maxCopies) return unreadable(`at most ${maxCopies} files can be read together`);

  /** @type {(Content & {name: string})[]} */
  const contents = [];
  for (const file of files) {
    try {
      contents.push({ ...(await readFile(file)), name: file.name });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return unreadable(`${file.name}: ${error.message}`);
    }
  }
  const places = contents.flatMap(({ lines, name }) => lines.map((line) => ({ ...line, file: name })));
  const notes = contents.flatMap(({ notes, name }) => notes.map((note) => `${name}: ${note}`));

  const noChains = contents.filter(({ lines }) => !lines.some(({ text }) => text.includes('"sig"') || parseObject(text)?.type === 'match'));
  if (!noChains.length) {
    const verdict = await audit(places.map(({ text }, i) => ({ text, number: i + 1 })));
    return { ...verdict, notes, place: places[(verdict.problem?.line ?? 0) - 1] };
  }
  const noRecords = noChains.find(({ lines }) => !lines.some(({ text }) => /"(spec|serverSeed|clientSeed)"/.test(text)));
  if (noRecords) return unreadable(`${noRecords.name}: it holds no entry of a match, and no GFS record`);
  if (noChains.length < contents.length) return unreadable('a match and GFS records cannot be read together: give one, and then the other');

  const rounds = [];
  for (const place of places) rounds.push({ ...place, ...(await verifyRecord(place.text)) });
  const found = [...rounds.map(({ status }) => status), ...contents.filter(({ cutOff }) => cutOff).map(() => 'unreadable')];
  const worst = /** @type {const} */ (['failed', 'unreadable', 'unsupported']).find((status) => found.includes(status));
  return { status: worst ?? 'verified', notes, rounds };
}
