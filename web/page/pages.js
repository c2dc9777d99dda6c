// The screens before and after a match.

/** @import { Line, Lobby, Match, Result, Screen, State } from './types.js' */
import { logo, named } from './dice.js';
import { h } from './dom.js';

/** @param {State} state */
export const reliance = (state) =>
  `This page runs on ${state.machine}'s machine, which keeps your key and rolls for you. Others on this network can read what it sends.`;

/**
 * @param {string} label
 * @param {() => void} click
 * @param {boolean} [main]
 */
export const action = (label, click, main) => h(`button.action.${main ? 'main' : ''}`, { type: 'button', click }, label);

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
    h('input', { name: 'text', value, placeholder: label, 'aria-label': label, maxlength: limit, required: true, autocomplete: 'off', enterkeyhint: 'send' }),
    h('button.action.main', {}, button));
}

/**
 * @param {Line[]} lines
 * @param {{name: string}[]} people by seat
 */
export const talkLines = (lines, people) =>
  lines.map((line) => h('li', {}, named(line.name, people.findIndex((p) => p.name === line.name)), ` ${line.text}`));

/** @param {Screen} screen */
export function talkButton({ state, local, change }) {
  const unread = state.talk.filter((line) => line.number > local.read && line.name !== state.me?.name).length;
  return { label: unread ? `Talk (${unread})` : 'Talk', click: () => change({ sheet: 'talk' }) };
}

/** @param {Screen} screen */
export function namePage({ state, change, send }) {
  const { me, game, match } = state;
  return h('main.page.stack', {},
    logo(),
    h('h1', {}, 'Crypto Yahtzee'),
    h('p', {}, me ? `Welcome back, ${me.name}.` : `Play ${game?.title ?? 'with friends'} at ${state.machine}'s table.`),
    oneLine({ label: 'Your name', button: 'Sit down', limit: 24, value: me?.name }, (text) => send({ do: 'sit', text })),
    match && !match.result && h('p.small', {}, 'A match is on. If you have a seat in it, type the same name again.'),
    action('Just watch', () => change({ watching: true })),
    h('p.faint.small', {}, reliance(state)));
}

/** @param {string} text */
export const waitingPage = (text) => h('main.page.stack', {}, logo(), h('p', { role: 'status' }, text));

/**
 * @param {Screen} screen
 * @param {Lobby} lobby
 */
export function lobbyPage(screen, lobby) {
  const { state, change, send } = screen;
  const talk = talkButton(screen);
  return h('main.page.stack', {},
    logo(),
    h('div', {}, h('h1', {}, `${lobby.people[0].name}'s table`), h('p.faint', {}, `${state.game?.title}, ${state.game?.rules}`)),
    h('ol.people.panel', {}, lobby.people.map((p, seat) => h('li', {}, named(p.name, seat), h('span.faint.small', {}, p.role)))),
    h('p', { role: 'status' }, lobby.progress),
    h('ul.lines', {}, talkLines(state.talk.slice(-2), lobby.people)),
    lobby.awaited && action('I am in', () => send({ do: 'rematch' }), true),
    state.me?.seated
      ? h('div.pair', {}, action(talk.label, talk.click), action('Rules', () => change({ sheet: 'rules' })), action('Leave', () => send({ do: 'leave' })))
      : action('Take a seat', () => change({ watching: false }), true),
    h('p.faint.small', {}, state.me?.seated ? reliance(state) : `To play, open ${location.host}${location.pathname} on a phone.`));
}

/**
 * @param {Screen} screen
 * @param {Match} match
 * @param {Result} result
 */
export function resultPage(screen, match, result) {
  const { state, change, send } = screen;
  const talk = talkButton(screen);
  const ranked = [...match.players.entries()].sort(([, a], [, b]) => (a.rank || Infinity) - (b.rank || Infinity));
  const eager = result.eager.includes(match.seat);
  return h(`main.page.stack.${result.won ? 'won' : ''}`, {},
    logo(),
    h('h1', {}, result.won ? 'You win!' : 'The result'),
    h('p', {}, result.headline),
    result.ranked && h('ol.people.panel', {}, ranked.map(([seat, p]) =>
      h('li', {}, h('span.faint', {}, p.rank || '–'), named(p.name, seat),
        h('span.faint.small', {}, p.tag || (result.eager.includes(seat) ? 'up for a rematch' : p.wins)), h('strong', {}, p.total)))),
    h('p.good.small', {}, `✓ ${state.machine}'s machine verified ${match.rolls} rolls`),
    h('ul.lines', {}, talkLines(state.talk.slice(-2), match.players)),
    result.rematch && !state.closed && match.seat >= 0 &&
      (eager ? h('p', { role: 'status' }, `Waiting for ${state.machine} to start the rematch.`) : action('Rematch', () => send({ do: 'rematch' }), true)),
    h('div.pair', {},
      action('Cards', () => change({ cards: true })),
      !state.closed && (state.me?.seated
        ? [action(talk.label, talk.click), action('Leave', () => send({ do: 'leave' }))]
        : action('Take a seat', () => change({ watching: false })))));
}
