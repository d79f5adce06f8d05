// Draws the entries that wait on this phone, from the templates in templates/tables/queue.html.
import { keysOnScreen, screen } from "./ordering.js";
import * as queue from "./queue.js";
import { hasQuestion } from "./sending.js";

const byId = (id) => document.getElementById(id);
let drawn = "";
let asked = "";

export function drawWaiting(isShutOut) {
  const [entries, dropped, ordered] = [queue.entries(), queue.dropped(), new Set(isShutOut ? [] : keysOnScreen())];
  // Redrawing what has not changed would take a button from under a thumb.
  const now = JSON.stringify([entries.map(({ key, problem, mend }) => [key, problem, mend]), dropped.length, ordered.size, isShutOut]);
  if (now === drawn) return;
  drawn = now;
  const items = entries.filter(({ key }) => !ordered.has(key)).map((entry) => itemFor(entry, isShutOut ? "shut-out" : templateOf(entry)));
  byId("queue").hidden = entries.length === 0;
  byId("queue").replaceChildren(...(ordered.size ? [screen] : []), ...items);
  byId("dropped").hidden = dropped.length === 0 || queue.needsOrdering();
  byId("dropped").querySelector("ol").replaceChildren(...dropped.map((entry) => itemFor(entry, "dropped")).reverse());
  const question = byId("queue").querySelector("[tabindex]");
  drawStrip(entries, question);
  bringIntoView(question);
}

function templateOf(entry) {
  if (entry.mend) return entry.mend;
  return hasQuestion(entry) && entry.problem.ask !== "conflict" ? entry.problem.ask : "unsent";
}

function itemFor({ key, kind, words, problem }, template) {
  const item = byId(`as-${template}`).content.firstElementChild.cloneNode(true);
  item.dataset.key = key;
  item.querySelector("[data-slot=words]").append(words);
  item.querySelector("[data-slot=detail]")?.append(problem.detail);
  if (kind !== "entries") item.querySelector("[data-slot=mending]")?.remove();
  return item;
}

// The list is under the keys, where it moves none of them, so a strip at the top says what was last taken.
function drawStrip(entries, question) {
  const [count, last] = ["count", "last"].map((name) => byId("strip").querySelector(`[data-slot=${name}]`));
  const latest = queue.lastOf(entries);
  const mending = byId("queue").querySelector("[data-mending]")?.textContent;
  count.textContent = latest ? count.dataset.words.replace("{count}", entries.length) : "";
  last.textContent = mending ?? (question ? last.dataset.question : (latest?.words ?? ""));
  byId("strip").classList.toggle("when-offline", !latest);
  byId("strip").classList.toggle("bad", Boolean(question));
}

// A new question comes on screen, and once it is answered the keys do.
function bringIntoView(question) {
  const now = question === screen ? "order" : (question?.dataset.key ?? "");
  if (now === asked) return;
  asked = now;
  if (!question) return byId("table").scrollIntoView();
  question.focus({ preventScroll: true });
  question.scrollIntoView(question === screen ? true : { block: "nearest" });
}
