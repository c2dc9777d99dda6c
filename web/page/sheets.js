// What slides over a phone's screen: talk, the menu, the leader's choices, what looks back, and questions.

/** @import { Child } from './dom.js' */
/** @import { Intent, Person, Question, Screen } from './types.js' */
import { allCards } from './cards.js';
import { table } from './connection.js';
import { isMuted, setMuted } from './device.js';
import { h } from './dom.js';
import { toast } from './effects.js';
import { luckTable, once, pageOf, recordOf, reviewOf, seasonOf, seasonTable } from './lookback.js';
import { dropQuestion } from './match.js';
import { action, confirmation, oneLine, opens, reliance, talkLabel, talkLines } from './widgets.js';

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
const titled = (title, ...content) => h('div.stack', {}, h('h2', { id: 'sheet-title', tabindex: -1, autofocus: true }, title), ...content);

/** @param {Child} content */
const scrolling = (content) => content && h('div.scrolls', { tabindex: 0 }, content);

/**
 * @param {Screen} screen
 * @param {Intent} intent
 */
const closeAndSend = ({ change, send }, intent) => () => {
  change({ sheet: null });
  send(intent);
};

/**
 * @param {Screen} screen
 * @returns {Element?}
 */
export function sheetOf(screen) {
  const { state, local: { sheet }, change, send } = screen;
  const { question, lobby, match } = state;
  const close = action('Close', () => change({ sheet: null }));
  const people = match?.players ?? lobby?.people ?? [];

  switch (sheet?.name) {
    case undefined:
      // It waits for the end of the phone's own turn, unless that never ends.
      return match && match.seat >= 0 && match.turn === match.seat && match.players.length > 1 && !match.break ? null : question && questionSheet(screen, question);
    case 'confirm':
      return titled(sheet.text, h('div.pair', {},
        action('No', () => change({ sheet: null })), action(sheet.yes, closeAndSend(screen, sheet.intent), true)));
    case 'talk':
      return titled('Talk', h('ul.lines', {}, talkLines(state.talk, people)),
        oneLine({ label: 'Say something', button: 'Send', limit: 120 }, (text) => send({ do: 'say', text })), close);
    case 'menu':
      return titled(state.me?.seated ? state.me.name : 'Watching', menu(screen), close);
    case 'rules':
      return titled(`${state.game?.title}, ${state.game?.rules}`, rules(screen), close);
    case 'cards':
      return match && titled('All cards', scrolling(allCards(match, match.order)), close);
    case 'season':
      return titled(seasonOf(state).value?.heading ?? 'The season', once(seasonOf(state), (season) => [
        season.rows.length > 0 && scrolling(seasonTable(season, people)), ...season.notes.map((note) => h('p.small', {}, note)),
      ]), close);
    case 'record':
      return titled('My record', record(screen), close);
    case 'review':
      return titled('Review', keepButtons(sheet.match), review(screen, sheet.match), close);
    default:
      return state.me?.leads ? leaderSheet(screen, close) : null;
  }
}

/**
 * @param {Screen} screen
 * @param {Question} question
 */
const questionSheet = ({ send }, { id, text, yes, no }) => titled(text, h('div.pair', {},
  action(no, () => send({ do: 'answer', id, yes: false })), action(yes, () => send({ do: 'answer', id, yes: true }), true)));

/** @param {Screen} screen */
function menu(screen) {
  const { state: { me, match, season, phones }, change } = screen;
  const playing = match && match.seat >= 0 && !match.result;
  const leaving = playing
    ? 'Leave for good? The computer fills in the rest of your card, and nobody waits for you.'
    : 'Leave the table? You can sit down again under the same name.';
  const toggleSound = () => {
    setMuted(!isMuted());
    change({});
  };
  return [
    ...playing ? [
      action('Take a break: my turns wait', closeAndSend(screen, { do: 'break', match: match.id, text: 'waits' })),
      action('Take a break: the computer plays', closeAndSend(screen, { do: 'break', match: match.id, text: 'computer' })),
    ] : [],
    match?.drop && opens(screen, `Go on without ${match.drop.names}`, dropQuestion(match.id, match.drop)),
    !me?.seated && action('Take a seat', () => change({ sheet: null, watching: false }), true),
    h('div.grid', {},
      match?.result && match.seat >= 0 && opens(screen, talkLabel(screen), { name: 'talk' }),
      opens(screen, 'Rules', { name: 'rules' }),
      action(isMuted() ? 'Sound: off' : 'Sound: on', toggleSound),
      me && opens(screen, 'My record', { name: 'record' }),
      season && opens(screen, 'The season', { name: 'season' }),
      me?.leads && phones.length > 1 && opens(screen, 'Pass the lead', { name: 'lead' }),
      me?.seated ? opens(screen, 'Leave', confirmation(leaving, 'Leave', { do: 'leave' }))
        : h('a.action', { href: `${location.pathname}/tv` }, 'Television')),
  ];
}

