/** Quiet sounds, made on the spot: there are no files to load. */

/** Each note is [start in s, pitch in Hz, length in s]. */
const SOUNDS = {
  move: [[0, 330, 0.07]],
  wall: [
    [0, 150, 0.09],
    [0.05, 110, 0.12],
  ],
  refused: [[0, 130, 0.16]],
  message: [[0, 990, 0.09]],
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
const LATEST_MS = 1000;

/** @type {AudioContext | undefined} */
let audio;

// Safari starts audio only inside a gesture, and stops it again for a call or a locked screen.
for (const name of ["touchend", "click", "keydown"]) addEventListener(name, startAudio, true);
// The gesture that switches sound on has done so only once its change has bubbled.
addEventListener("change", startAudio);

/** @returns {Promise<AudioContext | null>} settles once sound can be heard, or null if it is off */
async function startAudio() {
  if (document.documentElement.dataset.sound !== "on") return null;
  if (navigator.userActivation?.hasBeenActive === false) return null;
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume().catch(() => {});
  return audio.state === "running" ? audio : null;
}

/** @param {keyof typeof SOUNDS} name */
export async function playSound(name) {
  const asked = performance.now();
  const context = await startAudio();
  // Otherwise all that happened during an interruption would sound together at its end.
  if (!context || performance.now() - asked > LATEST_MS) return;
  for (const [delay, pitch, length] of SOUNDS[name]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: pitch });
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(VOLUME, start + 0.005);
    level.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(level).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
