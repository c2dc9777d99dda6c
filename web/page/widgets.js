// The small parts of a phone's screens.

/** @import { Intent, Line, Screen, Sheet, State } from './types.js' */
import { named } from './dice.js';
import { h } from './dom.js';
import { reactions } from './effects.js';

/** @param {State} state */
export function reliance(state) {
  const overheard = location.protocol === 'https:' ? '' : ' Others on this network can read what it sends.';
  return `This page runs on ${state.machine}'s machine, which keeps your key and rolls for you.${overheard}`;
}

/**
 * @param {string} label
 * @param {() => void} click
 * @param {boolean} [main]
 */
export const action = (label, click, main) => h(`button.action.${main ? 'main' : ''}`, { type: 'button', click }, label);

/**
 * @param {Screen} screen
 * @param {string} label
 * @param {Sheet} sheet
 */
export const opens = ({ change }, label, sheet) => action(label, () => change({ sheet }));

/**
 * @param {string} text
 * @param {string} yes
 * @param {Intent} intent
 * @returns {Sheet}
 */
export const confirmation = (text, yes, intent) => ({ name: 'confirm', text, yes, intent });

/**
 * A form with one field.
 * @param {{label: string, button: string, limit: number, value?: string}} field
 * @param {(text: string) => Promise<boolean>} take
 */
export function oneLine({ label, button, limit, value }, take) {
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (await take(String(new FormData(form).get('text')))) form.reset();
  }
  return h('form.line', { submit },
    h('input', {
      name: 'text', value, placeholder: label, 'aria-label': label, maxlength: limit,
      required: true, autocomplete: 'off', enterkeyhint: 'send', dir: 'auto',
    }),
    h('button.action.main', {}, button));
}

/**
 * @param {Line[]} lines
 * @param {{name: string}[]} people by seat
 */
export const talkLines = (lines, people) => lines.map((line) => h('li', {},
  named(line.name, people.findIndex((p) => p.name === line.name)), h('span', { dir: 'auto' }, line.text)));

/** @param {Screen} screen */
export function talkLabel({ state, local }) {
  const unread = state.talk.filter(({ number, name, text }) => number > local.read && name !== state.me?.name && !reactions.includes(text));
  return unread.length ? `Talk (${unread.length})` : 'Talk';
}

/** @param {Screen} screen */
export const reactionButtons = ({ send }) => reactions.map((text) => h('button.react', { type: 'button', click: () => send({ do: 'say', text }) }, text));

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat('en-GB').format(names);
