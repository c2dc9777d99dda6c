// Could anyone have cheated? In a player's words.

/** @import { Child } from '../page/dom.js' */
/** @import { Report } from '../verifier/check.js' */
/** @import { Problem, State } from '../verifier/types.js' */
/** @import { Tone } from './phrases.js' */
import { h } from '../page/dom.js';
import { anotherMatch } from '../verifier/audit.js';
import { machineOf } from '../verifier/outcome.js';
import { chainTo, duty } from '../verifier/state.js';
import { caveats, isOnOneMachine, keeperWords, wayWords } from './caveats.js';
import { banner, capital, counted, nameOf, names, whenOf } from './phrases.js';

/** @typedef {[tone: Tone, heading: Child | Child[], ...explanation: Child[][]]} Answer */

/** @type {(report: Report, shown?: State) => Element} */
export function verdictView(report, shown) {
  const { status, problem, outcome, end, open, place, notes } = report;
  if (problem?.reason.endsWith(anotherMatch)) {
    return banner('faint', 'These are different matches', h('p', {}, 'Only copies of one match can be read together. Give them one at a time.'));
  }
  const [tone, heading, ...explanation] = answerOf(report);
  const ways = end && open ? wayWords(end, open, status === 'disputed') : [];
  const view = banner(tone, heading,
    explanation.map((words) => h('p', {}, words)),
    problem && outcome?.kind === 'sealed' && h('p', {}, 'The result that the players signed at the end still stands.'),
    place && h('details', {}, h('summary', {}, `See line ${place.number} of ${place.file}`), h('pre', {}, place.text)),
    [...(shown ? caveats(shown) : []), ...ways, ...notes].map((note) => h('p.note', {}, note)));
  if (shown) view.prepend(h('p.question', {}, 'Could anyone have cheated?'));
  if (shown && !problem) view.append(h('a.small.on-screen', { href: '#others' }, 'Still in doubt?'));
  return view;
}

/** @type {(report: Report) => Answer} */
function answerOf({ status, problem, end, owing }) {
  const reason = problem ? problemWords(problem, end) : [];
  if (status === 'unreadable') return ['faint', 'This cannot be read', [`${problem?.reason}.`]];
  if (status === 'unsupported') return ['faint', 'This needs a newer page', reason, ['The match may well be fair. A newer version of yahtzee may read it.']];
  if (status === 'damaged' || !end) {
    return ['bad', 'This file is damaged', reason, ['It was changed or has lost a part. That blames nobody: ask another player for their copy.']];
  }
  if (status === 'disputed') return ['bad', 'This match went two ways', ['Both ways follow the rules, and the file cannot say which came first.']];
  if (problem?.seat !== undefined) {
    const { seat } = problem;
    return ['bad', ['Yes: ', nameOf(end, seat), machineOf(end, seat) === seat ? ' cheated' : '’s seat cheated'],
      reason, ['Only that player’s key could have signed this, so the file is proof. ', ...keeperWords(end, seat)]];
  }
  const answer = fairnessOf(end);
  if (status === 'unfinished') answer.push(owedWords(end, owing ?? []));
  return answer;
}

/** @type {(end: State) => Answer} Of a match in which every rule was kept. */
function fairnessOf(end) {
  const rolls = chainTo(end).filter((s) => s.rolled);
  const alone = rolls.filter(isOnOneMachine);
  const checked = `Your browser has just checked ${counted(rolls.length, 'roll')} and every score.`;
  const [start] = chainTo(end);
  if (start.witness.length && alone.every((s) => s.witness.length)) {
    return [alone.length ? 'faint' : 'good', 'Not unless the witness helped', [nameOf(end, start.witness[0]),
      ` and the player on turn made the rolls together. A player who controlled that machine could have chosen their own, and no file can show that. ${checked}`]];
  }
  if (isOnOneMachine(start)) {
    return ['faint', 'Possibly: no second machine took part', [`${checked} But it was all played on one machine, whose owner could have chosen the rolls.`]];
  }
  if (alone.length) {
    return ['faint', 'Possibly: one side finished alone', [`${checked} But one machine made the last ${counted(alone.length, 'roll')} by itself, and could have chosen them.`]];
  }
  return ['good', end.phase === 'sealed' ? 'No: the rolls were fair' : 'Not so far',
    [`Each roll was mixed from secrets on more than one machine, so no player could choose it. ${checked}`]];
}

/** @type {(s: State, owing: number[]) => Child[]} */
function owedWords(s, owing) {
  if (s.phase === 'seal') {
    return ['Every round has been played. It is waiting for ', ...names(s, owing), ' to sign the final totals, which their game does by itself once it is running.'];
  }
  const isMove = s.phase === 'play' && duty(s).seats.includes(s.turn);
  return ['It is waiting for ', ...names(s, owing), s.phase === 'accept' ? ' to accept the match.' : isMove ? ' to move.' : ' to do their part in a roll.'];
}

/** @type {(problem: Problem, s?: State) => Child[]} A cheat's is in the step that s leaves open. */
export const problemWords = ({ seat, reason }, s) =>
  (s && seat !== undefined ? [`${capital(whenOf(s))}, `, nameOf(s, seat), ` ${reason}.`] : [`${capital(reason)}.`]);
