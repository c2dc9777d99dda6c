// Checks the page's own match, and then whatever is dropped or pasted on it.

/** @import { Report } from '../verifier/check.js' */
import { byId, h, listen } from '../page/dom.js';
import { check } from '../verifier/check.js';
import { publicKey } from '../verifier/crypto.js';
import { withEarlierCopies } from './copies.js';
import { factsIn, factsOnPage } from './facts.js';
import { watchInputs } from './inputs.js';
import { matchView } from './match.js';
import { banner } from './phrases.js';
import { recordsView } from './rounds.js';
import { verdictView } from './verdict.js';

const claim = byId('claim');
const view = byId('view');
const analysis = JSON.parse(byId('analysis').textContent);
const ownChain = document.getElementById('chain')?.textContent.trim();
const ownFile = new File([ownChain ?? ''], 'this page’s match');

/** @type {File[]} */
let filesShown = [];
/** @type {Element[]} The match on show, which a wrong file must not take away. */
let matchShown = [];
/** @type {string | undefined} */
let ownId;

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

/** @type {(report: Report, files: File[], drawn: Element) => Promise<Element[]>} What must be said before the verdict. */
async function warnings(report, files, drawn) {
  const claims = files[0] === ownFile
    ? [{ file: ownFile, facts: factsIn(claim) }]
    : (report.pages ?? []).map(({ file, html }) => ({ file, facts: factsOnPage(html) }));
  const banners = [];
  for (const { file, facts } of claims.filter(({ facts }) => facts)) {
    const alone = files.length > 1 ? await matchView(/** @type {Report} */ (await check([file])), analysis) : drawn;
    if (facts === factsIn(alone)) continue;
    banners.push(banner('bad', `${file === ownFile ? 'This page' : file.name} was edited`,
      h('p', {}, 'The result that it showed is not the one that its match gives. Below is what the match gives.')));
  }
  if (ownId && report.end && report.end.opening.id !== ownId) {
    banners.push(banner('faint', 'This is another match',
      h('p', {}, 'It is not the one that this page came with, so neither vouches for the other.')));
  }
  return banners;
}

/** @type {(report: Report, files: File[]) => Promise<{status: string, parts: Element[]}>} */
async function judged(report, files) {
  if (files[0] === ownFile) ownId = report.end?.opening.id;
  const together = await withEarlierCopies(report);
  const drawn = await matchView(report, analysis);
  const shown = together === report ? drawn : await matchView(together, analysis);
  return { status: together.status, parts: [...(await warnings(report, files, drawn)), shown] };
}

/** @param {File[]} files */
async function show(files) {
  filesShown = files;
  sayProgress('Checking…');
  const found = await check(files);
  const { status, parts } = 'rounds' in found ? { status: found.status, parts: recordsView(found) } : await judged(found, files);
  if (files !== filesShown) return; // others have been dropped since
  if (matchShown.length && !('rounds' in found) && !found.end) {
    present(status, verdictView(found), h('p.faint', {}, 'Below is still the match from before.'), ...matchShown);
    return;
  }
  matchShown = 'end' in found ? parts : [];
  present(status, ...parts);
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
  // A browser saves a page as it stands. So an old verdict is cleared here, and shows only once this element is defined.
  view.replaceChildren();
  sayProgress('');
  customElements.define('checked-view', class extends HTMLElement {});
  try {
    await publicKey(`58${'66'.repeat(31)}`); // the curve's base point, which any Ed25519 takes
  } catch {
    sayProgress(isSecureContext ? 'This browser is too old to check a match: that takes Safari 17, Chrome 137 or Firefox 129.'
      : 'A browser checks a match only in a saved file, or over HTTPS.');
    return;
  }
  listen('click', 'input');
  watchInputs(showOrSay, () => sayProgress('The text in the box has changed since this was checked. Press Check.'));
  if (ownChain) {
    showOrSay([ownFile]);
  } else if (claim.dataset.status === 'unreadable') { // there was nothing to put in
    document.documentElement.dataset.verdict = 'unreadable';
  } else if (claim.dataset.status) {
    present('unreadable', banner('bad', 'This page has lost its match',
      h('p', {}, 'The moves were cut out of it, so the result that it showed proves nothing. Ask a player for the page again.')));
  }
}

// For a console: (await verifier.check([new File([text], 'name')])).status
Object.assign(globalThis, { verifier: { check } });
start();
