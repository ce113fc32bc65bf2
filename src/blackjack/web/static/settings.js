// Settings are saved as they are changed.

import { announce } from "./announcer.js";
import { stayInRoom } from "./aside.js";
import { byId, page, setText } from "./page.js";
import { playCues } from "./sounds.js";
import { findVoice, speak, voices } from "./voice.js";

const form = /** @type {HTMLFormElement} */ (byId("settings"));
const voiceList = /** @type {HTMLSelectElement} */ (byId("voice_name"));
/** @type {Record<string, string>} Turning one on turns the other off. */
const RIVALS = { hint: "correct", correct: "hint" };
/** Saves go one at a time, so the last change is the one that stays. */
let saving = Promise.resolve();

/** @param {HTMLInputElement | HTMLSelectElement} field */
function currentValue(field) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked;
  return field.type === "range" ? Number(field.value) : field.value;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string | number | boolean} value
 */
async function save(field, value) {
  const body = new URLSearchParams({ [field.name]: `${value}` });
  const saved = await fetch("/settings", { method: "POST", body, keepalive: true }).then(
    (response) => response.ok,
    () => false,
  );
  byId("said").hidden = saved;
  if (!saved) {
    form.reset(); // Back to what was last saved.
    setText(byId("said"), page.words.notSaved);
    announce(page.words.notSaved);
  } else if (field.name === "language") {
    history.replaceState(null, "", `#${field.id}`);
    location.reload();
  } else {
    markSaved(field, value);
    const rival = form.elements.namedItem(RIVALS[field.name] ?? "");
    if (value && rival instanceof HTMLInputElement) rival.checked = rival.defaultChecked = false;
    Object.assign(page.preferences, { [field.name]: value });
    giveSample(field.name);
  }
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string | number | boolean} value
 */
function markSaved(field, value) {
  if (field instanceof HTMLSelectElement) {
    for (const option of field.options) option.defaultSelected = option.value === value;
  } else if (typeof value === "boolean") {
    field.defaultChecked = value;
  } else {
    field.defaultValue = `${value}`;
  }
}

/** @param {string} name */
function giveSample(name) {
  if (name === "volume" || name === "sounds") playCues(["win"]);
  if (name === "vibration") playCues(["turn"]);
  if (!name.startsWith("voice")) return;
  listVoices();
  if (!page.preferences.voice) return;
  if (findVoice()) speak(page.words.sample, false, () => {});
  else announce(page.words.noVoice);
}

function listVoices() {
  for (const { name } of voices()) {
    const chosen = name === page.preferences.voice_name;
    const listed = [...voiceList.options].some((option) => option.value === name);
    if (!listed) voiceList.add(new Option(name, name, chosen, chosen));
  }
  setText(byId("no-voice"), page.words.noVoice);
  byId("no-voice").hidden = !page.preferences.voice || voices().length > 0;
}

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  const value = currentValue(target);
  saving = saving.then(() => save(target, value));
});
window.speechSynthesis?.addEventListener("voiceschanged", listVoices);
listVoices();
if (location.hash.startsWith("#language-"))
  document.getElementById(location.hash.slice(1))?.focus();
stayInRoom();
