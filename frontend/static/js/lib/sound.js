/** Quiet sounds, made on the spot: there are no files to load. */

/** Each note is [start in s, pitch in Hz, length in s]. */
const SOUNDS = {
  move: [[0, 330, 0.07]],
  wall: [
    [0, 150, 0.09],
    [0.05, 110, 0.12],
  ],
  refused: [[0, 130, 0.16]],
  notify: [
    [0, 660, 0.12],
    [0.11, 880, 0.2],
  ],
  win: [
    [0, 392, 0.16],
    [0.13, 523, 0.16],
    [0.26, 659, 0.16],
    [0.39, 784, 0.5],
  ],
  lose: [
    [0, 330, 0.22],
    [0.2, 247, 0.45],
  ],
};
const VOLUME = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (document.documentElement.dataset.sound !== "on") return;
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [delay, pitch, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(VOLUME, start + 0.005);
    level.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
