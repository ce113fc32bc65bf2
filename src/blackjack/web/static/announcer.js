// The one way by which the page speaks. docs/accessibility.md has the reason for each rule here.

import { byId, make, page } from "./page.js";
import { findVoice, speak, stopSpeaking, unspoken, voicesKnown } from "./voice.js";

const GAP_MS = 300;
const KEPT_MS = 8000;
const LONGEST_BACKLOG = 5;

const region = byId("announcer");
/** @type {{text: string, aside: boolean}[]} */
let queue = [];
let freeAt = 0;
let timer = 0;
let padded = false;
let toldNoVoice = false;
/** @type {(() => void) | undefined} */
let onBacklog;

/** @param {() => void} handler Called in place of a backlog, to say where things stand. */
export function whenBehind(handler) {
  onBacklog = handler;
}

/**
 * @param {string} text
 * @param {{delay?: number, aside?: boolean}} [options] An aside waits for the game's announcements.
 */
export function announce(text, { delay = 0, aside = false } = {}) {
  if (!text || document.visibilityState !== "visible") return;
  queue.push({ text, aside });
  if (onBacklog && queue.filter((item) => !item.aside).length + unspoken() > LONGEST_BACKLOG) {
    queue = queue.filter((item) => item.aside);
    stopSpeaking();
    onBacklog();
  }
  freeAt = Math.max(freeAt, performance.now() + delay);
  flush();
}

function flush() {
  clearTimeout(timer);
  if (!queue.length) return;
  const wait = page.preferences.voice && !voicesKnown() ? 50 : freeAt - performance.now();
  if (wait > 0) {
    timer = setTimeout(flush, wait);
    return;
  }
  const aside = queue.every((item) => item.aside);
  const texts = queue.filter((item) => item.aside === aside).map((item) => item.text);
  queue = queue.filter((item) => item.aside !== aside);
  say(texts.join(" "), aside);
  freeAt = performance.now() + GAP_MS;
  flush();
}

/**
 * @param {string} text
 * @param {boolean} aside
 */
function say(text, aside) {
  if (!page.preferences.voice) {
    write(text);
  } else if (findVoice()) {
    speak(text, !aside, () => write(text));
  } else {
    write(toldNoVoice || text === page.words.noVoice ? text : `${page.words.noVoice} ${text}`);
    toldNoVoice = true;
  }
}

/** @param {string} text */
function write(text) {
  const message = make("div", "", padded ? `${text}\u00a0` : text);
  padded = !padded;
  region.append(message);
  setTimeout(() => message.remove(), KEPT_MS);
}
