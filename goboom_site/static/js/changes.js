// Reads an update from a stream: a whole page, or a root that holds only the regions that changed.

export function withChanges(page, html) {
  const parser = document.createElement("template");
  parser.innerHTML = html;
  const update = parser.content.firstElementChild;
  if (!update.hasAttribute("data-changes")) return update;

  for (const region of [...update.children]) {
    page.querySelector(`#${CSS.escape(region.id)}`).replaceWith(region);
  }
  update.removeAttribute("data-changes");
  update.append(...page.childNodes);
  return update;
}
