// Keeps what is typed on a pad, a slip or a correction in this tab, until it is saved or cleared.
// A pad has a part for each deal and one for the places. Any other form is one part.
// A pad's part also keeps `seen`, the version of the sheet that it was first typed against.

const KEY = `goboom.typed ${location.pathname}`;
const shownParts = new Set(); // since the page was opened: a refusal can renumber the deal

export const sheetForm = () => document.querySelector("[name=lineup]")?.form;

const read = () => JSON.parse(sessionStorage.getItem(KEY)) ?? {};
const partOf = (field) => field.closest("[data-typed]")?.dataset.typed ?? "all";
const fields = () => [...(sheetForm()?.querySelectorAll("input:not([type=hidden])") ?? [])];
const stateOf = (field) => (field.name === "boom" ? "checked" : "value");
const isAsServed = (field) =>
  field.name === "boom"
    ? field.checked === field.defaultChecked
    : field.value === field.defaultValue;

function write(typed) {
  if (Object.keys(typed).length) sessionStorage.setItem(KEY, JSON.stringify(typed));
  else sessionStorage.removeItem(KEY);
}

// By player rather than by seat, so that figures stay with them when somebody leaves the table.
function keyOf(field) {
  const lineup = field.form.elements.lineup.value.split("-");
  const name = field.name === "boom" ? `boom-${field.value}` : field.name;
  return name.replace(/(\w)-(\d+)$/, (_all, before, seat) => `${before} ${lineup[seat]}`);
}

// `isSaved` says that the page came with what is stored, and not with something that was refused.
export function remember(changed, isSaved) {
  const [typed, part] = [read(), partOf(changed)];
  const own = fields().filter((field) => partOf(field) === part);
  typed[part] ??= { seen: changed.form.elements.seen?.value };
  for (const field of own) typed[part][keyOf(field)] = field[stateOf(field)];
  if (isSaved && own.every(isAsServed)) delete typed[part];
  write(typed);
}

export function forget() {
  const typed = read();
  for (const part of shownParts) delete typed[part];
  write(typed);
}

// Fills the form again, points to other deals that are not saved, and says whether it filled any.
export function restore() {
  const typed = read();
  closeGap(typed);
  let restored = false;
  for (const field of fields()) {
    shownParts.add(partOf(field));
    const kept = typed[partOf(field)]?.[keyOf(field)];
    if (kept === undefined || kept === field[stateOf(field)]) continue;
    field[stateOf(field)] = kept;
    field.closest("details")?.setAttribute("open", "");
    restored = true;
  }
  restoreSeen(typed);
  for (const note of document.querySelectorAll("[data-unsaved]")) {
    note.hidden = !(note.dataset.unsaved in typed);
  }
  return restored;
}

// Where figures would replace what has been saved since they were typed, the site must ask first.
function restoreSeen(typed) {
  const seen = sheetForm()?.elements.seen;
  if (!seen) return;
  const stale = fields()
    .map(partOf)
    .find((part) => isOvertaken(part, typed[part]?.seen ?? seen.value, seen.value));
  if (stale) seen.value = typed[stale].seen;
}

// A version has a checksum for each deal. Places stand for the whole sheet.
function isOvertaken(part, before, now) {
  if (part === "places") return before !== now;
  const ofDeal = (version) => version.split("-")[part.split("-")[1] - 1];
  return Boolean(ofDeal(now)) && ofDeal(now) !== ofDeal(before);
}

// When an earlier deal has been removed, the one that was being typed moves up.
function closeGap(typed) {
  const next = Number(sheetForm()?.elements.deals?.value) + 1;
  for (const part of Object.keys(typed).filter((name) => name.split("-")[1] > next)) {
    typed[`deal-${next}`] = typed[part];
    delete typed[part];
    write(typed);
  }
}
