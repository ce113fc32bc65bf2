// Keyboard shortcuts. A screen reader's browse mode swallows letters, but passes Alt+letter.

import { page } from "./page.js";

/** @param {(command: string) => void} run */
export function listenToKeys(run) {
  addEventListener("keydown", (event) => {
    const { target, key, code, altKey } = event;
    if (!page.preferences.keys || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (target instanceof Element && target.closest("input, textarea, select")) return;
    // On a Mac, Option turns a letter into a symbol; then the key's place tells which it was.
    const letter = altKey && !/^[a-z]$/i.test(key) ? code.replace("Key", "") : key;
    const command = letter.length === 1 && page.keys[letter.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) run(command);
  });
}
