// The score pad: tapping cards into a hand, and saying so when a form does not get through.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const cardsIn = (row) => row.querySelector("input").value.split(/\s+/).filter((word) => /\D/.test(word));
const openRow = () => document.querySelector('[data-pick][aria-expanded="true"]')?.closest(".held-by");

function show() {
  const pad = document.getElementById("pad");
  const keys = document.getElementById("keys");
  if (!keys) return;
  const out = all("[name=boom]:checked").map((box) => box.value);
  const points = new Map(all("button", keys).map((key) => [key.dataset.card, Number(key.dataset.points)]));
  const rows = all(".held-by");
  for (const row of rows) {
    row.hidden = out.includes(row.dataset.seat);
    const cards = cardsIn(row);
    const known = cards.length && cards.every((card) => points.has(card));
    row.querySelector("output").value = known ? `= ${cards.reduce((sum, card) => sum + points.get(card), 0)}` : "";
  }
  const open = openRow();
  keys.hidden = !open || open.hidden;
  if (keys.hidden) return;
  if (open.nextElementSibling !== keys) open.after(keys);
  const taken = rows.filter((row) => !row.hidden).flatMap(cardsIn);
  for (const key of all("button", keys)) {
    const own = cardsIn(open).includes(key.dataset.card);
    key.setAttribute("aria-pressed", own);
    key.dataset.spare = pad.dataset.packs - taken.filter((card) => card === key.dataset.card).length;
    key.disabled = !own && key.dataset.spare <= 0;
  }
}

document.addEventListener("click", ({ target }) => {
  const pick = target.closest("[data-pick]");
  const key = target.closest("#keys button");
  if (pick) {
    const was = pick.getAttribute("aria-expanded") === "true";
    for (const other of all("[data-pick]")) other.setAttribute("aria-expanded", other === pick && !was);
  } else if (key) {
    // A tap adds the card while the pack has one, and after that takes it out again.
    const [row, card] = [openRow(), key.dataset.card];
    const cards = key.dataset.spare > 0 ? [...cardsIn(row), card] : cardsIn(row).filter((held) => held !== card);
    row.querySelector("input").value = cards.join(" ");
  } else return;
  show();
  if (pick) document.getElementById("keys").scrollIntoView({ block: "nearest" });
});

document.addEventListener("input", show);
document.addEventListener("htmx:afterSettle", () => {
  show();
  document.querySelector(".error[tabindex]")?.focus();
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const unsent = document.getElementById("unsent");
  if (unsent && !detail.successful && !detail.xhr.getResponseHeader("HX-Redirect")) {
    unsent.hidden = false;
    unsent.scrollIntoView({ block: "nearest" });
  }
});
show();
