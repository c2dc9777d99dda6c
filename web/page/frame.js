// Puts pages and sheets on show, in a way that no tap which was meant for the last one lands on the next.

import { byId, patch } from './dom.js';

/** The second half of a double tap comes within this. */
const settleTime = 600;

const dialog = /** @type {HTMLDialogElement} */ (byId('sheet'));

/** @type {WeakMap<Element, string>} */
const kinds = new WeakMap();
let settleTimer = 0;
let goingBack = false;

/** Makes the buttons deaf for a moment. */
export function settle() {
  document.body.classList.add('settling');
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => document.body.classList.remove('settling'), settleTime);
}

/**
 * Elements are kept only within one kind of content: WebKit lays a reused one out wrongly.
 * @param {Element} parent
 * @param {string} kind
 * @param {Element?} content
 */
export function put(parent, kind, content) {
  if (kinds.get(parent) !== kind) {
    kinds.set(parent, kind);
    parent.replaceChildren();
    parent.scrollTop = 0;
    settle();
  }
  patch(parent, content ? [content] : []);
}

/**
 * An open sheet has an entry in the history, so that Back closes it.
 * @param {string} kind which is also its class
 * @param {Element?} content
 */
export function putSheet(kind, content) {
  put(dialog, content ? kind : '', content);
  dialog.className = kind;
  if (content && !dialog.open) dialog.showModal();
  if (!content && dialog.open) dialog.close();
  if (goingBack || Boolean(content) === Boolean(history.state?.sheet)) return;
  goingBack = !content;
  if (content) history.pushState({ sheet: true }, '');
  else history.back();
}

/** @param {(dismissed: boolean) => void} follow hears when the browser has closed a sheet, or is done going back */
export function watchSheet(follow) {
  addEventListener('popstate', () => {
    const dismissed = !goingBack;
    goingBack = false;
    follow(dismissed);
  });
  dialog.addEventListener('close', () => dialog.open || follow(Boolean(kinds.get(dialog))));
  dialog.addEventListener('click', (event) => event.target === dialog && follow(true));
}

/** @param {string} advice empty while the table is in reach */
export function showTrouble(advice) {
  Object.assign(byId('connection'), { hidden: !advice, textContent: advice });
  document.body.classList.toggle('stopped', Boolean(advice));
  if (advice) byId('announcer').textContent = '';
}
