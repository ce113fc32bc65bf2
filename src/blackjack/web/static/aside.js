// On a page opened from a room, the player stays present and hears when their turn comes.

import { announce } from "./announcer.js";
import { Connection } from "./connection.js";
import { keepAwake } from "./device.js";
import { make, page, setText } from "./page.js";
import { playCues } from "./sounds.js";

export function stayInRoom() {
  if (!page.room) return;
  const banner = make("p", "notice");
  banner.hidden = true;
  document.querySelector("h1")?.after(banner);
  let connected = false;
  /** @param {string} text */
  const tell = (text) => {
    if (!text) return;
    announce(text);
    setText(banner, text);
    banner.hidden = false;
  };
  new Connection({
    update({ kind, announcement, view, cues = [] }) {
      const calls = cues.filter((cue) => cue === "turn" || cue === "nudge");
      keepAwake(view.in_round);
      // A later summary is the only time that they hear what the computer played for them.
      if (calls.length || (kind === "summary" && connected)) tell(announcement);
      connected = true;
      playCues(calls);
    },
    goodbye({ announcement, retry }) {
      if (!retry) tell(announcement);
    },
    lost() {},
  });
}
