// The table's buttons and its notices.

import { keepCurrent } from "./live.js";
import { watchShuffle } from "./luck.js";

const form = document.getElementById("table-form");
const notice = document.getElementById("notice");

let fading = 0;
function fade() {
  clearTimeout(fading);
  if (notice.textContent) fading = setTimeout(say, 5000, "");
}
function say(text) {
  notice.textContent = text;
}
new MutationObserver(fade).observe(notice, { childList: true });
fade();

// The answer to a first click can lay another card under the pointer before the second arrives.
let movedAt = -Infinity;
function isSecondClick(event, button) {
  if (button.id === "draw" && event.detail > 2) return false; // somebody who wants several cards
  const quickTap = event.pointerType === "touch" && event.timeStamp - movedAt < 400;
  return event.detail > 1 || quickTap;
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (isSecondClick(event, button)) return event.preventDefault();
  if (button.name === "move") movedAt = event.timeStamp;
  if (button.dataset.copy) copy(button);
  else if (button.ariaDisabled) say(document.getElementById("advice")?.textContent ?? "");
  else say("");
});

async function copy(button) {
  const link = document.getElementById(button.dataset.copy);
  getSelection().selectAllChildren(link);
  try {
    await navigator.clipboard.writeText(link.textContent);
  } catch {
    // There is no clipboard on a plain-HTTP address, which is what a club's laptop has.
    if (!document.execCommand("copy")) return;
  }
  say(button.dataset.copied);
}

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt === form && !detail.successful) say(form.dataset.unsent);
});

const table = document.getElementById("table");
watchShuffle(form, table);
keepCurrent(form, table);

let seated = "seated" in table.dataset;
table.addEventListener("live:updated", () => {
  if (seated && !("seated" in table.dataset)) say(form.dataset.unseated);
  seated = "seated" in table.dataset;
});