/** @param {Screen} screen */
function rules({ state }) {
  const { game, machine, me } = state;
  return [
    ...game?.howTo.map((text) => h('p', {}, text)) ?? [],
    h('h3', {}, 'Are the dice fair?'),
    h('p', {}, reliance(state)),
    h('p', {}, `Your phone checks nothing itself, so you have to trust ${machine}'s machine. `,
      'Every machine at the table adds a secret to each roll, and checks the others. If there is only that one, nobody checks it.'),
    h('p', {}, 'Afterwards, Review has the match as a page to keep. It checks that every roll follows from its secrets, and every score from its dice.'),
    me?.seated && h('p.faint.small', {}, `Your key in words: ${me.keyWords}.`),
  ];
}

/** @param {Screen} screen */
const record = ({ state, change }) => once(recordOf(state), ({ lines, matches }) => [
  ...lines.map((line) => h('p', {}, line)),
  matches.length > 0 && h('ol.people.panel', {}, matches.map(({ id, created, outcome, scores }) => h('li', {},
    h('button', { type: 'button', click: () => change({ sheet: { name: 'review', match: id } }) },
      h('span.played', {},
        h('b', {}, outcome), h('span.faint', {}, ` · ${new Date(created).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}`),
        h('br'), h('span.small', {}, scores)),
      h('span.faint', { 'aria-hidden': true }, '›'))))),
]);

/**
 * @param {Screen} screen
 * @param {string} match
 */
const review = ({ state }, match) => once(reviewOf(state, match), (found) => [
  h('p', {}, found.decider),
  scrolling(luckTable(found)),
  found.turning && h('p.small', {}, found.turning),
  found.seat >= 0 && h('h3', {}, `You were ${found.players[found.seat].remark}`),
  found.seat >= 0 && !found.mistakes.length && h('p.small', {}, 'No decision of yours gave anything away.'),
  ...found.mistakes.map((text) => h('p.small', {}, text)),
]);

/**
 * A browser shares only within a tap, so the page is fetched before.
 * @param {string} match
 */
function keepButtons(match) {
  const page = 'share' in navigator && pageOf(match).value;
  const files = page ? [new File([page], `yahtzee-${match.slice(0, 8)}.html`, { type: 'text/html' })] : [];
  const share = () => navigator.share({ files }).catch((error) => error.name === 'AbortError' || toast('That could not be shared. Keep the page, and send the file.'));
  return h('div.pair', {},
    h('a.action', { href: `${table}/page/${match}`, download: '' }, 'Keep this match as a page'),
    page && navigator.canShare?.({ files }) && action('Share', share));
}

/**
 * @param {Screen} screen
 * @param {Element} close
 */
function leaderSheet(screen, close) {
  const { state: { lobby, phones, me }, local: { sheet }, send } = screen;
  if (sheet?.name === 'lead') {
    const others = phones.filter((p) => p.key !== me?.key);
    return titled('Who is to lead?', others.map(({ name, key }) => action(name, closeAndSend(screen, { do: 'lead', key }))), close);
  }
  if (!lobby) return null;
  if (sheet?.name === 'person') return personSheet(screen, sheet.person, close);
  if (sheet?.name === 'bot') {
    const levels = lobby.levels.map((text) => action(text, closeAndSend(screen, { do: 'bot', text })));
    return titled('How well is the computer to play?', h('div.grid', {}, levels), close);
  }
  return titled('The next match', lobby.settings.map(({ name, choices }) => h('div', { role: 'group', 'aria-label': name },
    h('h3', {}, name),
    h('div.choices', {}, choices.map(({ label, chosen }) => h('button', {
      type: 'button', 'aria-pressed': chosen, click: () => send({ do: 'set', rule: name, text: label }),
    }, label))))), close);
}

/**
 * @param {Screen} screen
 * @param {Person} person
 * @param {Element} close
 */
const personSheet = (screen, { name, key }, close) => titled(name,
  screen.state.phones.some((p) => p.key === key) && action(`Let ${name} lead`, closeAndSend(screen, { do: 'lead', key })),
  action(`Remove ${name}`, closeAndSend(screen, { do: 'remove', key })),
  close);
