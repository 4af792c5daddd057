// Goes on erasing a class, a second's worth at a time, unless the page was come back to.

const [{ type }] = performance.getEntriesByType("navigation");
if (type !== "back_forward") document.getElementById("erasing").requestSubmit();
