// Keyboard shortcuts and small conveniences. Every page works without them.

// A key only moves the focus to a button, so a stray one never decides a case.
document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input:not([type=radio], [type=checkbox]), textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const rows = [...document.querySelectorAll("[data-row]")];
  const step = { j: 1, k: -1 }[key];
  const target = step
    ? rows[rows.indexOf(document.activeElement) + step]
    : document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!target) return;
  event.preventDefault();
  if (!step && target.matches("a")) target.click();
  else target.focus();
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (button && event.detail > 1) {
    // The second half of a double click would land on the next case's button.
    event.preventDefault();
  } else if (button?.dataset.reason) {
    const reason = button.form.elements.reason;
    reason.value = [reason.value.trim(), button.dataset.reason].filter(Boolean).join("\n").slice(0, reason.maxLength);
    reason.focus();
  } else if (button?.dataset.copy) {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // Over plain HTTP there is no clipboard, and the text stays selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  }
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
