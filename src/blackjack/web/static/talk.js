// Talk. It is said after the game's announcements, and never touches the field being typed in.

import { announce } from "./announcer.js";
import { byId, make, page } from "./page.js";

const KEPT = 50;
/** Far beyond a message's length, so the server says what is wrong; yet small enough to send. */
const LONGEST_SENT = 600;

const field = () => /** @type {HTMLInputElement} */ (byId("message"));
/** @type {{id: string, text: string} | undefined} */
let sending;
/** The number of the latest message that was said, or counted as new. */
let heardUpTo = Number.POSITIVE_INFINITY;

/** @param {(command: string, details: {text: string}) => string | undefined} run */
export function setUpTalk(run) {
  byId("writing").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field().value;
    if (sending?.text === text) return; // A double tap.
    const id = run("say", { text: text.slice(0, LONGEST_SENT).replace(/\p{Cs}/gu, "") });
    sending = id ? { id, text } : undefined;
  });
}

/** @param {import("./types.js").Update} update */
export function showTalk({ kind, announcement, reply_to, talk, number }) {
  if (kind === "summary" || reply_to === sending?.id) {
    // What was refused, or lost with the connection, stays in the field.
    if (kind === "talk" && field().value === sending?.text) field().value = "";
    sending = undefined;
  }
  if (!talk) return;
  list(talk, kind !== "talk");
  if (document.visibilityState !== "visible") return;
  if (kind === "talk") {
    announce(announcement, { aside: true });
  } else if (kind === "summary") {
    const missed = talk.filter((line) => line.number > heardUpTo).length;
    if (missed) announce(page.words.missed.replace("#", `${missed}`), { aside: true });
  }
  heardUpTo = number;
}

/**
 * Lines that are there already keep their nodes.
 * @param {import("./types.js").Line[]} lines Newest first.
 * @param {boolean} whole
 */
function list(lines, whole) {
  const messages = byId("messages");
  const items = /** @type {HTMLElement[]} */ ([...messages.children]);
  const shown = new Map(items.map((item) => [Number(item.dataset.number), item]));
  for (const [number, item] of whole ? shown : []) {
    if (!lines.some((line) => line.number === number)) item.remove();
  }
  /** @type {HTMLElement | undefined} */
  let newer;
  for (const { number, text } of lines) {
    const item = shown.get(number) ?? make("li", "", text);
    item.dataset.number = `${number}`;
    if (!item.parentNode)
      messages.insertBefore(item, newer ? newer.nextSibling : messages.firstChild);
    newer = item;
  }
  while (messages.children.length > KEPT) messages.lastElementChild?.remove();
  messages.hidden = messages.children.length === 0;
}
