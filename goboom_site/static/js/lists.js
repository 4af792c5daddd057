// A list that keeps itself current: the lobby, or your own tables on the home page.

import { keepCurrent } from "./live.js";

const holder = document.querySelector("[data-page]");
if (holder) keepCurrent(holder, holder.firstElementChild);
