// The verdict and the outcome, in plain words.

/** @import { Child } from '../page/dom.js' */
/** @import { Report } from '../verifier/check.js' */
/** @import { Entry, Outcome, Problem, State } from '../verifier/types.js' */
import { h } from '../page/dom.js';
import { anotherMatch } from '../verifier/audit.js';
import { machineOf } from '../verifier/outcome.js';
import { chainTo, isDone, signers, totals } from '../verifier/state.js';
import { caveats, isUnwitnessed, keeperWords } from './caveats.js';
import { aside, banner, capital, counted, momentOf, nameOf, names } from './phrases.js';

const verdicts = /** @type {const} */ ({
  finished: ['good', 'This match checks out', 'Every signature, roll and score is sound, and the result is sealed.'],
  unfinished: ['faint', 'Sound so far, and not finished', 'It is waiting for '],
  cheated: ['bad', '', 'Only that player’s key could have signed this, so the file is proof.'],
  disputed: ['bad', 'This match went two ways', 'Both ways follow the rules, and the file cannot say which came first.'],
  damaged: ['bad', 'This file is damaged', 'It was changed or has lost a part. That blames nobody: ask another player for their copy.'],
  unsupported: ['faint', 'This needs a newer page', 'The match may well be sound. A newer version of yahtzee may read it.'],
  unreadable: ['faint', 'This cannot be read', 'A match’s file comes from “yahtzee history export”.'],
});

/** @type {(report: Report, shown?: State) => Element} */
export function verdictView(report, shown) {
  const { status, problem, outcome, end, owing, open, place, notes, signatures } = report;
  if (problem?.reason.endsWith(anotherMatch)) {
    return banner('faint', 'These are different matches', h('p', {}, 'Only copies of one match can be read together. Give them one at a time.'));
  }
  const rolls = shown ? chainTo(shown).filter((s) => s.rolled).length : 0;
  const [tone, heading] = headingOf(report);
  return banner(tone, heading,
    outcome && h('p.outcome', {}, outcome.kind === 'sealed' && status !== 'finished' && 'The sealed result stands: ', outcomeWords(outcome)),
    problem && h('p', {}, status === 'unreadable' ? `${problem.reason}.` : problemWords(problem, end)),
    h('p', {}, verdicts[status][2], end && (status === 'unfinished' ? [...names(end, owing ?? []), '.'] : status === 'cheated' && [' ', ...keeperWords(end, problem?.seat ?? 0)])),
    place && h('details', {}, h('summary', {}, `See line ${place.number} of ${place.file}`), h('pre', {}, place.text)),
    [...(shown ? caveats(shown) : []), ...(end && open ? wayWords(end, open, status === 'disputed') : []), ...notes].map((note) => h('p.note', {}, note)),
    signatures ? aside(`Your browser has just checked ${counted(signatures, 'signature')} and redone ${counted(rolls, 'roll')}, offline. Trust this page as far as you trust its sender.`) : null);
}

/** @type {(report: Report) => ['good' | 'bad' | 'faint', Child | Child[]]} */
function headingOf({ status, problem, outcome, end }) {
  if (end && problem?.seat !== undefined) {
    const keeper = machineOf(end, problem.seat);
    return ['bad', keeper === problem.seat ? [nameOf(end, keeper), ' cheated'] : [nameOf(end, problem.seat), '’s seat cheated']];
  }
  if (end && status === 'finished') {
    if (isUnwitnessed(chainTo(end)[0])) return ['faint', 'Sound, but played on one machine'];
    if (outcome?.kind === 'forfeit' || outcome?.unwitnessed) return ['faint', 'Sound, but one side finished alone'];
  }
  return [verdicts[status][0], verdicts[status][1]];
}

/** @type {(s: State, open: Entry[], withUsual: boolean) => Child[][]} Who has signed for what in the open step. */
const wayWords = (s, open, withUsual) => [...new Set(open.map((e) => String(e.seats)))].flatMap((way) => {
  const entries = open.filter((e) => String(e.seats) === way);
  const what = entries[0].seats ? ['go on without ', ...names(s, entries[0].seats)] : withUsual && ['play on as usual'];
  return what ? [[`In ${momentOf(s)}, `, ...names(s, [...new Set(signers(entries))]), ' signed to ', ...what, '.']] : [];
});

/** @type {(problem: Problem, s?: State) => Child[]} */
export function problemWords({ seat, step, reason }, s) {
  if (!s || seat === undefined) return [`${capital(reason)}.`];
  return [`In ${step === s.step ? momentOf(s) : `step ${step}`}, `, nameOf(s, seat), ` ${reason}.`];
}

/** @type {(outcome: Outcome) => Child[]} */
export function outcomeWords({ kind, winners, cheats, end, unwitnessed }) {
  const alone = unwitnessed > 0 && ` From step ${unwitnessed} on, no roll had a witness.`;
  const verb = end.opening.players.length === 1 ? 'finished with' : winners.length > 1 ? 'share the win with' : 'wins with';
  const win = [...names(end, winners), ` ${verb} ${totals(end)[winners[0]]}`];
  if (kind === 'sealed') return [...win, '.', alone];
  const dropped = [...end.opening.players.keys()].filter((seat) => !end.seated.includes(seat));
  if (kind === 'forfeit') return [...win, ' by forfeit, after going on without ', ...names(end, dropped), '.', alone];
  const out = [...names(end, cheats), cheats.length > 1 ? ' are' : ' is', ' disqualified'];
  if (!winners.length) return [...out, ', and the match has no winner.'];
  const first = isDone(end, winners[0]) ? win : [...names(end, winners), ' wins as the only one left'];
  return [...first, ', and ', ...out, '.', alone];
}
