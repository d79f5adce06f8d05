// A double tap counts once, and its second half never lands on whatever the first has brought under the thumb.
// For a moment a shield lies where the pressed button was. Every other key stays live, so quick taps are all taken.

const DOUBLE_TAP_MS = 300;
const NOTICE_MS = 2500;
const LULL_MS = 800;
const shield = document.getElementById("shield");
const notice = document.getElementById("double-tap");
let pressed = { button: null, at: 0 };
let touchedAt = -LULL_MS;
let shieldTimer = null;
let noticeTimer = null;

// Safari names a form's submitter only from version 15.4.
export const submitterOf = (form) => (pressed.button?.form === form ? pressed.button : null);

// Settles once the scorer has paused, so that nothing is moved from under a thumb.
export async function lull() {
  for (let left; (left = touchedAt + LULL_MS - performance.now()) > 0; ) await new Promise((wake) => setTimeout(wake, left));
}

export function cover(element) {
  const { top, left, width, height } = element.getBoundingClientRect();
  Object.assign(shield.style, { top: `${top}px`, left: `${left}px`, width: `${width}px`, height: `${height}px` });
  raiseShield();
}

function raiseShield() {
  shield.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => (shield.hidden = true), DOUBLE_TAP_MS);
}

// Two passes in a row look the same, so the scorer is told.
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

shield.addEventListener("pointerdown", raiseShield);
shield.addEventListener("click", swallow);
document.addEventListener("pointerdown", () => (touchedAt = performance.now()));

document.addEventListener("click", (event) => {
  const button = event.target.closest("main button");
  if (!button) return;
  // A keyboard or a screen reader presses a button at no spot, so no shield can stop it.
  if (event.clientX || event.clientY) cover(button);
  else if (button === pressed.button && event.timeStamp - pressed.at < DOUBLE_TAP_MS) return swallow(event);
  pressed = { button, at: event.timeStamp };
}, true);
