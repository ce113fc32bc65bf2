// The Room zone: the invitation, and who is here.

import { byId, fillChildren, make, page, setText } from "./page.js";

/** @param {(text: string) => void} say */
export function setUpRoom(say) {
  const invitation = byId("invitation");
  const url = invitation.textContent ?? "";
  byId("share").hidden = !navigator.share;
  byId("share").onclick = () => navigator.share({ title: "Blackjack", url }).catch(() => {});
  byId("copy").onclick = async () => {
    let copied = true;
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      // Plain HTTP has no clipboard, but the older way still works from within a press.
      getSelection()?.selectAllChildren(invitation);
      copied = document.execCommand("copy");
    }
    say(copied ? page.words.copied : page.words.notCopied);
  };
}

/** @param {import("./types.js").Room} room */
export function showRoom(room) {
  fillChildren(
    byId("people"),
    room.people,
    () => make("li"),
    (item, person) => setText(item, `${person.name}: ${person.text}`),
  );
}
