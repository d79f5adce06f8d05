// What every pad does so that the phone can be put away, reloaded or handed back without harm.
import { fetchInTime } from "../live.js";
import { isForgetful, recall, remember } from "./store.js";

const COPY_LULL_MS = 3000;
const LENT = "lent to a director"; // set by unsent.js
const byId = (id) => document.getElementById(id);
const isDirector = "staff" in byId("lent").dataset;
let copyTimer = null;
let hasEntries = false;

// The browser's copy of this page is what opens when there is no connection, so it is renewed in each lull.
// The first reply may have set cookies, and a copy is kept only for the same ones. So a pad also renews it on opening.
// "reload" would delete the copy first, and so lose it if the connection has just dropped.
export function renewCopy(delay) {
  clearTimeout(copyTimer);
  copyTimer = setTimeout(() => fetchInTime(document.body.dataset.address, { cache: "no-cache" }).catch(() => {}), delay);
}

export function drawSafeguards(entries) {
  hasEntries = entries.length > 0;
  byId("no-storage").hidden = !(isForgetful() && hasEntries);
  byId("lent").hidden = !(recall(LENT, false) && isDirector && !hasEntries);
}

if (!isDirector) remember(LENT, false);
document.addEventListener("refreshed", () => renewCopy(COPY_LULL_MS));
// A reload always asks the server, so with no connection it would leave the scorer without a pad.
addEventListener("beforeunload", (event) => {
  if (hasEntries && (isForgetful() || document.body.matches(".offline"))) event.preventDefault();
});
