// Fetches the page again while it waits for a double-dummy analysis, which is no event that a poll would notice.
import { refresh } from "./live.js";

const PAUSE_MS = 1500;

async function look() {
  // A refresh fails while the link is down, and the next one tries again.
  if (!document.hidden && document.querySelector("[data-working]")) await refresh().catch(() => {});
  setTimeout(look, PAUSE_MS);
}

setTimeout(look, PAUSE_MS);
