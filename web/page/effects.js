// Motion, and what a screen reader is told.

/** @import { Line, Match, Plinko } from './types.js' */
import { named } from './dice.js';
import { byId, h } from './dom.js';
import { ballPath } from './pieces.js';

const tumbleTime = 420;
const fallTimeEachRow = 70;
const toastTime = 4000;
const floatTime = 3000;
const confettiPieces = 70;

export const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** A line of talk that is just one of these is shown as a reaction. */
export const reactions = ['👏', '😂', '😱', '🔥', '🤞'];

export function tumble() {
  if (stillness.matches) return;
  for (const [i, face] of document.querySelectorAll('.die:not(.kept) .face').entries()) {
    const turn = i % 2 ? 300 : -300;
    face.animate([
      { rotate: `${turn}deg`, translate: '0 -70%', scale: 0.7 },
      { rotate: `${turn / -25}deg`, translate: '0 6%', scale: 1, offset: 0.7 },
      { rotate: '0deg', translate: '0 0' },
    ], { duration: tumbleTime - 25 * i, easing: 'ease-out' });
  }
}

/**
 * @param {Plinko} plinko
 * @returns {number} how long it takes
 */
export function fall(plinko) {
  const duration = plinko.path.length * fallTimeEachRow;
  const frames = ballPath(plinko).map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)`, easing: 'ease-in' }));
  document.querySelector('.ball')?.animate(frames, { duration });
  return duration;
}

/**
 * Sends something across the front of the screen, once.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 */
function fly(element, frames, duration) {
  byId('sky').append(element);
  element.animate(frames, { duration, fill: 'both' });
  setTimeout(() => element.remove(), duration);
}

export function confetti() {
  if (stillness.matches) return;
  for (let i = 0; i < confettiPieces; i++) {
    const x = Math.random() * 100;
    fly(h(`i.confetti.p${i % 7}`), [
      { transform: `translate(${x}vw, ${-5 - Math.random() * 40}vh) rotate(0deg)` },
      { transform: `translate(${x + Math.random() * 20 - 10}vw, 105vh) rotate(${Math.random() * 1400 - 700}deg)` },
    ], 2000 + Math.random() * 1500);
  }
}

/**
 * @param {Line} line
 * @param {number} seat
 * @param {number} span how much of the screen's width it may rise in, in percent
 */
function float({ name, text, number }, seat, span) {
  const lanes = 5;
  const x = `${2 + ((number * 2) % lanes) * (span / lanes)}vw`;
  fly(h('div.reaction', {}, text, named(name, seat)), [
    { transform: `translate(${x}, 68vh)`, opacity: 0 },
    { opacity: 1, offset: 0.1 },
    { opacity: 1, offset: 0.75 },
    { transform: `translate(${x}, ${stillness.matches ? 68 : 45}vh)`, opacity: 0 },
  ], floatTime);
}

let toastTimer = 0;

/** @param {(string | Element)[]} content */
export function toast(...content) {
  byId('toast').replaceChildren(...content);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId('toast').replaceChildren(), toastTime);
}

/**
 * Shows what has just been said.
 * @param {Line} line
 * @param {{name: string}[]} people by seat
 * @param {number} span as for float
 */
export function overhear(line, people, span) {
  if (reactions.includes(line.text)) float(line, people.findIndex((p) => p.name === line.name), span);
  else toast(h('b', { dir: 'auto' }, line.name), ': ', h('span', { dir: 'auto' }, line.text));
}

/**
 * Tells a screen reader how things stand.
 * @param {Match} match
 */
export function announce({ dice, turns, status, notes, result }) {
  const thrown = dice?.thrown && !dice.rolling ? `Dice: ${dice.faces.join(', ')}` : turns.at(-1)?.text;
  const text = result?.title ?? [thrown, status, ...notes].filter(Boolean).join('. ').replaceAll('..', '.');
  if (!dice?.rolling && byId('announcer').textContent !== text) byId('announcer').textContent = text;
}
