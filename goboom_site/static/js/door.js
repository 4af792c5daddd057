// The door's tick for a child holds for a name in the list too, which is a form of its own.

document.addEventListener("formdata", ({ target, formData }) => {
  if (target.id === "tick-in" && document.querySelector("[name=child]").checked)
    formData.set("child", "on");
});
