// A screen for one seat. It knows no rule: the table says what there is to see and to do.

/** @import { Intent, Local, Screen, State } from './types.js' */
import { adviceFor, follow, insist, nothingYet, post, table } from './connection.js';
import { callToTurn, play, tunes } from './device.js';
import { byId, listen } from './dom.js';
import { announce, confetti, overhear, reactions, toast, tumble } from './effects.js';
import { put, putSheet, settle, showTrouble, watchSheet } from './frame.js';
import { arrivals } from './lookback.js';
import { matchPage } from './match.js';
import { landingTime, newsBetween, paced } from './moments.js';
import { askingPage, lobbyPage, namePage, resultPage, takenPage, waitingPage } from './pages.js';
import { sheetOf } from './sheets.js';

/** A roll that is asked for sooner after the dice fell, with none of them touched, was a second tap. */
const readingTime = 700;
/** After this, a move that has not been answered says that it is on its way. */
const slowTime = 700;
const reactionSpan = 80;

/** @type {Local} */
const local = {
  watching: location.hash === '#watch', seat: null, keep: null, box: null, hint: '', sent: '', slow: false,
  landing: null, taken: null, read: 0, trouble: '', sheet: null,
};
let state = nothingYet;
let diceFell = -Infinity;
let isSitting = false;
/** @type {Intent?} The move that the table has yet to answer. */
let unanswered = null;

/**
 * @param {Screen} screen
 * @returns {[kind: string, page: Element]}
 */
function pageOf(screen) {
  const { machine, me, lobby, match } = state;
  if (!machine) return ['waiting', waitingPage('Looking for the table…')];
  if (me?.asking) return ['asking', askingPage(screen, me)];
  if (!me?.seated && local.taken) return ['taken', takenPage(screen, local.taken)];
  if (!me?.seated && !local.watching) return [`name ${me?.name}`, namePage(screen)];
  if (lobby) return [`lobby ${me?.coming} ${me?.leads}`, lobbyPage(screen, lobby)];
  if (!match) return ['waiting', waitingPage(`${machine} is on the way to the table…`)];
  return match.result ? ['result', resultPage(screen, match, match.result)] : ['match', matchPage(screen, match)];
}

function draw() {
  if (local.sheet?.name === 'talk') local.read = state.talk.at(-1)?.number ?? 0;
  const screen = { state, local, change, send };
  const sheet = sheetOf(screen);
  if (!sheet) local.sheet = null; // its moment has passed
  put(byId('view'), ...pageOf(screen));
  putSheet(local.sheet ? `${local.sheet.name}-sheet` : `question ${state.question?.id}`, sheet);
  showTrouble(adviceFor(local.trouble, state));
  document.title = state.match?.myMove && !local.trouble ? 'Your turn · Crypto Yahtzee' : 'Crypto Yahtzee';
  const hash = local.watching ? '#watch' : '';
  if (location.hash !== hash) history.replaceState(history.state, '', location.pathname + hash);
}

/** @param {Partial<Local>} changes */
function change(changes) {
  Object.assign(local, changes);
  if ('keep' in changes) diceFell = -Infinity; // a choice shows that the dice were seen
  draw();
}

/** @param {Intent} intent */
async function send(intent) {
  if (intent.do === 'move') return move(intent);
  if (intent.do === 'sit') return sit(intent);
  const answer = await post(intent);
  if (!answer && intent.do !== 'keep') toast('The table has not answered yet.');
  else if (answer?.refusal) toast(answer.refusal);
  return answer?.refusal === '';
}

/** @param {Intent} intent */
async function move(intent) {
  if (local.sent || intent.move === 'roll' && performance.now() - diceFell < readingTime) return false;
  const isPending = () => unanswered === intent && state.match?.id === intent.match && state.match?.step === intent.step;
  unanswered = intent;
  change({ sent: intent.move, slow: false });
  setTimeout(() => isPending() && change({ slow: true }), slowTime);
  const answer = await insist(intent, isPending);
  if (unanswered !== intent) return true;
  unanswered = null;
  if (answer?.refusal) toast(answer.refusal);
  change({ slow: false, sent: answer?.refusal ? '' : local.sent });
  return !answer?.refusal;
}

