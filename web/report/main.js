// Checks the page's own match, and then whatever is dropped or pasted on it.

/** @import { Child } from '../page/dom.js' */
/** @import { Report } from '../verifier/check.js' */
/** @import { State } from '../verifier/types.js' */
/** @import { Analysis } from './charts.js' */
import { logo } from '../page/dice.js';
import { byId, h, listen } from '../page/dom.js';
import { check } from '../verifier/check.js';
import { publicKey } from '../verifier/crypto.js';
import { cardsView, playersView } from './cards.js';
import { analysisView, totalsView } from './charts.js';
import { titleOf } from './phrases.js';
import { replayOf } from './replay.js';
import { recordsView } from './rounds.js';
import { outcomeWords, problemWords, verdictView } from './verdict.js';

const ownChain = byId('chain').textContent;
const ownFile = new File([ownChain], 'this page’s match');
const mergeBox = /** @type {HTMLInputElement} */ (byId('merge'));

/** @type {File[]} */
let filesShown = [];

/** @param {State} s */
function subjectOf({ opening: { game, options, created, id } }) {
  const rules = Object.entries(options).filter(([name]) => name !== 'payouts').map(([name, value]) => `${value === 'none' ? 'no' : value} ${name}`);
  const date = new Date(created);
  return [titleOf(game), ...rules, date.getTime() && date.toLocaleDateString('en-GB', { dateStyle: 'long' }), `match ${id.slice(0, 8)}`].filter(Boolean).join(' · ');
}

/** @type {(report: Report, analysis: Analysis | null) => Promise<Child[]>} */
async function matchView(report, analysis) {
  const { outcome, problem, status } = report;
  const end = outcome?.winners.length ? outcome.end : report.end;
  if (!end) return [verdictView(report)];
  const last = problem && end.phase !== 'sealed' ? problemWords(problem, end) : outcome ? outcomeWords(outcome) : ['The match has got no further.'];
  const replay = replayOf(end, last, status !== 'finished');
  return [
    h('p.faint', {}, subjectOf(end)),
    verdictView(report, end),
    h('div.columns', {}, cardsView(end, replay.show), h('div.stack', {}, replay.view, totalsView(end))),
    analysis?.head === end.head && analysisView(end, analysis),
    await playersView(end),
  ];
}

/** @param {File[]} files */
async function show(files) {
  filesShown = files;
  delete document.documentElement.dataset.verdict;
  byId('progress').textContent = 'Checking…';
  const found = await check(files);
  const analysis = files[0] === ownFile ? JSON.parse(byId('analysis').textContent) : null;
  const parts = 'rounds' in found ? recordsView(found) : await matchView(found, analysis);
  if (files !== filesShown) return; // others have been dropped since
  byId('view').replaceChildren(...h('div', {}, parts).childNodes);
  byId('progress').textContent = '';
  byId('own').hidden = !files.includes(ownFile);
  byId('merging').hidden = !('end' in found);
  mergeBox.checked &&= 'end' in found;
  document.title = `${byId('view').querySelector('h1 > :last-child')?.textContent} · Crypto Yahtzee`;
  document.documentElement.dataset.verdict = found.status;
}

/** @param {File[]} files */
const showOrSay = (files) => show(files).catch((error) => {
  byId('view').replaceChildren();
  byId('progress').textContent = `Not checked, since this page failed: ${error}. Use “yahtzee audit” instead.`;
});

/** @type {(files: Iterable<File>, text?: string) => void} */
function take(files, text = '') {
  const given = [...files];
  if (!given.length && text.trim()) given.push(new File([text], 'the pasted text'));
  if (!given.length) return;
  scrollTo(0, 0);
  showOrSay([...(mergeBox.checked ? filesShown : []), ...given]);
}

/** @param {DataTransfer | null} data Text without an object in it was surely not meant, and leaves the page as it is. */
function takeFrom(data) {
  const text = data?.getData('text') ?? '';
  const isMeant = Boolean(data?.files.length) || text.includes('{');
  if (isMeant) take(data?.files ?? [], text);
  return isMeant;
}

function takeFiles() {
  const chooser = /** @type {HTMLInputElement} */ (byId('chooser'));
  const pasted = /** @type {HTMLTextAreaElement} */ (byId('pasted'));
  chooser.addEventListener('change', () => {
    take(chooser.files ?? []);
    chooser.value = ''; // so that the same file can be chosen again
  });
  byId('check').addEventListener('click', () => take([], pasted.value));
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    event.preventDefault();
    takeFrom(event.dataTransfer);
  });
  document.addEventListener('paste', (event) => {
    if (takeFrom(event.clipboardData)) event.preventDefault();
  });
  byId('others').hidden = false;
}

async function start() {
  byId('logo').replaceChildren(logo());
  try {
    await publicKey(`58${'66'.repeat(31)}`); // the curve's base point, which any Ed25519 takes
  } catch {
    byId('progress').textContent = 'This browser offers no Ed25519 signatures here. Save the page and open the file in an up-to-date browser, or use “yahtzee audit”.';
    return;
  }
  listen('click', 'input');
  takeFiles();
  if (ownChain) await showOrSay([ownFile]);
  else if (byId('view').dataset.claim) document.documentElement.dataset.verdict = 'unreadable'; // there was nothing to put in
}

// For a console: (await verifier.check([new File([text], 'name')])).status
Object.assign(globalThis, { verifier: { check } });
start();
