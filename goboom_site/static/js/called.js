// Takes a tournament's players to their table when it opens. Where they may be busy, it asks.

const EVERY = 2500;
const TO_READ_THE_RESULT = 8000;
const STILL_ENTERED = 6 * 3600 * 1000;
const call = document.getElementById("call");
let busyUntil = 0;

async function listen() {
  const waitingRoom = document.querySelector("[data-entrant], #to-event");
  if (waitingRoom) localStorage.setItem("goboom.entered", Date.now());
  else if (Date.now() - localStorage.getItem("goboom.entered") > STILL_ENTERED) return;
  if (document.querySelector('#table[data-seated]:is([data-status="waiting"], [data-status="playing"])')) {
    busyUntil = Date.now() + TO_READ_THE_RESULT;
  }
  const { table } = await (await fetch(call.dataset.askAt)).json();
  call.hidden = !table || table === location.pathname;
  if (call.hidden) return;
  call.firstElementChild.href = table;
  // Once, so that somebody who goes back to withdraw is not taken there again.
  if (!waitingRoom || Date.now() < busyUntil || sessionStorage.getItem("goboom.called") === table) return;
  sessionStorage.setItem("goboom.called", table);
  location.assign(table);
}

if (call) setInterval(() => listen().catch(() => {}), EVERY);
