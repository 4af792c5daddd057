// A page that keeps itself current: the lobby, the home page, or one of a tournament's.

import { runClock } from "./attention.js";
import { keepCurrent } from "./live.js";

const holder = document.querySelector("[data-page]");
if (holder) {
  runClock(holder.firstElementChild);
  keepCurrent(holder, holder.firstElementChild);
}
