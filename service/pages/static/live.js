// Keeps a page up to date. An element with data-poll names a cheap address whose reply changes with the record,
// and data-seen holds the reply that the page was made from. Elements with data-live and an id are then replaced,
// except that one whose data-live has a value stays as it is, with whatever was typed in it, until that value changes.
// data-pause gives the milliseconds between polls, where the reply is not so cheap.

const PAUSE_MS = 1000;
const PATIENCE_MS = 8000;
const LONGEST_TAP_MS = 1000;
let lifted = Promise.resolve();
let asked = 0;
let drawn = 0;

// A button that is replaced under a finger never gets its click.
document.addEventListener("pointerdown", () => {
  lifted = new Promise((settle) => {
    setTimeout(settle, LONGEST_TAP_MS);
    for (const type of ["click", "pointercancel"]) document.addEventListener(type, () => setTimeout(settle), { once: true });
  });
});

export async function fetchInTime(address, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(address, { cache: "no-store", signal: giveUp.signal, ...options });
    const { ok, status, redirected, headers } = reply;
    return { ok, status, redirected, headers, text: await reply.text() };
  } finally {
    clearTimeout(timer);
  }
}

// The document gets a "link" event when this changes.
export function setOffline(isOffline) {
  if (document.body.classList.contains("offline") === isOffline) return;
  document.body.classList.toggle("offline", isOffline);
  document.dispatchEvent(new Event("link"));
}

// Returns whether the page could be had. Afterwards the document gets a "refreshed" event.
export async function refresh(address = document.body.dataset.address) {
  const number = ++asked;
  const reply = await fetchInTime(address, { headers: { "Cardnight-Refresh": "1" } });
  if (!reply.ok || reply.redirected) return false;
  const fresh = new DOMParser().parseFromString(reply.text, "text/html");
  await lifted;
  // On a slow link an older reply can arrive after a newer one.
  if (number < drawn) return true;
  drawn = number;
  let isWhole = true;
  for (const part of document.querySelectorAll("[data-live]")) {
    const replacement = fresh.getElementById(part.id);
    if (!replacement || (part.dataset.live && part.dataset.live === replacement.dataset.live)) continue;
    if (isBeingTypedIn(part)) isWhole = false;
    else replaceKeepingPlace(part, replacement);
  }
  const [ours, theirs] = [document, fresh].map((page) => page.querySelector("[data-poll]"));
  if (ours && theirs && isWhole) ours.dataset.seen = theirs.dataset.seen;
  document.dispatchEvent(new CustomEvent("refreshed", { detail: fresh }));
  return true;
}

export async function watch(source) {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, Number(source.dataset.pause ?? PAUSE_MS)));
    if (document.hidden) continue;
    try {
      const poll = await fetchInTime(source.dataset.poll);
      setOffline(poll.status >= 500);
      document.dispatchEvent(new CustomEvent("polled", { detail: poll }));
      // Whoever may no longer ask is sent to the sign-in.
      document.getElementById("signed-out")?.toggleAttribute("hidden", !poll.redirected);
      if (poll.ok && !poll.redirected && poll.text !== source.dataset.seen) await refresh();
    } catch {
      setOffline(true);
    }
  }
}

function isBeingTypedIn(part) {
  const focused = document.activeElement;
  return part.contains(focused) && focused.matches("textarea, select, input:not([type=radio], [type=checkbox])");
}

// What tells a control from the others, both before and after it is redrawn.
const markOf = (control) => control.id || [control.closest("[id]").id, control.name, control.value, control.textContent].join();

function replaceKeepingPlace(part, replacement) {
  const focused = document.activeElement;
  const mark = part.contains(focused) && markOf(focused);
  const opened = [...part.querySelectorAll("details[open][id]")].map((details) => details.id);
  part.replaceChildren(...replacement.childNodes);
  part.dataset.live = replacement.dataset.live ?? "";
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (mark) [...part.querySelectorAll(focused.localName)].find((twin) => markOf(twin) === mark)?.focus({ preventScroll: true });
}
