// Takes a tournament's players to their table when it opens.

const EVERY = 2500;
const TO_READ_THE_RESULT = 8000;
const address = document.querySelector("[data-called-at]").dataset.calledAt;
let busyUntil = 0;

setInterval(async () => {
  if (document.querySelector('#table[data-seated]:is([data-status="waiting"], [data-status="playing"])')) {
    busyUntil = Date.now() + TO_READ_THE_RESULT;
  }
  if (Date.now() < busyUntil || !document.querySelector("[data-entrant], #table")) return;
  try {
    const { table } = await (await fetch(address)).json();
    // Once, so that somebody who goes back to withdraw is not taken there again.
    if (!table || sessionStorage.getItem("goboom.called") === table) return;
    sessionStorage.setItem("goboom.called", table);
    location.assign(table);
  } catch {}
}, EVERY);
