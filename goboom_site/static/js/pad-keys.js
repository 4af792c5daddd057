// The score pad's keyboard of cards: tapping them into a hand, and adding them up.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const wordsIn = (row) => row.querySelector("input").value.split(/\s+/);
const cardsIn = (row) => wordsIn(row).filter((word) => /\D/.test(word));
const openRow = () =>
  document.querySelector('[data-pick][aria-expanded="true"]')?.closest(".held-by");

export function showHands() {
  const keys = document.getElementById("keys");
  if (!keys) return;
  const out = all("[name=boom]:checked").map((box) => box.value);
  const points = new Map(all("button", keys).map(({ dataset }) => [dataset.card, dataset.points]));
  const rows = all(".held-by");
  for (const row of rows) {
    row.hidden = out.includes(row.dataset.seat);
    const total = cardsIn(row).reduce((sum, card) => sum + Number(points.get(card)), 0);
    row.querySelector("output").value = total ? `= ${total}` : "";
  }
  const open = openRow();
  keys.hidden = !open || open.hidden;
  if (keys.hidden) return;
  if (open.nextElementSibling !== keys) open.after(keys);
  const taken = rows.filter((row) => !row.hidden).flatMap(cardsIn);
  const { packs } = keys.closest("form").dataset;
  for (const key of all("button", keys)) {
    const own = cardsIn(open).includes(key.dataset.card);
    key.setAttribute("aria-pressed", own);
    key.dataset.spare = packs - taken.filter((card) => card === key.dataset.card).length;
    key.disabled = !own && key.dataset.spare <= 0;
  }
}

function toggleKeys(pick) {
  const was = pick.getAttribute("aria-expanded") === "true";
  for (const other of all("[data-pick]")) {
    other.setAttribute("aria-expanded", other === pick && !was);
  }
  showHands();
  document.getElementById("keys").scrollIntoView({ block: "nearest" });
}

// A tap adds the card while the pack has one, and after that takes it out again.
function tap({ card, spare }) {
  const [held, field] = [cardsIn(openRow()), openRow().querySelector("input")];
  field.value = (spare > 0 ? [...held, card] : held.filter((one) => one !== card)).join(" ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const [pick, key] = [target.closest("[data-pick]"), target.closest("#keys button")];
  if (pick) toggleKeys(pick);
  else if (key) tap(key.dataset);
});
document.addEventListener("input", showHands);
