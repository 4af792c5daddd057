// Presses "I'm here" at a table that allows it, as soon as somebody can see the page.

export function arriveByItself() {
  function arrive() {
    if (!document.hidden) document.querySelector("#arrive[data-by-itself]")?.click();
  }
  document.addEventListener("visibilitychange", arrive);
  // Not before htmx has taken over the form.
  if (document.readyState === "complete") arrive();
  else addEventListener("load", arrive);
}
