// All that the page shows of a match.

/** @import { Report } from '../verifier/check.js' */
/** @import { Entry, State } from '../verifier/types.js' */
/** @import { Analysis } from './charts.js' */
import { h } from '../page/dom.js';
import { parseObject } from '../verifier/json.js';
import { promisedMines } from '../verifier/sidegames.js';
import { minefieldView } from './boards.js';
import { cardsView, playersView } from './cards.js';
import { analysisView, totalsView } from './charts.js';
import { titleOf } from './phrases.js';
import { replayOf } from './replay.js';
import { resultView, resultWords } from './result.js';
import { problemWords, verdictView } from './verdict.js';

/** @param {State} s */
function subjectOf({ opening: { game, options, created, id } }) {
  const rules = Object.entries(options)
    .filter(([name]) => name !== 'payouts')
    .map(([name, value]) => `${value === 'none' ? 'no' : value} ${name}`);
  const date = new Date(created);
  const day = date.getTime() && date.toLocaleDateString('en-GB', { dateStyle: 'medium' });
  return [titleOf(game), ...rules, day, `match\xa0${id.slice(0, 8)}`].filter(Boolean).join(' · ');
}

/** @type {(report: Report, s: State) => Promise<Element | undefined>} With its mines, if the dealer's own secret shows the lie. */
async function openBoardView({ status, place }, s) {
  if (!s.board) return undefined;
  const entry = status === 'cheated' && place && parseObject(place.text);
  const mines = entry && entry.type === 'reveal' ? await promisedMines(s, /** @type {Entry} */ (entry)) : undefined;
  const { picks, hit, awaits } = s.board;
  const known = mines ?? (hit ? picks.slice(-1) : []);
  return awaits === 'answer' ? minefieldView(known, picks.slice(0, -1), picks.at(-1)) : minefieldView(known, picks);
}

/** @type {(report: Report, exported: Analysis) => Promise<Element>} */
export async function matchView(report, exported) {
  const { outcome, problem, status } = report;
  const end = outcome?.winners.length ? outcome.end : report.end;
  if (!end) return h('div.stack', {}, verdictView(report));

  const analysis = exported.head === end.head ? exported : undefined;
  const lastWords = problem && end.phase !== 'sealed' ? problemWords(problem, report.end) : [...resultWords(report), '.'];
  const board = await openBoardView(report, end);
  const replay = replayOf(end, h('div.stack', {}, board, h('p.note', {}, lastWords)), status !== 'finished');
  const answers = [resultView(report, end, analysis?.decider), verdictView(report, end)];
  return h('div.stack', {},
    h('p.subject', {}, subjectOf(end)),
    h('div.columns.answers', {}, problem ? answers.reverse() : answers),
    h('div.columns', {}, cardsView(end, replay.show), h('div.stack', {}, replay.view, totalsView(end))),
    analysis?.players && analysisView(end, analysis),
    await playersView(end));
}
