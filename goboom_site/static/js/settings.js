// A player's preferences are classes on the page's root, named after their fields.

const root = document.documentElement;

export const wants = (name) => root.classList.contains(name);

export function applySettings(form) {
  form.addEventListener("change", ({ target }) => {
    if (target.type === "checkbox") root.classList.toggle(target.name, target.checked);
    else root.dataset[target.name] = target.value;
  });
}
