// What a sound file does not prove.

/** @import { Child } from '../page/dom.js' */
/** @import { Entry, State } from '../verifier/types.js' */
import { machineOf } from '../verifier/outcome.js';
import { chainTo, everyone, signers } from '../verifier/state.js';
import { capital, isComputer, nameOf, names, whenOf } from './phrases.js';

/** @type {(s: State) => Child[]} */
export const dropWords = (s) => [...names(s, signers(s.closers)), ' went on without ', ...names(s, s.closers[0].seats)];

/** @type {(s: State) => boolean} Whether all players who are seated are on one machine. */
export const isOnOneMachine = (s) => new Set(s.seated.map((seat) => machineOf(s, seat))).size === 1;

/** @type {(s: State, seat: number) => Child[]} Nothing for one who plays on their own machine. */
export const keeperWords = (s, seat) =>
  (machineOf(s, seat) === seat ? [] : [nameOf(s, machineOf(s, seat)), '’s machine holds ', nameOf(s, seat), '’s key.']);

/** @type {(end: State) => Child[][]} */
export function caveats(end) {
  const drops = chainTo(end).flatMap((s) => (s.before && s.closers[0].type === 'drop'
    ? [[`${capital(whenOf(s.before))}, `, ...dropWords(s), '. A file cannot show whether they were really absent.']] : []));
  const computers = everyone(end).filter((seat) => isComputer(end, seat));
  return computers.length ? [[...names(end, computers), computers.length > 1 ? ' were computers.' : ' was a computer.'], ...drops] : drops;
}

/** @type {(s: State, open: Entry[], withUsual: boolean) => Child[][]} Who has signed for what in the open step. */
export const wayWords = (s, open, withUsual) => [...new Set(open.map((e) => String(e.seats)))].flatMap((way) => {
  const entries = open.filter((e) => String(e.seats) === way);
  const what = entries[0].seats ? ['go on without ', ...names(s, entries[0].seats)] : withUsual && ['play on as usual'];
  return what ? [[`${capital(whenOf(s))}, `, ...names(s, [...new Set(signers(entries))]), ' signed to ', ...what, '.']] : [];
});
