// A double click must not make two tables or two accounts.

const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - (sentAt.get(event.target) ?? -Infinity) < 1500) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});
