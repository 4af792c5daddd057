// Copies the text that a button names, and says whether that worked.

export async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // There is no clipboard on a plain-HTTP address, which is what a club's laptop has.
    return document.execCommand("copy");
  }
}
