// A download leaves the page in place, where the next person would find the password filled in.

const form = document.getElementById("backup");

form.addEventListener("submit", () => {
  form.querySelector(".errorlist")?.remove();
  form.password.removeAttribute("aria-invalid");
  setTimeout(() => form.reset()); // once the browser has read it
});
