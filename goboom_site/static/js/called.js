// Takes a tournament's players, and their parents, to their table when it opens.
// Where they may be busy, it asks.

const EVERY = 2500;
const TO_READ_THE_RESULT = 8000;
const STILL_ENTERED = 6 * 3600 * 1000;
const call = document.getElementById("call");
let busyUntil = 0;

function noteIfBusy() {
  if (document.querySelector('#table[data-seated]:is([data-status="waiting"], [data-status="playing"])')) {
    busyUntil = Date.now() + TO_READ_THE_RESULT;
  }
}

async function listen() {
  const waitingRoom = document.querySelector("[data-entrant], #to-event");
  if (waitingRoom) localStorage.setItem("goboom.entered", Date.now());
  else if (Date.now() - localStorage.getItem("goboom.entered") > STILL_ENTERED) return;
  noteIfBusy();
  const { table, calls = [] } = await (await fetch(call.dataset.askAt)).json();
  // A parent can be wanted at several tables.
  const elsewhere = calls.find((one) => one.table !== location.pathname);
  call.hidden = !elsewhere;
  if (call.hidden) return;
  const link = call.firstElementChild;
  link.href = elsewhere.table;
  if (link.textContent !== elsewhere.words) link.textContent = elsewhere.words; // or it is read out again
  if (table === location.pathname) return;
  // Once, so that somebody who goes back to withdraw is not taken there again.
  if (!waitingRoom || Date.now() < busyUntil || sessionStorage.getItem("goboom.called") === table) return;
  location.assign(table);
}

// Noted on arrival, since a click can overtake the way there.
if (document.querySelector("#waiting #to-event")) sessionStorage.setItem("goboom.called", location.pathname);
noteIfBusy();
if (call) setInterval(() => listen().catch(() => {}), EVERY);
