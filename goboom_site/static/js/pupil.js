// Tells a teacher that this child is here, and takes the child to the table that it is given.
// In the middle of another game, or while somebody else signs in, it asks.

const TO_READ_THE_RESULT = 6000;
const SELDOM = 10000;
const UNATTENDED = 30 * 60 * 1000; // a page that nobody has touched for so long has been left open
const LAST_TABLE = "goboom.class-table";
const address = document.querySelector("[data-class-call]").dataset.classCall;
const call = Object.assign(document.createElement("p"), { id: "class-call", className: "call" });
const link = call.appendChild(document.createElement("a"));
let touchedAt = Date.now();
let busyUntil = 0;
let askedAt = 0;
let every = SELDOM;

call.setAttribute("role", "alert");
call.hidden = true;
document.querySelector(".masthead").after(call);

function lead({ table, words }) {
  if (table === location.pathname) sessionStorage.setItem(LAST_TABLE, table);
  const isWanted = table && table !== location.pathname;
  call.hidden = !isWanted || !document.getElementById("call").hidden; // a tournament's own call
  if (!isWanted) return;
  link.href = table;
  if (link.textContent !== words) link.textContent = words; // or it is read out again
  // Once, so that a child who leaves to look up the rules is not pulled back.
  if (Date.now() < busyUntil || sessionStorage.getItem(LAST_TABLE) === table) return;
  sessionStorage.setItem(LAST_TABLE, table);
  location.assign(table);
}

async function ask() {
  const now = Date.now();
  const isPlaying = document.querySelector('#table[data-seated][data-status="playing"]');
  if (isPlaying || document.querySelector('input[type="password"]')) {
    busyUntil = now + TO_READ_THE_RESULT;
  }
  const isDue = now - askedAt >= Math.max(every, isPlaying ? SELDOM : 0);
  if (!isDue || document.hidden || now - touchedAt > UNATTENDED) return;
  [askedAt, every] = [now, SELDOM]; // until there is an answer
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  const reply = await fetch(address, { method: "POST", headers: { "X-CSRFToken": token } });
  if (reply.status === 204) clearInterval(asking);
  if (reply.status !== 200) return;
  const answer = await reply.json();
  every = 1000 * answer.again;
  lead(answer);
}

for (const type of ["pointerdown", "keydown", "visibilitychange"]) {
  addEventListener(type, () => (touchedAt = Date.now()), { capture: true, passive: true });
}
const askQuietly = () => ask().catch(() => {});
const asking = setInterval(askQuietly, 500);
askQuietly();
