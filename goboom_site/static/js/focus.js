// Playing by keyboard: arrows move along the hand, and focus is never left on nothing.

const TO_DO = "#back, #take-screen, #go-on, #play-or-keep button, .held.pointed, .held:not([aria-disabled]), #draw, #pass";

export function keepFocus(table) {
  const cards = () => [...table.querySelectorAll(".held")];

  table.addEventListener("keydown", (event) => {
    const hand = cards();
    const at = hand.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (at < 0 || to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    hand.at(to % hand.length).focus();
  });

  // A ring around a card would only puzzle somebody who taps.
  let byKeyboard = false;
  addEventListener("keydown", () => (byKeyboard = true), true);
  addEventListener("pointerdown", () => (byKeyboard = false), true);

  let before = {};
  table.addEventListener("live:updating", () => {
    const focused = document.activeElement;
    before = { focused, at: cards().indexOf(focused), result: table.querySelector(".result") };
  });

  table.addEventListener("live:updated", () => {
    const result = table.querySelector(".result");
    if (result && result !== before.result) {
      // It takes no focus until it has risen into view.
      result.addEventListener("animationend", () => result.querySelector("h2").focus(), { once: true });
    }
    if (before.focused.isConnected) return;
    const hand = cards();
    const neighbour = hand[Math.min(before.at, hand.length - 1)];
    const next = result?.querySelector("h2") ?? table.querySelector(TO_DO) ?? neighbour ?? hand[0];
    (next ?? table.querySelector("#start") ?? table.querySelector("#show-rules")).focus({ preventScroll: true, focusVisible: byKeyboard });
  });
}
