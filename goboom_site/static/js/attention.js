// Saying that it is your turn, and how long there is for it.

import { wants } from "./settings.js";

export function callOnTurn(table, words) {
  const title = document.title;
  const isCalled = () => "called" in table.dataset;
  let called = isCalled();
  let audio = null;

  // Browsers allow sound only once the page has been touched.
  for (const touch of ["click", "keydown", "change"]) {
    addEventListener(touch, () => wants("sound") && (audio ??= new AudioContext()).resume());
  }

  function show() {
    document.title = isCalled() ? `● ${words} ${title}` : title;
    if (isCalled() && !called && wants("sound")) chime((audio ??= new AudioContext()));
    called = isCalled();
  }
  table.addEventListener("live:updated", show);
  show();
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
    const seconds = Math.max(0, Math.round((endsAt - Date.now()) / 1000));
    clock.textContent = (!seconds && clock.dataset.over) || written(seconds);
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

function written(seconds) {
  if (seconds <= 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [amount, unit] = seconds < 48 * 3600 ? [seconds / 3600, "hour"] : [seconds / 86400, "day"];
  const format = { style: "unit", unit, unitDisplay: "short" };
  return Math.round(amount).toLocaleString(document.documentElement.lang, format);
}
