// An arena's table needs no press to come to it, or to go on from it.

const TO_READ_THE_RESULT = 12000; // by when called.js has left for the next table, if there is one

export function comeAndGo(table) {
  function arrive() {
    if (!document.hidden) document.querySelector("#arrive[data-by-itself]")?.click();
  }
  document.addEventListener("visibilitychange", arrive);
  // Not before htmx has taken over the form.
  if (document.readyState === "complete") arrive();
  else addEventListener("load", arrive);

  let leaving = 0;
  function goOn() {
    if (leaving || !document.getElementById("next-table")) return;
    leaving = setTimeout(() => document.getElementById("to-event").click(), TO_READ_THE_RESULT);
  }
  table.addEventListener("live:updated", goOn);
  goOn();
}
