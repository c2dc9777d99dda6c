// Follows every way in which each step closes, and notes all proof of cheating on the way.

/** @import { Entry, Problem, State } from './types.js' */
import { close, duty, except, foul, headAfter, signers, signing, sum } from './state.js';

/** @typedef {Problem & {seat: number, provedIn: number, soundTo: State}} Accusation */

/**
 * @typedef {object} Tree
 * @property {Map<State, State[]>} branches what each state leads to, by step, the usual way first
 * @property {Map<number, State>} latest where each seat signed last
 * @property {Accusation[]} accusations
 */

/** Several cheats could otherwise make an audit try combinations for ever. */
const maxSpareCombinations = 256;

/** @param {Entry} e A bit for each seat that it drops, so 0 for the usual way. */
const wayOf = (e) => sum((e.seats ?? []).map((seat) => 2 ** seat));
/** @type {(a: Entry, b: Entry) => boolean} */
const isSameSlot = (a, b) => a.seat === b.seat && wayOf(a) === wayOf(b);

/** @type {(a: State, b: State) => State} The last state on the way to both. */
export function parting(a, b) {
  while (a !== b) [a, b] = a.step > b.step ? [a.before ?? a, b] : [a, b.before ?? a];
  return a;
}

/**
 * @param {State} root
 * @param {Entry[]} entries by step, seat and line
 * @returns {Promise<Tree>}
 */
export async function grow(root, entries) {
  /** @type {Tree} */
  const tree = { branches: new Map([[root, []]]), latest: new Map(), accusations: [] };
  /** @type {Map<string, Entry[]>} */
  const byPrev = new Map(entries.map((e) => [e.prev, []]));
  for (const e of entries) byPrev.get(e.prev)?.push(e);

  for (const [s, after] of tree.branches) { // the map grows as it is walked
    const signed = (byPrev.get(s.head) ?? []).filter((e) => e.step === s.step && signing(s).includes(e.seat));
    const { sound, firsts, twins } = await judge(tree, s, signed);
    for (const way of [...new Set(firsts.map(wayOf))].sort((a, b) => a - b)) {
      const closers = firsts.filter((e) => wayOf(e) === way);
      if (except(way ? except(signing(s), closers[0].seats) : duty(s).seats, signers(closers)).length) continue;
      after.push(await close(s, closers));
      for (const others of twins.length ? otherClosers(closers, sound, twins) : []) {
        const head = await headAfter(others);
        if (byPrev.has(head) && !after.some((next) => next.head === head)) after.push(await close(s, others));
      }
    }
    for (const next of after) tree.branches.set(next, []);
  }
  return tree;
}

/**
 * Sorts what was signed in one state. Of the sound entries, a seat's first for a way counts, and
 * any other is a twin.
 * @param {Tree} tree
 * @param {State} s
 * @param {Entry[]} signed
 */
async function judge({ latest, accusations }, s, signed) {
  /** @type {Entry[]} */
  const sound = [];
  /** @type {Entry[]} */
  const firsts = [];
  /** @type {Map<string, Entry>} */
  const twins = new Map();
  for (const e of signed) {
    /** @type {(reason: string, soundTo?: State) => number} */
    const accuse = (reason, soundTo = s) => accusations.push({ reason, seat: e.seat, line: e.line, step: soundTo.step, provedIn: s.step, soundTo });

    const broken = await foul(s, e);
    if (broken) {
      accuse(`signed a ${e.type} that breaks the rules: ${broken}`);
    } else {
      const first = firsts.find((other) => isSameSlot(other, e));
      sound.push(e);
      if (!first) {
        firsts.push(e);
      } else if (first.id !== e.id) {
        twins.set(e.id, e);
        accuse('signed two different things for one moment, which is how one tells each player another story');
      }
    }

    const last = latest.get(e.seat) ?? s;
    if (parting(last, s) !== last) {
      accuse('signed on two branches of the match after they had parted, which is how one goes back to play for another ending', parting(last, s));
    }
    latest.set(e.seat, s);
  }
  return { sound, firsts, twins: [...twins.values()].sort((a, b) => (a.id < b.id ? -1 : 1)) };
}

/**
 * The others may have closed a step with any twin in place of the first entry. This gives the sets
 * that stand together as in a finished file, and then a bounded number of combinations.
 * @param {Entry[]} closers
 * @param {Entry[]} sound
 * @param {Entry[]} twins
 */
function* otherClosers(closers, [...sound], twins) {
  sound.sort((a, b) => a.line - b.line);
  for (let at = 0; at + closers.length <= sound.length; at++) {
    if (closers.every((e, i) => isSameSlot(e, sound[at + i]))) yield sound.slice(at, at + closers.length);
  }
  const choices = closers.map((e) => [e, ...twins.filter((twin) => isSameSlot(e, twin))]);
  const count = Math.min(choices.reduce((product, { length }) => product * length, 1), twins.length + maxSpareCombinations);
  for (let number = 0; number < count; number++) {
    let digits = number;
    yield choices.map((entries) => {
      const picked = entries[digits % entries.length];
      digits = Math.floor(digits / entries.length);
      return picked;
    });
  }
}
