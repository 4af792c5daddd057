// When another way to hold a tournament is chosen, fields that had its usual values take the new ones.

const form = document.querySelector(".event-form");
const byWay = JSON.parse(form.dataset.usual);
const { elements } = form;

function usual() {
  const inRoom = elements.in_room.value;
  return byWay[inRoom ? "" : elements.over_days.value][elements.format.value] ?? {};
}

let before = usual();
form.addEventListener("change", ({ target }) => {
  if (!["in_room", "over_days", "format"].includes(target.name)) return;
  const now = usual();
  for (const [name, value] of Object.entries(now)) {
    // A clock that suits one way seldom suits another, whoever chose it.
    const follows = name === "turn_seconds" || elements[name].value === String(before[name]);
    if (follows && name !== target.name && value !== before[name]) elements[name].value = value;
  }
  before = usual();
});
