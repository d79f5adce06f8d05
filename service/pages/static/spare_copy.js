// Keeps the spare copy's age and warning up to date. A part is redrawn only if it changes, so a warning is read out once.
import { fetchInTime } from "./live.js";

const PAUSE_MS = 3000;
const shown = document.getElementById("spare-copy");

async function renew() {
  const reply = await fetchInTime(shown.dataset.news);
  if (!reply.ok || reply.redirected) throw new Error("no news");
  for (const fresh of new DOMParser().parseFromString(reply.text, "text/html").querySelectorAll("[data-part]")) {
    const part = shown.querySelector(`[data-part=${fresh.dataset.part}]`);
    if (part.innerHTML !== fresh.innerHTML) part.innerHTML = fresh.innerHTML;
  }
}

async function watch() {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, PAUSE_MS));
    // With no news the age is unknown, and the last one shown would be too comforting.
    if (!document.hidden) await renew().catch(() => (shown.querySelector("[data-part=age]").textContent = ""));
  }
}

watch();
