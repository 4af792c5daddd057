// A puzzle or a mistake. The server answers a press with some tables, which this shows in turn.

import "./dialogs.js";
import { keepFocus } from "./focus.js";
import { redraw } from "./morph.js";
import { moveCards } from "./motion.js";
import { handleTaps, say } from "./taps.js";

const PAUSE = { move: 700, trick: 1300, lost: 2200 };
const PATIENCE = 15000;
const LATE_PRESS = 400;

const form = document.getElementById("table-form");
const table = document.getElementById("table");

let skipped = false;
let endPause = () => {};

function pause() {
  const shown = "lost" in table.dataset ? "lost" : table.querySelector(".taken") ? "trick" : "move";
  return new Promise((resolve) => {
    endPause = resolve;
    setTimeout(resolve, PAUSE[shown]);
  });
}

async function press(button) {
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  const response = await fetch(form.getAttribute("action"), {
    method: "POST",
    body,
    headers: { "HX-Request": "true" },
    signal: AbortSignal.timeout(PATIENCE),
  });
  const answer = new DOMParser().parseFromString(await response.text(), "text/html");
  const tables = [...answer.querySelectorAll(".exercise")];
  if (!tables.length) throw new Error(response.statusText);

  // So that reloading, or coming back, finds this puzzle and not the next.
  history.replaceState(null, "", form.getAttribute("action"));
  say(answer.getElementById("notice").textContent);
  const last = tables.pop();
  skipped = false;
  for (const passing of tables) {
    if (skipped) break;
    redraw(table, passing);
    await pause();
  }
  const wasOnSkip = !skipped && table.querySelector("#skip:focus-visible");
  redraw(table, last);
  // The focus has moved to a card, which an Enter that was meant for Skip must not play.
  if (wasOnSkip) await new Promise((resolve) => setTimeout(resolve, LATE_PRESS));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  await press(event.submitter).catch(() => say(form.dataset.unsent));
  form.removeAttribute("aria-busy");
});

table.addEventListener("click", ({ target }) => {
  if (!target.closest("#skip")) return;
  skipped = true;
  endPause();
});

handleTaps(form, table);
keepFocus(table);
moveCards(table);
