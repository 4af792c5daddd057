// Keeps the people who are ticked for a swap ticked, when the draft is drawn again around them.

const desk = document.getElementById("desk");
const ticked = new Set();

desk?.addEventListener("change", ({ target }) =>
  ticked[target.checked ? "add" : "delete"](target.id),
);
desk?.addEventListener("live:updated", () => {
  if (document.getElementById("out")) ticked.clear(); // the round has been published
  for (const box of desk.querySelectorAll("#draft input")) box.checked = ticked.has(box.id);
});