/** @param {Intent} intent */
async function sit(intent) {
  if (isSitting) return false;
  isSitting = true;
  const answer = await post(intent);
  isSitting = false;
  if (answer?.nameTaken) {
    change({ taken: { name: intent.text ?? '', text: answer.refusal } });
  } else if (!answer || answer.refusal) {
    toast(answer?.refusal ?? 'The table has not answered. Try again once it is back.');
  } else {
    toast();
    reconnect(); // with the seat's own secret
  }
  return false; // the name stays in its field until the table shows the seat
}

/** @param {State} next */
function show(next) {
  const before = state;
  const [old, match] = [before.match, next.match];
  const news = newsBetween(before, next);
  state = next;
  if (old?.id !== match?.id || old?.step !== match?.step || !match?.myMove && old?.myMove && !local.sent) {
    Object.assign(local, { keep: null, box: null, hint: '', sent: '' });
    if (local.sheet?.name === 'confirm' && local.sheet.intent.do === 'move') local.sheet = null;
  }
  if (old?.turn !== match?.turn || match?.myMove && !old?.myMove) local.seat = null;
  if (!before.machine) local.read = next.talk.at(-1)?.number ?? 0;
  if (next.me?.seated || next.me?.asking) local.taken = null;
  if (news.thrown && match?.dice?.thrown && match.turn === match.seat) {
    diceFell = performance.now();
    local.landing = null;
  }
  if (news.landed && news.landed.seat === match?.seat) land(news.landed);
  if (actionsOf(old) !== actionsOf(match)) settle();
  draw();
  tell(before, news);
}

/**
 * Says which buttons are at the foot of a match, since a thumb may be on its way there.
 * @param {State['match']} match
 */
const actionsOf = (match) => String([match?.turn === match?.seat, match?.break, match?.idle, match?.drop?.names]);

/** @param {NonNullable<Local['landing']>} turn */
function land(turn) {
  local.landing = turn;
  diceFell = -Infinity;
  setTimeout(() => local.landing === turn && change({ landing: null }), landingTime);
  play(turn.feat ? tunes.feat : tunes.score);
}

/**
 * Plays and says what is new.
 * @param {State} before
 * @param {ReturnType<typeof newsBetween>} news
 */
function tell(before, news) {
  const { me, match, lobby } = state;
  if (before.me?.asking && !me?.asking && !me?.seated) toast(`You have not been given ${before.me.name}'s seat.`);
  if (before.me?.seated && !me?.seated) toast(me ? 'You are no longer at the table.' : `${before.me.name} plays from another phone now.`);
  if (me?.leads && before.me?.seated && !before.me.leads) toast('You lead now.');
  for (const line of news.said) {
    const isOnShow = lobby || local.sheet?.name === 'talk' || line.name === me?.name;
    if (!isOnShow || reactions.includes(line.text)) overhear(line, match?.players ?? lobby?.people ?? [], reactionSpan);
  }
  if (!match) return;
  announce(match);
  const isMine = match.seat >= 0 && match.turn === match.seat;
  if (news.thrown && match.dice?.thrown) tumble();
  if (news.thrown && isMine && match.dice?.fiveAlike || news.finished && match.result?.winners.includes(match.seat)) confetti();
  if (isMine && before.match?.turn !== match.turn && !match.break) callToTurn();
}

/** @param {Local['trouble']} trouble */
function report(trouble) {
  // A machine that was killed may have lost a move that it had taken, so the player may make it again.
  if (trouble !== local.trouble) change({ trouble, sent: unanswered ? local.sent : '' });
}

listen('click', 'submit');
watchSheet((dismissed) => change(dismissed ? { sheet: null } : {}));
arrivals.addEventListener('arrival', draw);
draw();
const reconnect = follow(table, paced(state, show), report);
