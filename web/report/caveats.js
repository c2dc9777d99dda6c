// What a sound file does not prove.

/** @import { Child } from '../page/dom.js' */
/** @import { State } from '../verifier/types.js' */
import { machineOf } from '../verifier/outcome.js';
import { chainTo } from '../verifier/state.js';
import { counted, momentOf, nameOf, names } from './phrases.js';

/** @type {(s: State) => Child[]} */
export const dropWords = (s) => [...names(s, s.seated), ' went on without ', ...names(s, s.closers[0].seats)];

/** @type {(s: State) => boolean} Whether all who are seated are on one machine. */
export const isUnwitnessed = (s) => new Set(s.seated.map((seat) => machineOf(s, seat))).size === 1;

/** @type {(s: State, seat: number) => Child[]} Nothing for one who plays on their own machine. */
export const keeperWords = (s, seat) => (machineOf(s, seat) === seat ? [] : [nameOf(s, machineOf(s, seat)), '’s machine holds ', nameOf(s, seat), '’s key.']);

/** @type {(end: State) => Child[][]} */
export function caveats(end) {
  const chain = chainTo(end);
  const alone = chain.filter((s) => s.rolled && isUnwitnessed(s)).length;
  return [
    ...chain.flatMap((s) => (s.before && s.closers[0].type === 'drop'
      ? [[`In ${momentOf(s.before)}, `, ...dropWords(s), '. A file cannot show whether they were really absent.']] : [])),
    ...(alone ? [[`One machine made ${counted(alone, 'roll')} by itself, and could have chosen the results.`]] : []),
  ];
}
