// Every page that has no table: the first page, the help, a refusal.

import { announce } from "./announcer.js";
import { stayInRoom } from "./aside.js";
import { prepareForOffline } from "./device.js";

const notice = document.getElementById("notice");
if (notice) {
  announce(notice.textContent ?? "", { delay: 500 });
  history.replaceState(null, "", location.pathname); // A reload must not say it again.
}

// The first page's form has two buttons, and Enter alone would always choose Create.
const code = document.getElementById("code");
const join = document.getElementById("join");
if (code instanceof HTMLInputElement && join) {
  code.form?.addEventListener("keydown", (event) => {
    const inField = event.target instanceof HTMLInputElement;
    if (event.key !== "Enter" || !inField || !(code.value || event.target === code)) return;
    event.preventDefault();
    join.click();
  });
}

stayInRoom();
prepareForOffline();
