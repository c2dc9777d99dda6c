/** @import { Intent, State } from './types.js' */

const address = `/table${location.pathname}`;
const silenceLimit = 5000; // the table beats every two seconds
const retryPause = 1000;

/**
 * Follows the table through sleep, lost Wi-Fi and restarts.
 * @param {(state: State) => void} show
 * @param {(trouble: '' | 'lost' | 'gone') => void} report
 * @returns {() => void} connects afresh
 */
export function follow(show, report) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let gone = false;

  /** @param {number} pause */
  function retryAfter(pause) {
    clearTimeout(timer);
    timer = setTimeout(() => { report('lost'); connect(); }, pause);
  }

  function connect() {
    if (gone) return;
    source?.close();
    const own = source = new EventSource(address);
    retryAfter(silenceLimit);
    own.addEventListener('beat', () => retryAfter(silenceLimit));
    own.addEventListener('state', (event) => {
      retryAfter(silenceLimit);
      report('');
      show(JSON.parse(event.data));
    });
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

  document.addEventListener('visibilitychange', () => document.hidden || connect());
  addEventListener('online', connect);
  connect();
  return connect;
}

/**
 * @param {Intent} intent
 * @returns {Promise<string>} why the table did not take it, or nothing
 */
export async function post(intent) {
  try {
    const answer = await fetch(address, {
      method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(intent), signal: AbortSignal.timeout(silenceLimit),
    });
    return await answer.text();
  } catch {
    return 'The table cannot be reached. Try again once it is back.';
  }
}
