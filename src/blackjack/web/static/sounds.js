// Synthesised sounds. They are quiet, and over in a third of a second, so as not to cover speech.

import { page } from "./page.js";

const LOUDEST = 0.25;
const NOTE_SECONDS = 0.11;

/** Each cue's notes, as [start in seconds, hertz]; 0 Hz is the rustle of a card. */
export const SOUNDS = /** @type {Record<string, [number, number][]>} */ ({
  deal: [0, 0.06, 0.12, 0.18].map((start) => [start, 0]),
  card: [[0, 0]],
  win: [523, 784].map((hertz, index) => [index * 0.09, hertz]),
  loss: [294, 196].map((hertz, index) => [index * 0.09, hertz]),
  tie: [392, 392].map((hertz, index) => [index * 0.12, hertz]),
  blackjack: [523, 659, 784, 1047].map((hertz, index) => [index * 0.06, hertz]),
  turn: [1175, 880, 1175].map((hertz, index) => [index * 0.07, hertz]),
  nudge: [147, 147, 147].map((hertz, index) => [index * 0.1, hertz]),
});

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only from a touch or a key on, and a phone suspends it when it locks.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => page.preferences.sounds && wake(), { capture: true });
}

// Making the context is slow, and would hold up the first announcement if left to the first press.
setTimeout(() => {
  if (page.preferences.sounds) audio ??= new AudioContext();
}, 200);

function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {string[]} cues Only the last, which is the weightiest, is played. */
export function playCues(cues) {
  const cue = cues.at(-1);
  if (!cue || document.visibilityState !== "visible") return;
  const { sounds, volume, vibration } = page.preferences;
  if (sounds && volume && audio) compose(audio, cue, volume);
  if (vibration && (cue === "turn" || cue === "nudge")) navigator.vibrate?.([80, 60, 80]);
}

/**
 * @param {BaseAudioContext} context
 * @param {string} cue
 * @param {number} volume From 1 to 100.
 */
export function compose(context, cue, volume) {
  for (const [offset, hertz] of SOUNDS[cue] ?? []) {
    const start = context.currentTime + offset;
    const source = hertz
      ? new OscillatorNode(context, { type: "triangle", frequency: hertz })
      : new AudioBufferSourceNode(context, { buffer: rustle(context) });
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime((LOUDEST * volume) / 100, start + 0.008);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    source.connect(envelope).connect(context.destination);
    source.start(start);
    source.stop(start + NOTE_SECONDS);
  }
}

/** @param {BaseAudioContext} context */
function rustle(context) {
  const length = Math.round(context.sampleRate * 0.05);
  const buffer = context.createBuffer(1, length, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < length; index++) samples[index] = Math.random() * 1.4 - 0.7;
  return buffer;
}
