// A page shows a result before any check. Its parts are marked, so that the check can hold it to them.

/** @import { Child } from '../page/dom.js' */
import { h } from '../page/dom.js';
import { inert } from '../verifier/files.js';

/** @type {(...children: Child[]) => Element} web/claim.go marks the same parts, in the same words. */
export const fact = (...children) => h('match-fact', {}, children);

/** @param {Element} view Spaces are left out, since a mail program or a browser may change them. */
export const factsIn = (view) => [...view.querySelectorAll('match-fact')].map(({ textContent }) => textContent.replace(/\s/g, '')).join('\n');

/** @param {string} page */
export const factsOnPage = (page) => factsIn(inert(page.slice(page.indexOf('<main'), page.indexOf('</main>'))));
