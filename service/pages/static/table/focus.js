// A save disables and redraws the control that had the focus. Whoever uses the keyboard gets it back on the pad.

let isKeyed = false;

export const isOnShow = (element) => element.getClientRects().length > 0;
const isUsable = (control) => isOnShow(control) && !control.matches(":disabled, details:not([open]) > :not(summary) *");

document.addEventListener("pointerdown", () => (isKeyed = false));
document.addEventListener("keydown", (event) => {
  if (!event.target.closest("main")) return;
  isKeyed = true;
  // Held down, it would press each key that the focus lands on.
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

export function focusIn(part) {
  const first = isKeyed && [...part.querySelectorAll("form :is(input, button)")].find(isUsable);
  if (!first) return;
  // A field for typing would raise a phone's keyboard, and keep live.js from redrawing the pad.
  if (first.type === "number") Object.assign(first.form, { tabIndex: -1 }).focus();
  else (first.closest(".keys")?.querySelector("[type=radio]:checked") ?? first).focus();
}

function regain() {
  const focused = document.activeElement;
  if (!isKeyed || (focused !== document.body && isUsable(focused))) return;
  if (document.querySelector("#pad form")) focusIn(document.getElementById("pad"));
  else document.getElementById("undo")?.focus();
}

// After the game's own script has shown and disabled what it will.
for (const type of ["queue", "drawn"]) document.addEventListener(type, () => queueMicrotask(regain));
