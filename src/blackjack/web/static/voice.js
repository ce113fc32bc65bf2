// The built-in voice, for people with no screen reader.

import { page } from "./page.js";

const VOICES_WAIT_MS = 1000;

const started = performance.now();
const synthesis = () => /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);
/** @type {Set<SpeechSynthesisUtterance>} */
const waiting = new Set();

/** The device's voices for the player's language; those that need no network come first. */
export function voices() {
  return (synthesis()?.getVoices() ?? [])
    .filter((voice) => voice.lang.toLowerCase().split(/[-_]/)[0] === page.preferences.language)
    .sort((a, b) => +b.localService - +a.localService || +b.default - +a.default);
}

/** Browsers list their voices a moment after loading, and never say that there are none. */
export function voicesKnown() {
  return voices().length > 0 || performance.now() - started > VOICES_WAIT_MS;
}

export function findVoice() {
  const all = voices();
  return all.find((voice) => voice.name === page.preferences.voice_name) ?? all[0];
}

/**
 * @param {string} text
 * @param {boolean} counted Whether it counts towards a backlog.
 * @param {() => void} otherwise Called if the browser would not speak, as before the first touch.
 */
export function speak(text, counted, otherwise) {
  const utterance = new SpeechSynthesisUtterance(text);
  const voice = findVoice();
  utterance.voice = voice ?? null;
  utterance.lang = voice?.lang ?? page.preferences.language;
  utterance.rate = page.preferences.voice_rate / 100;
  utterance.onstart = utterance.onend = () => waiting.delete(utterance);
  utterance.onerror = ({ error }) => {
    waiting.delete(utterance);
    if (error !== "canceled" && error !== "interrupted") otherwise();
  };
  if (counted) waiting.add(utterance);
  synthesis()?.speak(utterance);
}

export function unspoken() {
  return waiting.size;
}

export function stopSpeaking() {
  if (waiting.size) synthesis()?.cancel();
  waiting.clear();
}

// An iPhone speaks only after it has once been asked to from within a touch.
addEventListener(
  "click",
  () => page.preferences.voice && synthesis()?.speak(new SpeechSynthesisUtterance("")),
  { once: true, capture: true },
);
