// Motion, sound and speech.

/** @import { Match, Plinko } from './types.js' */
import { ballPath } from './pieces.js';
import { byId } from './dom.js';

const tumbleTime = 420;
const fallTimeEachRow = 70;
const toastTime = 4000;

export const stillness = matchMedia('(prefers-reduced-motion: reduce)');

export function tumble() {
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

/** @type {AudioContext | undefined} */
let audio;
// A browser lets a page make sounds only once it has been touched.
addEventListener('click', () => (audio ??= new AudioContext()).resume());

export function callToTurn() {
  if (!audio) return;
  navigator.vibrate?.([90, 60, 90]);
  for (const [i, frequency] of [660, 880].entries()) {
    const [tone, volume, start] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 }), audio.currentTime + 0.12 * i];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.25);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  }
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId('toast').textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { byId('toast').textContent = ''; }, toastTime);
}

/**
 * Tells a screen reader how things stand.
 * @param {Match} match
 */
export function announce({ dice, log, status, notes, result }) {
  const thrown = dice?.thrown && !dice.rolling ? `Dice: ${dice.faces.join(', ')}` : log.at(-1)?.text;
  const text = result?.headline ?? [thrown, status, ...notes].filter(Boolean).join('. ');
  if (!dice?.rolling && byId('announcer').textContent !== text) byId('announcer').textContent = text;
}
