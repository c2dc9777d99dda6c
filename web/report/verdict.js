// The verdict and the outcome, in plain words.

/** @import { Child } from '../page/dom.js' */
/** @import { Report } from '../verifier/check.js' */
/** @import { Outcome, Problem, State } from '../verifier/types.js' */
import { h } from '../page/dom.js';
import { machineOf } from '../verifier/outcome.js';
import { chainTo, isDone, totals } from '../verifier/state.js';
import { aside, banner, capital, counted, nameOf, names } from './phrases.js';

const verdicts = /** @type {const} */ ({
  finished: ['good', 'This match checks out', 'Every signature, roll and score is sound, and the result is sealed.'],
  unfinished: ['faint', 'Sound so far, and not finished', ''],
  cheated: ['bad', '', 'Only that player’s key could have signed this, so the file is proof.'],
  disputed: ['bad', 'This match went two ways', 'Both ways follow the rules, and the file cannot say which came first.'],
  damaged: ['bad', 'This file is damaged', 'It was changed or has lost a part. That blames nobody: ask another player for their copy.'],
  unsupported: ['faint', 'This needs a newer page', 'The match may well be sound. A newer version of yahtzee may read it.'],
  unreadable: ['faint', 'This cannot be read', 'A match’s file comes from “yahtzee history export”.'],
});

/** @type {(report: Report, shown?: State) => Element} */
export function verdictView({ status, problem, outcome, owing, end, place, notes, signatures }, shown) {
  const [tone, heading, meaning] = verdicts[status];
  const cheat = end && problem?.seat !== undefined && nameOf(end, problem.seat);
  const rolls = shown ? chainTo(shown).filter((s) => s.rolled).length : 0;
  const isClaim = status === 'finished' && (outcome?.kind === 'forfeit' || outcome?.unwitnessed);
  return banner(isClaim ? 'faint' : tone, cheat ? [cheat, ' cheated'] : isClaim ? 'Sound, but one side finished alone' : heading,
    outcome && h('p.outcome', {}, outcome.kind === 'sealed' && status !== 'finished' && 'The sealed result stands: ', outcomeWords(outcome)),
    problem && h('p', {}, status === 'unreadable' ? `${problem.reason}.` : problemWords(problem, end)),
    end && status === 'unfinished' ? h('p', {}, 'It is waiting for ', names(end, owing ?? []), '.') : h('p', {}, meaning),
    place && h('details', {}, h('summary', {}, `See line ${place.number} of ${place.file}`), h('pre', {}, place.text)),
    [...(shown ? caveats(shown) : []), ...notes].map((note) => h('p.note', {}, note)),
    signatures ? aside(`Your browser has just checked ${counted(signatures, 'signature')} and redone ${counted(rolls, 'roll')}, offline. Trust this page as far as you trust its sender.`) : null);
}

/** @type {(problem: Problem, s?: State) => Child[]} */
export const problemWords = ({ seat, step, reason }, s) => (s && seat !== undefined ? [`In step ${step}, `, nameOf(s, seat), ` ${reason}.`] : [`${capital(reason)}.`]);

/** @type {(outcome: Outcome) => Child[]} */
export function outcomeWords({ kind, winners, cheats, end, unwitnessed }) {
  const alone = unwitnessed > 0 && ` From step ${unwitnessed} on, no roll had a witness.`;
  const verb = end.opening.players.length === 1 ? 'finished with' : winners.length > 1 ? 'share the win with' : 'wins with';
  const win = [...names(end, winners), ` ${verb} ${totals(end)[winners[0]]}.`];
  if (kind === 'sealed') return [...win, alone];
  if (kind === 'forfeit') return [nameOf(end, machineOf(end, end.seated[0])), ' claims a forfeit.', alone];
  const out = [...names(end, cheats), cheats.length > 1 ? ' are' : ' is', ' disqualified, and '];
  if (!winners.length) return [...out, 'the match has no winner.'];
  if (alone) return [...out, ...names(end, winners), ' has only a claim to the win.', alone];
  return isDone(end, winners[0]) ? [...out, ...win] : [...out, ...names(end, winners), ' wins as the only one left.'];
}

/** @type {(s: State) => Child[]} */
export const dropWords = (s) => [...names(s, s.seated), ' went on without ', ...names(s, s.closers[0].seats)];

/** @type {(s: State) => boolean} Whether no other machine took part in the roll that led there. */
export const isUnwitnessed = (s) => new Set(s.seated.map((seat) => machineOf(s, seat))).size === 1;

/** @type {(end: State) => (Child | Child[])[]} What a sound file does not prove. */
function caveats(end) {
  const chain = chainTo(end);
  const alone = chain.filter((s) => s.rolled && isUnwitnessed(s)).length;
  return [
    ...chain.filter((s) => s.closers[0]?.type === 'drop').map((s) => [`In step ${s.step - 1}, `, ...dropWords(s), '. A file cannot show whether they were really absent.']),
    ...(alone ? [`One machine made ${counted(alone, 'roll')} by itself, and could have chosen the results.`] : []),
  ];
}
