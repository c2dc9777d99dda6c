// Sound, vibration and the screen's sleep.

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => localStorage.getItem('muted') === 'yes';

/** @param {boolean} muted */
export const setMuted = (muted) => localStorage.setItem('muted', muted ? 'yes' : 'no');

/** Notes in hertz. */
export const tunes = { turn: [660, 880], score: [784], feat: [523, 659, 784, 1047, 784, 1047] };

/** @param {number[]} notes */
export function play(notes) {
  const [noteGap, noteTime] = [0.12, 0.25];
  if (audio?.state !== 'running' || isMuted()) return;
  for (const [i, frequency] of notes.entries()) {
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    const start = audio.currentTime + noteGap * i;
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + noteTime);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + noteTime);
  }
}

export function callToTurn() {
  if (audio && !isMuted()) navigator.vibrate?.([90, 60, 90]);
  play(tunes.turn);
}

/** @type {WakeLockSentinel | undefined} */
let wakeLock;

/** A lock ends both sound and the wake lock. The browser may refuse either, and the game goes on. */
async function stayAwake() {
  if (document.hidden) return;
  audio?.resume().catch(() => {});
  if (wakeLock?.released !== false) wakeLock = await navigator.wakeLock?.request('screen').catch(() => undefined);
}

document.addEventListener('visibilitychange', stayAwake);
addEventListener('click', () => {
  // A browser lets a page make sounds only once it has been touched. Making the context is slow, so the tap shows first.
  if (audio) stayAwake();
  else requestAnimationFrame(() => setTimeout(() => (audio ??= new AudioContext()).resume().then(stayAwake, stayAwake)));
});
stayAwake();
