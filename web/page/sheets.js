// What slides over a screen: talk, the menu, the rules and questions.

/** @import { Child } from './dom.js' */
/** @import { Intent, Screen } from './types.js' */
import { h } from './dom.js';
import { dropQuestion } from './match.js';
import { action, oneLine, reliance, talkLines } from './pages.js';

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
const titled = (title, ...content) => h('div.stack', {}, h('h2', { id: 'sheet-title', tabindex: -1, autofocus: true }, title), ...content);

/**
 * @param {Screen} screen
 * @returns {Element?}
 */
export function sheetOf(screen) {
  const { state, local, change, send } = screen;
  const close = () => change({ sheet: null });
  /** @param {Intent} intent */
  const closeAndSend = (intent) => () => { close(); send(intent); };
  const { question, game, match, me } = state;

  switch (local.sheet) {
    case null:
      return question && titled(question.text, h('div.pair', {},
        action('No', () => send({ do: 'answer', id: question.id, yes: false })),
        action(question.yes, () => send({ do: 'answer', id: question.id, yes: true }), true)));
    case 'talk':
      return titled('Talk',
        h('ul.lines', {}, talkLines(state.talk, match?.players ?? state.lobby?.people ?? [])),
        oneLine({ label: 'Say something', button: 'Send', limit: 120 }, (text) => send({ do: 'say', text })),
        action('Close', close));
    case 'rules':
      return titled(`${game?.title}, ${game?.rules}`, game?.howTo.map((text) => h('p', {}, text)),
        h('h3', {}, 'Why the dice are fair'), h('p', {}, reliance(state)), game?.whyFair.map((text) => h('p.small', {}, text)), action('Close', close));
    case 'menu': {
      const playing = match && match.seat >= 0 && !match.result;
      const drop = match?.drop;
      return titled(me?.seated ? me.name : 'Watching',
        playing && [
          action('Take a break: my turns wait', closeAndSend({ do: 'break', match: match.id, text: 'waits' })),
          action('Take a break: the computer plays', closeAndSend({ do: 'break', match: match.id, text: 'computer' })),
        ],
        drop && action(`Go on without ${drop.names}`, () => change({ sheet: dropQuestion(match.id, drop) })),
        !me?.seated && action('Take a seat', () => change({ sheet: null, watching: false })),
        action('Rules', () => change({ sheet: 'rules' })),
        action('Close', close),
        h('p.faint.small', {}, reliance(state), me?.seated && ` Your key in words: ${me.key}.`));
    }
    default:
      return titled(local.sheet.text, h('div.pair', {}, action('No', close), action(local.sheet.yes, closeAndSend(local.sheet.intent), true)));
  }
}
