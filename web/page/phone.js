// A screen for one seat. It knows no rule: the table says what there is to see and to do.

/** @import { Intent, Local, Screen, State } from './types.js' */
import { follow, post } from './connection.js';
import { byId, listen, patch } from './dom.js';
import { announce, callToTurn, fall, stillness, toast, tumble } from './effects.js';
import { matchPage } from './match.js';
import { lobbyPage, namePage, resultPage, waitingPage } from './pages.js';
import { sheetOf } from './sheets.js';

/** A tap on the buttons that comes sooner after the last move was meant for the same one. */
const doubleTapTime = 300;
/** How long a finished board stays before the result. */
const lingerTime = 1800;

const sheet = /** @type {HTMLDialogElement} */ (byId('sheet'));

/** @type {Local} */
const local = { watching: location.hash === '#watch', cards: false, seat: null, keep: null, box: null, sent: '', read: 0, sheet: null };
/** @type {State} */
let state = { machine: '', closed: false, me: null, game: null, lobby: null, match: null, talk: [], question: null };
/** @type {State?} The latest, while an animation keeps the last one on show. */
let heldBack = null;
let lastMoved = -Infinity;

/** @param {Screen} screen */
function pageOf(screen) {
  const { machine, me, lobby, match } = state;
  if (!machine) return waitingPage('Looking for the table…');
  if (me?.asking) return waitingPage(`${me.name} has played here from another phone. Say yes to this one there, or on the machine’s screen.`);
  if (!me?.seated && !local.watching) return namePage(screen);
  if (lobby) return lobbyPage(screen, lobby);
  if (!match) return waitingPage(`${machine} is on the way to the table…`);
  return match.result && !local.cards ? resultPage(screen, match, match.result) : matchPage(screen, match);
}

function draw() {
  if (local.sheet === 'talk') local.read = state.talk.at(-1)?.number ?? 0;
  const screen = { state, local, change, send };
  const content = sheetOf(screen);
  patch(byId('view'), [pageOf(screen)]);
  patch(sheet, content ? [content] : []);
  if (content && !sheet.open) sheet.showModal();
  if (!content && sheet.open) sheet.close();
  document.title = state.match?.myMove ? 'Your turn · Crypto Yahtzee' : 'Crypto Yahtzee';
}

/** @param {Partial<Local>} changes */
function change(changes) {
  Object.assign(local, changes);
  if ('box' in changes || 'keep' in changes) lastMoved = -Infinity; // a choice shows that the dice were seen
  if ('watching' in changes) history.replaceState(null, '', location.pathname + (local.watching ? '#watch' : ''));
  draw();
}

/** @param {Intent} intent */
async function send(intent) {
  if (intent.do === 'move') {
    if (intent.move !== 'pick' && performance.now() - lastMoved < doubleTapTime) return false;
    lastMoved = performance.now();
    change({ sent: intent.move });
  }
  const refusal = await post(intent);
  if (refusal) {
    toast(refusal);
    if (intent.do === 'move') change({ sent: '' });
  } else if (intent.do === 'sit') {
    toast('');
    reconnect(); // with the seat's own secret
  }
  return !refusal;
}

/**
 * Keeps what is on show for a while, so as not to give an animation's end away.
 * @param {State} next
 * @param {number} time
 */
function holdBack(next, time) {
  heldBack = next;
  setTimeout(() => {
    const latest = heldBack ?? next;
    heldBack = null;
    show(latest);
  }, time);
}

/** @param {State} next */
function receive(next) {
  const [old, match] = [state.match, next.match];
  const goesOn = old && match && old.id === match.id;
  if (heldBack) {
    heldBack = next;
  } else if (goesOn && match.plinko?.path.length && match.rolls > old.rolls && !stillness.matches) {
    state = { ...state, match: { ...old, plinko: match.plinko } };
    change({ sent: 'falling' });
    holdBack(next, fall(match.plinko) + 200);
  } else if (goesOn && match.mines && match.result && !old.result) {
    show({ ...next, match: { ...match, result: null } });
    holdBack(next, lingerTime);
  } else {
    show(next);
  }
}

/** @param {State} next */
function show(next) {
  const [before, old, match] = [state, state.match, next.match];
  state = next;
  if (old?.id !== match?.id || old?.step !== match?.step || local.sent === 'falling') {
    Object.assign(local, { keep: null, box: null, sent: '', cards: local.cards && Boolean(match?.result) });
    if (local.sheet instanceof Object && local.sheet.intent.do === 'move') local.sheet = null;
  }
  if (old?.turn !== match?.turn) lastMoved = -Infinity;
  if (old?.turn !== match?.turn || match?.myMove && !old?.myMove) local.seat = null;
  const said = next.talk.at(-1);
  if (!before.machine) local.read = said?.number ?? 0;
  draw();

  if (before.me?.asking && !next.me) toast('The table did not say yes.');
  if (before.machine && match && said && said.number !== before.talk.at(-1)?.number && said.name !== next.me?.name && local.sheet !== 'talk') {
    toast(`${said.name}: ${said.text}`);
  }
  if (match) announce(match);
  if (match?.dice?.thrown && old && match.rolls > old.rolls && !stillness.matches) tumble();
  if (match && match.seat >= 0 && match.turn === match.seat && old?.turn !== match.turn && !match.break) callToTurn();
}

/** @param {'' | 'lost' | 'gone'} trouble */
function report(trouble) {
  const who = state.machine ? `${state.machine}'s machine` : 'The machine';
  const text = {
    '': '',
    lost: state.closed ? `${who} has left the table. If the match goes on later, so does this page.` : `${who} cannot be reached. Trying again…`,
    gone: 'This table is no more. Scan the new code.',
  }[trouble];
  Object.assign(byId('connection'), { hidden: !text, textContent: text });
}

listen('click', 'submit');
sheet.addEventListener('cancel', () => change({ sheet: null }));
sheet.addEventListener('click', (event) => event.target === sheet && change({ sheet: null }));
draw();
const reconnect = follow(receive, report);
