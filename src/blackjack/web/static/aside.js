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
  new Connection({
    update({ announcement, view, cues = [] }) {
      const calls = cues.filter((cue) => cue === "turn" || cue === "nudge");
      keepAwake(view.in_round);
      if (!calls.length) return;
      announce(announcement);
      playCues(calls);
      setText(banner, announcement);
      banner.hidden = false;
    },
    goodbye() {},
    lost() {},
  });
}
