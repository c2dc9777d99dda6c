/** @import { Intent, State, Trouble } from './types.js' */

export const table = `/table/${location.pathname.split('/')[1]}`;
const silenceLimit = 5000; // the table beats every two seconds
const handoverTime = 3000;
const retryPause = 1000;

/** @type {State} */
export const nothingYet = {
  machine: '', address: '', closed: false, seatless: false, leader: '', phones: [],
  me: null, game: null, lobby: null, match: null, season: '', talk: [], question: null,
};

/**
 * Follows the table through sleep, lost Wi-Fi and restarts. A browser has six connections for
 * all its tabs, so only the latest to connect holds one, and passes on what it hears.
 * @param {string} address
 * @param {(state: State) => void} show
 * @param {(trouble: Trouble) => void} report
 * @returns {() => void} connects afresh
 */
export function follow(address, show, report) {
  const tabs = new BroadcastChannel(address);
  /** @type {EventSource | undefined} */
  let source;
  let since = 0;
  let timer = 0;
  let gone = false;

  /** @param {number} pause */
  function retryAfter(pause) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (source) report('lost');
      connect();
    }, pause);
  }

  /** @param {string} state empty for a beat */
  function hear(state) {
    retryAfter(source ? silenceLimit : handoverTime);
    report('');
    if (state) show(JSON.parse(state));
  }

  /** @param {string} state */
  function pass(state) {
    tabs.postMessage({ since, state });
    hear(state);
  }

  function letGo() {
    source?.close();
    source = undefined;
  }

  function connect() {
    if (gone) return;
    letGo();
    const own = source = new EventSource(address);
    since = Date.now() + Math.random();
    retryAfter(silenceLimit);
    own.addEventListener('beat', () => pass(''));
    own.addEventListener('state', (event) => pass(event.data));
    own.addEventListener('error', async () => {
      own.close();
      retryAfter(retryPause);
      const answer = await fetch(location.pathname, { method: 'HEAD' }).catch(() => null); // unreachable, which the retry reports
      if (own === source && answer?.status === 404) {
        gone = true; // each further try would count as a guess against this phone
        clearTimeout(timer);
        report('gone');
      } else if (own === source && answer?.status === 429) {
        retryAfter(silenceLimit);
      }
    });
  }

  tabs.addEventListener('message', ({ data }) => {
    if (source && data.since < since) return;
    letGo();
    hear(data.state);
  });
  document.addEventListener('freeze', letGo);
  addEventListener('pagehide', letGo);
  document.addEventListener('visibilitychange', () => document.hidden || connect());
  addEventListener('online', connect);
  connect();
  return connect;
}

/**
 * What a page says while it has no table.
 * @param {Trouble} trouble
 * @param {State} state
 */
export function adviceFor(trouble, { machine, closed, match }) {
  const who = machine ? `${machine}'s machine` : 'The machine';
  if (!trouble) return '';
  if (trouble === 'gone') return 'This table is no more. Scan the new code, which is on the game’s screen.';
  if (closed && (!match || match.result)) return `${who} has closed the table. Next time, scan the new code.`;
  if (closed) return `${who} has left. The match is saved, and goes on here once it runs “yahtzee resume”.`;
  const mend = match && !match.result ? '“yahtzee resume” there brings this page back' : 'open a table there, and scan its new code';
  return `${who} cannot be reached. Check the Wi-Fi, and that it is awake. After a crash, ${mend}.`;
}

/** @typedef {{refusal: string, nameTaken: boolean}} Answer */

/** @param {number} time @returns {Promise<null>} */
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time, null));

/**
 * @param {Intent} intent
 * @returns {Promise<Answer?>} null if the table has not answered in time
 */
export function post(intent) {
  const asking = fetch(table, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(intent) })
    .then(async (answer) => (answer.status >= 500 ? null : { refusal: await answer.text(), nameTaken: answer.status === 428 }))
    .catch(() => null);
  return Promise.race([asking, pause(2 * silenceLimit)]);
}

/**
 * Posts a move until the table has it. That is safe, since a move names its step.
 * @param {Intent} move
 * @param {() => boolean} isPending
 * @returns {Promise<Answer?>} null if the match has moved on
 */
export async function insist(move, isPending) {
  while (isPending()) {
    const answer = await post(move);
    if (answer && !answer.refusal) return answer;
    await pause(retryPause); // a refusal may only mean that an earlier try got through
    if (answer && isPending()) return answer;
  }
  return null;
}

/** @param {string} what */
export async function get(what) {
  const answer = await fetch(`${table}/${what}`).catch(() => null); // which is said below
  if (!answer || answer.status >= 500) throw new Error('The table cannot be reached.');
  if (!answer.ok) throw new Error(await answer.text());
  return answer;
}
