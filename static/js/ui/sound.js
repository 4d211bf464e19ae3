// Short sounds, made on the spot, and the vibration that goes with them.

/** @typedef {keyof typeof TUNES} Tune */

/** Each tune is its pitches in hertz, then the seconds that a note rings. */
const TUNES = {
  move: { notes: [330], ring: 0.09 },
  push: { notes: [150, 110], ring: 0.2 },
  notice: { notes: [587, 784], ring: 0.25 },
  low: { notes: [988, 988, 988], ring: 0.08 },
  won: { notes: [392, 494, 587, 784], ring: 0.5 },
  lost: { notes: [392, 330, 262], ring: 0.5 },
};
const NOTE_GAP_SECONDS = 0.1;

/** @type {AudioContext | undefined} */
let audio;
let quietUntil = 0;

// A browser allows sound only from within a tap, and iOS takes the right away again after a sleep.
for (const type of ["touchend", "click", "keydown"]) {
  addEventListener(type, unlockSound, true);
}

/** Outside a tap this works only where the browser remembers one from the page before. */
export function unlockSound() {
  if (!window.AudioContext) return undefined;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  return audio;
}

/**
 * @param {Tune} tune
 * @param {boolean} vibrate
 */
export function play(tune, vibrate) {
  if (!audio) return;
  // Before the first tap a browser refuses to vibrate.
  if (vibrate && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(40);
  // A catch-up brings many moves at once, and they make one sound.
  const isMove = tune === "move" || tune === "push";
  if (audio.state !== "running" || (isMove && audio.currentTime < quietUntil)) return;
  quietUntil = audio.currentTime + NOTE_GAP_SECONDS;

  const { notes, ring } = TUNES[tune];
  for (const [i, frequency] of notes.entries()) {
    const start = audio.currentTime + i * NOTE_GAP_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + ring);
  }
}
