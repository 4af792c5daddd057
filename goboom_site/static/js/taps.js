// What a tap on the table does before, or instead of, going to the server.

import { wants } from "./settings.js";

const FORCED_PAUSE = 900;

const notice = document.getElementById("notice");
let fading = 0;

function fade() {
  clearTimeout(fading);
  if (notice.textContent) fading = setTimeout(say, 5000, "");
}
new MutationObserver(fade).observe(notice, { childList: true });
fade();

export function say(text) {
  notice.textContent = text;
}

export function handleTaps(form, table) {
  let movedAt = -Infinity;
  let picked = null;
  let hint = "";

  // The answer to a first click can lay another card under the pointer before the second arrives.
  function isSecondClick(event, button) {
    if (button === picked) return false;
    if (button.id === "draw" && event.detail > 2) return false; // somebody who wants several cards
    return event.detail > 1 || (event.pointerType === "touch" && event.timeStamp - movedAt < 400);
  }

  function pick(card) {
    picked?.classList.remove("picked");
    picked = card;
    picked?.classList.add("picked");
  }

  // A click is held until the last one's outcome shows. It is made again, if it still means the same.
  const meaning = ({ formAction, name, value }) => [formAction, value, name === "move" && table.dataset.version].join();
  let sent = "";
  let held = null;
  function sendOrHold(event, button) {
    if (!form.matches(".htmx-request, [aria-busy]")) {
      sent = meaning(button);
      return;
    }
    event.preventDefault();
    if (meaning(button) !== sent) held = { button, meant: meaning(button) };
  }
  function release() {
    if (!held) return;
    const { button, meant } = held;
    held = null;
    setTimeout(() => button.isConnected && meaning(button) === meant && button.click());
  }
  form.addEventListener("htmx:afterRequest", ({ detail }) => detail.elt === form && release());
  form.addEventListener("live:ready", release);

  function whyNot(card) {
    const told = document.getElementById("advice");
    const advice = told?.textContent.trim() ?? "";
    const unfit = form.dataset.unfit.replace("{card}", card.getAttribute("aria-label"));
    return card.closest(".choosing") && !told?.matches("[data-alone]") ? `${unfit} ${advice}` : advice;
  }

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button || event.defaultPrevented) return;
    if (isSecondClick(event, button)) return event.preventDefault();
    // A card that asks for a suit takes two taps anyway.
    const needsAnother = wants("tap_twice") && event.isTrusted && button.matches(".held[name=move]");
    if (needsAnother && button !== picked) {
      event.preventDefault();
      pick(button);
      return say(form.dataset.again);
    }
    pick(null);
    if (button.name === "move") movedAt = event.timeStamp;
    hint = button.getAttribute("aria-disabled") ? whyNot(button) : "";
    say(hint);
    if (button.type === "submit" && button.form === form) sendOrHold(event, button);
    if (button.type === "submit" && button.name !== "pace") button.closest("dialog")?.close();
  });

  // The whole table is one form, so Enter would otherwise press its first button.
  form.addEventListener("keydown", (event) => {
    const part = event.target.matches("input") && event.target.closest(".inline-field, #bots");
    if (event.key !== "Enter" || event.isComposing || !part) return;
    event.preventDefault();
    part.querySelector("button").click();
  });

  let forced = 0;
  function playIfForced() {
    clearTimeout(forced);
    if (!wants("play_forced") || !("forced" in table.dataset)) return;
    const pause = FORCED_PAUSE + Number(table.dataset.linger);
    forced = setTimeout(() => table.querySelector("button[name=move]")?.click(), pause);
  }

  table.addEventListener("live:updated", () => {
    if (hint && notice.textContent === hint) say(""); // it was about the table as it was
    pick(picked?.isConnected && picked.name === "move" ? picked : null);
    playIfForced();
  });
  document.getElementById("settings")?.addEventListener("close", playIfForced);
  playIfForced();
}
