// Cards travel: this compares the table before and after an update, and flies the difference.

import { wants } from "./settings.js";

const FLIGHT = { duration: 380, easing: "ease-out", fill: "backwards" };
const STAGGER = 70;
const MOST_SHOWN = 7; // of the cards that one opponent gets at once

const box = (element) => element?.getBoundingClientRect();
const isStill = () => wants("still") || matchMedia("(prefers-reduced-motion: reduce)").matches;

export function moveCards(table) {
  const all = (selector) => [...table.querySelectorAll(selector)];
  const faces = (selector) => new Map(all(selector).map((one) => [one, box(one.querySelector(".card"))]));
  const look = () => ({
    round: table.dataset.round,
    seat: table.querySelector("#hand")?.dataset.seat,
    held: faces(".held"),
    played: faces(".centre .play[data-card]"),
    taker: table.querySelector("#trick .best")?.dataset.seat,
    counts: new Map(all(".chair").map((chair) => [chair.id, Number(chair.dataset.cards)])),
  });
  const pileOf = (seat) => box(table.querySelector(`#chair-${seat} .count`));

  function animate(before) {
    const now = look();
    const stock = table.querySelector(".stock .card");
    if (!stock || isStill() || document.hidden) return;
    const dealt = now.round !== before.round;
    const played = [...now.played].filter(([play, at]) => at && !before.played.has(play));

    // Played: from the hand, or from the player's place.
    for (const [play] of played) {
      const fromHand = [...before.held].find(([card]) => !card.isConnected && card.dataset.card === play.dataset.card);
      arrive(play, fromHand?.[1] ?? pileOf(play.dataset.seat));
    }

    // Dealt or drawn: from the stock. A device that changes hands shows no such thing.
    if (dealt || now.seat === before.seat) {
      const gained = [...now.held.keys()].filter((card) => !before.held.has(card));
      gained.forEach((card, nth) => arrive(card, box(stock), nth * STAGGER));
    }
    for (const [id, count] of now.counts) {
      const seat = id.replace("chair-", "");
      const spent = played.filter(([play]) => play.dataset.seat === seat).length;
      const gained = seat === now.seat ? 0 : count + spent - (dealt ? 0 : before.counts.get(id));
      for (let nth = 0; nth < Math.min(gained, MOST_SHOWN); nth++) {
        fly(stock, box(stock), pileOf(seat), nth * STAGGER);
      }
    }

    // Gathered: to whoever took the trick.
    if (dealt || !before.taker) return;
    for (const [play, at] of before.played) {
      if (at && !play.isConnected) fly(play.querySelector(".card"), at, pileOf(before.taker));
    }
  }

  let before = null;
  table.addEventListener("live:updating", () => (before = look()));
  table.addEventListener("live:updated", () => animate(before));
  if (table.dataset.status === "playing" && !table.querySelector("#news p")) {
    animate({ ...look(), round: null, held: new Map() });
  }
}

function shift(from, to) {
  const x = to.x + to.width / 2 - (from.x + from.width / 2);
  const y = to.y + to.height / 2 - (from.y + from.height / 2);
  return `translate(${x}px, ${y}px) scale(${to.width / from.width})`;
}

function arrive(element, from, delay = 0) {
  if (!from) return;
  const start = shift(box(element.querySelector(".card")), from);
  element.animate([{ transform: start, opacity: 0.3 }, { transform: "none" }], { ...FLIGHT, delay });
}

function fly(card, from, to, delay = 0) {
  if (!to) return;
  const copy = card.cloneNode(true);
  copy.classList.add("flying");
  Object.assign(copy.style, { left: `${from.x}px`, top: `${from.y}px`, width: `${from.width}px` });
  document.body.append(copy);
  const flight = copy.animate([{}, { transform: shift(from, to), opacity: 0.4 }], { ...FLIGHT, delay });
  flight.finished.finally(() => copy.remove());
}
