// Checks the page's own match, and then whatever is dropped or pasted on it.

/** @import { Report } from '../verifier/check.js' */
import { byId, h, listen } from '../page/dom.js';
import { check } from '../verifier/check.js';
import { publicKey } from '../verifier/crypto.js';
import { withEarlierCopies } from './copies.js';
import { factsIn, factsOnPage } from './facts.js';
import { watchInputs } from './inputs.js';
import { matchView } from './match.js';
import { banner, capital } from './phrases.js';
import { recordsView } from './rounds.js';
import { verdictView } from './verdict.js';

const view = byId('view');
const ownChain = document.getElementById('chain')?.textContent.trim();
const ownFile = new File([ownChain ?? ''], 'this page’s match');
const ownFacts = factsIn(view);

/** @type {File[]} */
let filesShown = [];
/** @type {Element | undefined} The match on show, which a wrong file must not take away. */
let matchShown;

/** @param {string} text */
function sayProgress(text) {
  delete document.documentElement.dataset.verdict;
  byId('progress').textContent = text;
}

/** @type {(status: string, ...parts: Element[]) => void} */
function present(status, ...parts) {
  view.replaceChildren(...parts);
  byId('progress').textContent = '';
  document.title = `${view.querySelector('h1, h2 > :last-child')?.textContent} · Crypto Yahtzee`;
  document.documentElement.dataset.verdict = status;
}

/** @type {(report: Report, files: File[]) => Promise<[Report, ...Element[]]>} The match's view comes last. */
async function judged(report, files) {
  const analysis = JSON.parse(byId('analysis').textContent);
  const alone = await matchView(report, analysis);
  const claimed = files[0] === ownFile ? ownFacts : factsOnPage(report.page ?? '');
  const warnings = claimed && claimed !== factsIn(alone)
    ? [banner('bad', 'This page was edited', h('p', {}, 'The result that it showed is not the one that its match gives. Below is what the match gives.'))] : [];
  const together = await withEarlierCopies(report, files.map(({ name }) => name).join(' + '));
  return [together, ...warnings, together.notes.length ? await matchView(together, analysis) : alone];
}

/** @param {File[]} files */
async function show(files) {
  filesShown = files;
  sayProgress('Checking…');
  const found = await check(files);
  const [{ status }, ...parts] = 'rounds' in found ? [found, ...recordsView(found)] : await judged(found, files);
  if (files !== filesShown) return; // others have been dropped since
  if (matchShown && !('rounds' in found) && !found.end) {
    present(status, verdictView(found), h('p.faint', {}, 'Below is still the match from before.'), matchShown);
    return;
  }
  matchShown = 'end' in found ? parts.at(-1) : undefined;
  present(status, ...parts);
  document.getElementById('own')?.toggleAttribute('hidden', files[0] !== ownFile);
}

/** @param {File[]} files */
function showOrSay(files) {
  scrollTo(0, 0);
  show(files).catch((error) => {
    view.replaceChildren();
    sayProgress(`Not checked, since this page failed: ${error}. Use “yahtzee audit” instead.`);
  });
}

async function start() {
  try {
    await publicKey(`58${'66'.repeat(31)}`); // the curve's base point, which any Ed25519 takes
  } catch {
    const where = isSecureContext ? 'this browser is too old to check the match: it takes Safari 17, Chrome 137 or Firefox 129' : 'a browser checks signatures only in a saved file, or over HTTPS';
    sayProgress(`${capital(where)}.`);
    return;
  }
  listen('click', 'input');
  watchInputs(showOrSay, () => sayProgress('The text in the box has changed since this was checked. Press Check.'));
  if (ownChain) {
    showOrSay([ownFile]);
  } else if (view.dataset.claim === 'unreadable') { // there was nothing to put in
    document.documentElement.dataset.verdict = 'unreadable';
  } else if (view.dataset.claim) {
    present('unreadable', banner('bad', 'This page has lost its match', h('p', {}, 'The moves were cut out of it, so the result that it showed proves nothing. Ask a player for the page again.')));
  }
}

// For a console: (await verifier.check([new File([text], 'name')])).status
Object.assign(globalThis, { verifier: { check } });
start();
