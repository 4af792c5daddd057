// Saying that it is your turn, and how long there is for it.

import { wants } from "./settings.js";

const title = document.title;
const calls = new Map(); // what "turn" and "place" each want said
let audio = null;

// Puts words in the title, with a chime when they are new. With no words the caller falls silent.
export function call(caller, words, { quietly = false } = {}) {
  if (words && !calls.has(caller) && !quietly && wants("sound")) chime(speaker());
  if (words) calls.set(caller, words);
  else calls.delete(caller);
  const urgent = calls.get("place") ?? calls.get("turn");
  document.title = urgent ? `● ${urgent} ${title}` : title;
}

export function callOnTurn(table, words) {
  // Browsers allow sound only once the page has been touched.
  for (const touch of ["click", "keydown", "change"]) {
    addEventListener(touch, () => wants("sound") && speaker().resume());
  }
  const show = (how) => call("turn", "called" in table.dataset && words, how);
  table.addEventListener("live:updated", () => show());
  show({ quietly: true });
}

function speaker() {
  audio ??= new AudioContext();
  return audio;
}

function chime(audio) {
  if (audio.state !== "running") return;
  [660, 880].forEach((frequency, note) => {
    const at = audio.currentTime + note * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.35);
  });
}

export function runClock(table) {
  let endsAt = 0;

  function show() {
    const clock = document.getElementById("clock");
    // Only on the site's word: without a connection, its clocks may well be running.
    if (!clock || (clock.textContent && document.querySelector("#offline.stalled"))) return;
    const left = Math.max(0, Math.round((endsAt - Date.now()) / 1000));
    const seconds = "stopped" in clock.dataset ? Number(clock.dataset.seconds) : left;
    clock.textContent = (!seconds && clock.dataset.over) || written(seconds, "exact" in clock.dataset);
    clock.classList.toggle("short", seconds <= 10);
    clock.classList.toggle("run-out", !seconds);
  }

  // The server sends the time left rather than a deadline, as a phone's own clock may be wrong.
  function set() {
    endsAt = Date.now() + 1000 * (document.getElementById("clock")?.dataset.seconds ?? 0);
    show();
  }
  table.addEventListener("live:updated", set);
  setInterval(show, 500);
  set();
}

function written(seconds, exact) {
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  if (seconds <= 3600) return `${Math.floor(seconds / 60)}:${twoDigits(seconds)}`;
  if (exact && seconds < 86400) return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
  const [amount, unit] = seconds < 48 * 3600 ? [seconds / 3600, "hour"] : [seconds / 86400, "day"];
  const format = { style: "unit", unit, unitDisplay: "short" };
  return Math.round(amount).toLocaleString(document.documentElement.lang, format);
}
