// A phone's screens before and after a match.

/** @import { Lobby, Match, Me, Person, Result, Screen } from './types.js' */
import { ranked, verification } from './cards.js';
import { logo, named } from './dice.js';
import { h } from './dom.js';
import { action, confirmation, listed, oneLine, opens, reactionButtons, reliance, talkLabel, talkLines } from './widgets.js';

/** @param {string} text */
export const waitingPage = (text) => h('main.page.stack', {}, logo(), h('p', { role: 'status' }, text));

/** @param {Screen} screen */
export function namePage(screen) {
  const { state, change, send } = screen;
  const { me, game, match } = state;
  return h('main.page.stack', {}, logo(),
    h('h1', {}, 'Crypto Yahtzee'),
    h('p', {}, me ? ['Welcome back, ', h('bdi', {}, me.name), '.'] : `Play ${game?.title ?? 'with friends'} at ${state.machine}'s table.`),
    oneLine({ label: 'Your name', button: 'Sit down', limit: 24, value: me?.name }, (text) => send({ do: 'sit', text })),
    match && !match.result && h('p.small', {}, 'A match is on. If you have a seat in it, type the same name. If not, you are in the next.'),
    h('div.pair', {}, action('Just watch', () => change({ watching: true })), me && opens(screen, 'My record', { name: 'record' })),
    h('p.faint.small', {}, reliance(state)));
}

/**
 * @param {Screen} screen
 * @param {{name: string, text: string}} taken
 */
export const takenPage = ({ change, send }, { name, text }) => h('main.page.stack', {}, logo(),
  h('h2', { role: 'alert' }, text),
  action('Another name', () => change({ taken: null }), true),
  action('This is my new phone', () => send({ do: 'sit', text: name, yes: true })));

/**
 * @param {Screen} screen
 * @param {Me} me
 */
export function askingPage({ state, send }, me) {
  const others = state.leader && state.leader !== me.name ? `${state.leader}'s phone` : `${state.machine}'s screen`;
  return h('main.page.stack', {}, logo(),
    h('p', { role: 'status' }, `Your old phone or ${others} has to say yes. The question there shows this word:`),
    h('h1.word', {}, me.asking),
    action('Use another name', () => send({ do: 'stop-asking' })));
}

/**
 * @param {Screen} screen
 * @param {Person} person
 */
function personRow({ state: { me }, change }, person) {
  const isMe = me?.seated && person.key === me.key;
  const content = [named(person.name, person.seat), h('span.faint.small', {}, [isMe && 'you', person.role].filter(Boolean).join(' · '))];
  if (!me?.leads || isMe) return h('li', {}, h('div', {}, content));
  const click = () => change({ sheet: { name: 'person', person } });
  return h('li', {}, h('button', { type: 'button', click }, content, h('span.faint', { 'aria-hidden': true }, '›')));
}

/**
 * What the phone that leads can do. It is asked before a start that would leave someone out.
 * @param {Screen} screen
 * @param {Lobby} lobby
 */
function leaderButtons(screen, lobby) {
  const missing = listed(lobby.awaited);
  const doubt = missing ? `Start without ${missing}?` : lobby.people.filter((p) => p.seat >= 0).length === 1 && 'Nobody else has joined yet. Start alone?';
  const start = () => (doubt ? screen.change({ sheet: confirmation(doubt, 'Start', { do: 'start' }) }) : screen.send({ do: 'start' }));
  return [
    h('div.pair', {}, opens(screen, 'Game and clock', { name: 'settings' }), opens(screen, 'Add a computer', { name: 'bot' })),
    action('Start', start, true),
  ];
}

/**
 * @param {Screen} screen
 * @param {Lobby} lobby
 */
export function lobbyPage(screen, lobby) {
  const { state, change, send } = screen;
  const { me } = state;
  return h('main.page.stack', {}, logo(),
    h('div', {}, h('h1', {}, lobby.title), h('p.faint', {}, lobby.terms)),
    lobby.people.length > 0 && h('ol.people.panel', {}, lobby.people.map((person) => personRow(screen, person))),
    h('p', { role: 'status' }, me?.leads && !lobby.awaited.length ? 'You lead. Start when everyone is in.' : lobby.progress),
    h('ul.lines', {}, talkLines(state.talk.slice(-2), lobby.people)),
    !me?.seated && action('Take a seat', () => change({ watching: false }), true),
    me?.seated && !me.coming && action('I am in', () => send({ do: 'rematch' }), true),
    me?.leads && me.coming && leaderButtons(screen, lobby),
    h('div.pair', {},
      me?.coming && opens(screen, talkLabel(screen), { name: 'talk' }),
      me && opens(screen, 'My record', { name: 'record' }),
      opens(screen, 'Menu', { name: 'menu' })));
}

/**
 * @param {Screen} screen
 * @param {Result} result
 */
function nextMatch({ state: { me, closed, leader, machine }, change, send }, result) {
  if (closed || !result.rematch) return null;
  if (!me?.seated) return action('Take a seat', () => change({ watching: false }), true);
  if (me.leads) return action('Call a rematch', () => send({ do: 'rematch' }), true);
  if (!me.coming) return action('Play again', () => send({ do: 'rematch' }), true);
  return h('p.in', { role: 'status' }, `You are in. Waiting for ${leader || machine} to call the rematch.`);
}

/**
 * @param {Screen} screen
 * @param {Match} match
 * @param {Result} result
 */
export function resultPage(screen, match, result) {
  const { state } = screen;
  const won = result.winners.includes(match.seat) && match.players.length > 1;
  return h(`main.page.stack.${won ? 'won' : ''}`, {},
    h('h1', {}, won ? 'You win!' : result.title),
    result.note && h('p', {}, result.note),
    result.ranked && h('ol.people.panel', {}, ranked(match).map(([seat, p]) => h('li', {}, h('div', {},
      h('span.faint', {}, p.rank || '–'), named(p.name, seat),
      h('span.faint.small', {}, p.tag || (result.eager.includes(seat) ? 'plays again' : p.wins)),
      h('strong', {}, p.total))))),
    verification(match, state.machine),
    match.seat >= 0 && h('div.pair', {}, reactionButtons(screen)),
    nextMatch(screen, result),
    h('div.pair', {},
      opens(screen, 'Review', { name: 'review', match: match.id }),
      opens(screen, 'Cards', { name: 'cards' }),
      opens(screen, 'Menu', { name: 'menu' })));
}
