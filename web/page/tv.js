// The table for a whole room to see. It has no seat, and takes no tap.

/** @import { State, Trouble, Turn } from './types.js' */
import { adviceFor, follow, nothingYet, table } from './connection.js';
import { play, tunes } from './device.js';
import { byId } from './dom.js';
import { announce, confetti, overhear, tumble } from './effects.js';
import { put, showTrouble } from './frame.js';
import { arrivals } from './lookback.js';
import { landingTime, newsBetween, paced } from './moments.js';
import { feat, finishScene, lobbyScene, matchScene, waitingScene } from './scenes.js';

const featTime = 3200;
/** The dice are seen to fall before the room is told. */
const featDelay = 500;
const reactionSpan = 50;

let state = nothingYet;
/** @type {Trouble} */
let trouble = '';
/** @type {Turn?} */
let landing = null;
let featTimer = 0;

/** @returns {[kind: string, scene: Element]} */
function scene() {
  const { lobby, match } = state;
  if (lobby) return ['lobby', lobbyScene(state, lobby)];
  if (!match) return ['waiting', waitingScene()];
  return match.result ? ['finish', finishScene(state, match, match.result)] : ['match', matchScene(state, match, landing)];
}

function draw() {
  put(byId('view'), ...scene());
  showTrouble(adviceFor(trouble, state));
}

/** @param {Element} content */
function celebrate(content) {
  byId('feat').replaceChildren(content);
  clearTimeout(featTimer);
  featTimer = setTimeout(() => byId('feat').replaceChildren(), featTime);
  confetti();
  play(tunes.feat);
}

/** @param {State} next */
function show(next) {
  const { thrown, landed, finished, said } = newsBetween(state, next);
  const { match, lobby } = state = next;
  if (thrown || landed) landing = landed ?? null;
  if (landed) {
    play(tunes.score);
    setTimeout(() => {
      if (landing === landed) landing = null;
      draw();
    }, landingTime);
  }
  draw();
  for (const line of said) overhear(line, match?.players ?? lobby?.people ?? [], reactionSpan);
  if (!match) return;
  announce(match);
  if (thrown && match.dice?.thrown) tumble();
  if (thrown && match.dice?.fiveAlike) setTimeout(celebrate, featDelay, feat(match, match.dice));
  if (finished && match.result?.ranked) {
    confetti();
    play(tunes.feat);
  }
}

addEventListener('click', () => {
  byId('invitation').hidden = true;
  document.documentElement.requestFullscreen?.().catch(() => {}); // then it stays in its window
});
arrivals.addEventListener('arrival', draw);
draw();
follow(`${table}/tv`, paced(state, show), (now) => {
  if (now === trouble) return;
  trouble = now;
  draw();
});
