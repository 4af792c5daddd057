// Sending a room's forms, so that what was typed outlives whatever goes wrong.

import { showHands } from "./pad-keys.js";
import { forget, remember, restore, sheetForm } from "./typed.js";

const REFUSED = [403, 404, 409]; // to which trying again makes no difference
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const isSending = ({ requestConfig }) => requestConfig?.verb === "post"; // and not the clock's poll
let isSaved = true;

function sayNotSaved({ status, responseText }) {
  const [unsent, refused] = ["unsent", "refused"].map((id) => document.getElementById(id));
  const note = REFUSED.includes(status) ? refused : unsent;
  const reason = parsed(responseText).querySelector("main [role=alert]");
  if (reason) refused.firstElementChild.textContent = reason.textContent;
  for (const one of [unsent, refused]) one.hidden = one !== note;
  note.scrollIntoView({ block: "nearest" });
}

document.addEventListener("input", ({ target }) => {
  if (target.form && target.form === sheetForm()) remember(target, isSaved);
});
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-forget]")) forget();
});
// A correction is sent as a plain form, and is applied from its preview.
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.closest("#preview")) forget();
});

// Some other page, such as a Wi-Fi network's own, must not take the form's place.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isSending(detail) || parsed(detail.serverResponse).querySelector(".masthead")) return;
  detail.shouldSwap = false;
  detail.isError = true;
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!isSending(detail)) return;
  if (detail.xhr.getResponseHeader("HX-Redirect")) forget();
  else if (!detail.successful) sayNotSaved(detail.xhr);
});
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (!isSending(detail)) return;
  isSaved = false;
  restore(); // whatever was typed while the answer was on its way
  showHands();
  document.querySelector(".error[tabindex]")?.focus();
  document.querySelector("#question, #missing")?.scrollIntoView({ block: "nearest" });
});

if (sheetForm()) {
  isSaved = !document.querySelector("#preview, .error[tabindex]");
  document.getElementById("restored").hidden = !restore();
  showHands();
}
