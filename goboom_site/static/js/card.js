// Signs in with the secret of a card's QR code, which comes in the address's fragment.
// It is kept in a variable only, so going back or reloading shows the next child nothing.

const form = document.getElementById("card");
const answer = document.getElementById("answer");
const unsent = document.getElementById("unsent");
const blank = answer.innerHTML;
let secret = "";

function show(html) {
  answer.innerHTML = html;
  answer.querySelector("h1").focus();
}

function forget() {
  secret = "";
  unsent.hidden = true;
  form.removeAttribute("aria-busy");
  show(blank);
}

async function send(more = {}) {
  const asked = secret;
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  form.setAttribute("aria-busy", "true");
  unsent.hidden = true;
  try {
    const reply = await fetch(location.pathname, {
      method: "POST",
      headers: { "X-CSRFToken": token },
      body: new URLSearchParams({ secret, ...more }),
    });
    if (![200, 404, 429].includes(reply.status)) throw new Error(reply.statusText);
    const text = await reply.text();
    if (reply.ok && more.sure) return location.replace(JSON.parse(text).next);
    if (asked === secret) show(text);
  } catch {
    unsent.hidden = false;
  }
  form.removeAttribute("aria-busy");
}

function readAddress() {
  if (!location.hash || location.hash === "#main") return;
  forget();
  secret = location.hash.slice(1, 100);
  history.replaceState(null, "", location.pathname);
  send();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!form.hasAttribute("aria-busy")) send(event.submitter?.name === "sure" ? { sure: "1" } : {});
});
form.addEventListener("reset", forget);
addEventListener("pagehide", forget);
addEventListener("hashchange", readAddress); // another card, scanned into the same tab
readAddress();
