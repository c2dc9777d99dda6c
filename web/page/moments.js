// Tells what is new between two states, and gives each thing the time to be seen.

/** @import { Line, Match, State, Turn } from './types.js' */
import { fall, stillness } from './effects.js';

/** How long a score stays on show, and so the last one before the result. */
export const landingTime = 1700;

/**
 * @param {State} before
 * @param {State} now
 * @returns {{thrown: boolean, landed: Turn | undefined, finished: boolean, said: Line[]}}
 */
export function newsBetween(before, now) {
  const [old, match] = [before.match, now.match];
  const said = before.machine ? now.talk.filter((line) => line.number > (before.talk.at(-1)?.number ?? 0)) : [];
  if (!old || !match || old.id !== match.id) return { thrown: false, landed: undefined, finished: false, said };
  const turn = match.turns.at(-1);
  return {
    thrown: match.rolls > old.rolls,
    landed: turn?.step === old.turns.at(-1)?.step ? undefined : turn,
    finished: Boolean(match.result && !old.result),
    said,
  };
}

/**
 * Passes states on, but holds one back while it would give away the end of an animation.
 * @param {State} first
 * @param {(state: State) => void} show
 * @returns {(state: State) => void}
 */
export function paced(first, show) {
  let shown = first;
  /** @type {State?} */
  let heldBack = null;

  /** @param {State} next */
  function pass(next) {
    shown = next;
    show(next);
  }

  /**
   * @param {State} next
   * @param {number} time
   * @param {(latest: State) => void} then
   */
  function holdBack(next, time, then) {
    heldBack = next;
    setTimeout(() => {
      const latest = heldBack ?? next;
      heldBack = null;
      then(latest);
    }, time);
  }

  /** @param {State} next */
  function land(next) {
    if (!next.match || !newsBetween(shown, next).finished) return pass(next);
    pass({ ...next, match: { ...next.match, result: null } });
    holdBack(next, landingTime, pass);
  }

  return (next) => {
    const plinko = next.match?.plinko;
    if (heldBack) {
      heldBack = next;
    } else if (plinko?.path.length && newsBetween(shown, next).thrown && !stillness.matches) {
      pass({ ...shown, match: { .../** @type {Match} */ (shown.match), myMove: false, plinko: { ...plinko, falling: true } } });
      holdBack(next, fall(plinko) + 200, land);
    } else {
      land(next);
    }
  };
}
