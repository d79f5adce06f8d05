// Which keys the pad shows while the server cannot say. Every phase of a game has its keys on the page.
// The pad shows the phase that the last unshown entry usually leads to, unless the scorer has picked another.
import * as queue from "./queue.js";

let picked = null;

// This phone's entries that the page does not show yet, without those that are undone.
// An undo stays in the list only if the page does show its entry.
export function unshown(waiting = queue.waiting().filter((entry) => entry.version >= queue.shownVersion())) {
  const list = [];
  for (const entry of [...queue.sentSincePage(), ...waiting]) {
    if (entry.kind === "undo" && queue.lastOf(list)?.action) list.pop();
    else list.push(entry);
  }
  return list;
}

export const shownPhase = () => picked ?? queue.lastOf(unshown(queue.ahead()))?.phase ?? document.getElementById("version").dataset.phase;

export function phaseAfter({ type }) {
  const usual = JSON.parse(document.querySelector("[data-then]")?.dataset.then ?? "{}");
  return usual[type] ?? shownPhase();
}

export function pickPhase(phase) {
  picked = phase;
}

export function drawPhase() {
  const phase = shownPhase();
  const isOf = (phases) => phases.split(" ").includes(phase);
  for (const part of document.querySelectorAll("[data-phases]")) part.hidden = !isOf(part.dataset.phases);
  for (const key of document.querySelectorAll("[data-pick]")) key.setAttribute("aria-pressed", isOf(key.dataset.pick));
}
