// The table page.

import { comeAndGo } from "./arena-table.js";
import { callOnTurn, runClock } from "./attention.js";
import { catchUp } from "./catch-up.js";
import "./dialogs.js";
import { keepFocus } from "./focus.js";
import { keepCurrent } from "./live.js";
import { watchShuffle } from "./luck.js";
import { moveCards } from "./motion.js";
import { followPlace, keepPlace } from "./queue.js";
import { resendUnanswered } from "./resend.js";
import { applySettings } from "./settings.js";
import { handleTaps, say } from "./taps.js";

const form = document.getElementById("table-form");
const table = document.getElementById("table");

const isPlay = (path) => [form.getAttribute("action"), form.dataset.ready].includes(path);
resendUnanswered(form, isPlay, say);

let seated = "seated" in table.dataset;
table.addEventListener("live:updated", () => {
  if (seated && !("seated" in table.dataset)) say(form.dataset.unseated);
  seated = "seated" in table.dataset;
});

// A seat at a public table is freed once its page has been closed for a while.
setInterval(() => {
  if (!(seated && "public" in table.dataset && table.dataset.status === "waiting")) return;
  fetch(form.dataset.here, { method: "POST", body: new FormData(form) }).catch(() => {});
}, 15000);

keepCurrent(form, table, isPlay);
watchShuffle(form, table);
handleTaps(form, table);
comeAndGo(table);
keepFocus(table);
moveCards(table);
callOnTurn(table, form.dataset.called);
runClock(table);
catchUp(form, table);
followPlace(form, table);
const place = document.getElementById("place");
if (place) keepPlace(form, place);
applySettings(document.getElementById("settings"));
