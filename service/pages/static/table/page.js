// A table's page: taps become entries, entries go through the queue, and the server draws what follows.
import { refresh, setOffline } from "../live.js";
import { confirmed } from "./confirm.js";
import * as drafts from "./drafts.js";
import { fillCopies, numberTicks, readEntry } from "./fields.js";
import { focusIn, isOnShow } from "./focus.js";
import { renewScreen } from "./ordering.js";
import { drawPhase, phaseAfter, pickPhase, shownPhase } from "./phases.js";
import * as queue from "./queue.js";
import { drawSafeguards, renewCopy } from "./safeguards.js";
import * as sending from "./sending.js";
import { recall, remember } from "./store.js";
import { submitterOf } from "./taps.js";
import { drawWaiting } from "./waiting.js";

const RETRY_MS = 1000;
const PROMPT_MS = 800; // a server that answers within this is not mentioned
const MODE = "action by action";
const MOVED_TO = `moved on from ${document.getElementById("table").dataset.table}`;
const byId = (id) => document.getElementById(id);
const entryForms = () => [...document.querySelectorAll("form[data-entry]")];
const announce = () => document.dispatchEvent(new Event("queue"));
let fetchedVersion = 0;
let waitingSince = null;
let shutOutBy = ""; // why the phone's pass no longer reaches this table

document.addEventListener("input", ({ target }) => {
  if (target.id === "mode") {
    remember(MODE, target.checked);
    draw();
    byId("pad").scrollIntoView({ block: "nearest" });
  } else if (target.form?.dataset.entry) {
    numberTicks(target.form, target);
    drafts.keep(target.form, queue.nextVersion());
  }
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.entry) return;
  event.preventDefault();
  const submitter = submitterOf(form);
  const detail = { ...readEntry(form, submitter), confirm: form.dataset.confirm };
  const version = drafts.versionOf(form) ?? queue.nextVersion();
  form.dispatchEvent(new CustomEvent("entry", { detail, bubbles: true }));
  const { action, words, confirm, phase = phaseAfter(action) } = detail;
  if (confirm && !(await confirmed(confirm))) return;
  const draft = drafts.take(form);
  // After a refusal the pad shows where the record stands. What is entered there does not follow the waiting entries.
  const mends = !("again" in form.dataset) || queue.lastOf(queue.waiting())?.phase !== shownPhase();
  form.reset();
  form.closest("details")?.removeAttribute("open");
  document.activeElement.blur();
  pickPhase(mends || queue.ahead().length === queue.waiting().length ? null : phase);
  queue.add({ kind: "entries", action, words, version, draft, phase }, mends);
  if (submitter?.matches(".save")) scrollTo(0, 0);
  send();
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("main button");
  if (!button) return;
  const { answer, pick } = button.dataset;
  const key = button.closest("[data-key]")?.dataset.key;
  if (answer) pickPhase(null);
  if (answer === "bring-back") queue.bringBack(key);
  else if (answer === "change") reopen(key);
  else if (answer) queue.answer(key, answer);
  else if (button.id === "undo") await undo(button);
  else if (button.id === "call") await callDirector(button);
  else if (pick) {
    pickPhase(pick.split(" ")[0]);
    announce();
  }
  send();
});

// The entry keeps its place in the queue until the next one takes it. One that had a form goes back into that.
function reopen(key) {
  const { draft, version } = queue.waiting().find((entry) => entry.key === key);
  const form = entryForms().find((form) => drafts.belongsTo(form, draft));
  queue.answer(key, "change");
  if (!form || !isOnShow(form.closest("details") ?? form)) return;
  drafts.putBack(draft, version);
  redraw();
  for (const field of form.querySelectorAll(":checked, [type=number]")) {
    if (field.value) field.closest("details")?.setAttribute("open", "");
  }
  form.closest("details")?.setAttribute("open", "");
  form.scrollIntoView({ block: "nearest" });
  focusIn(form);
}

// The latest entry, wherever it has got to, if it can be taken back.
function toUndo() {
  const own = queue.lastOf(queue.waiting()) ?? queue.lastOf(queue.sentSincePage());
  if (own) return own.kind === "entries" && !queue.savedOrder()?.keys.includes(own.key) ? own : null;
  const words = byId("undo")?.dataset.latest;
  return words && !queue.isPageBehind() ? { words } : null;
}

async function undo({ dataset }) {
  const [{ key, words }, version] = [toUndo(), queue.nextVersion()];
  if (!(await confirmed(dataset.confirm, words))) return;
  pickPhase(null);
  queue.undo(key, dataset.words.replace("{entry}", () => words), version);
}

async function callDirector(button) {
  if (await confirmed(button.dataset.confirm)) queue.add({ kind: "call", words: button.textContent });
}

async function send() {
  if (shutOut()) return;
  if (await sending.send()) await renew();
  await renewScreen();
}

async function renew() {
  const confirmedBefore = queue.confirmedVersion();
  try {
    if ((await refresh()) && fetchedVersion < confirmedBefore) queue.forgetConfirmed();
  } catch {
    setOffline(true);
  }
}

// The phone follows its physical table to the next game once nothing waits. It does so once, so that Back can return.
function moveOn() {
  const link = document.querySelector("#next-game[data-follows]");
  if (!link || queue.entries().length || !byId("confirm").hidden || recall(MOVED_TO, "") === link.href) return;
  remember(MOVED_TO, link.href);
  location.assign(link.href);
}

// A treasurer may look at a pad, but cannot send what waits on it.
const shutOut = () => shutOutBy || (queue.entries().length && !("sends" in byId("version").dataset) ? "other" : "");

// "waiting" is from the moment of a tap until the page shows it. "behind" is once that takes long, or the link is down.
function drawState() {
  const classes = document.body.classList;
  const isWaiting = queue.waiting().length > 0 || queue.isPageBehind();
  if (isWaiting && !waitingSince) setTimeout(announce, PROMPT_MS + 10);
  waitingSince = isWaiting ? (waitingSince ?? performance.now()) : null;
  classes.toggle("waiting", isWaiting);
  classes.toggle("behind", classes.contains("offline") || (isWaiting && performance.now() - waitingSince >= PROMPT_MS));
  classes.toggle("shut-out", Boolean(shutOut()));
  classes.toggle("by-action", recall(MODE, false));
  return classes.contains("waiting") || classes.contains("behind");
}

function draw() {
  const isUnsure = drawState();
  const isOutOfDate = queue.ahead().length > 0 || queue.isPageBehind();
  if (!isUnsure) pickPhase(null);
  drawPhase();
  for (const form of entryForms()) form.firstElementChild.disabled = shutOut() || (isOutOfDate && !("again" in form.dataset));
  for (const key of document.querySelectorAll("[data-barred]")) key.disabled = !isUnsure;
  byId("undo")?.toggleAttribute("disabled", Boolean(shutOut()) || !toUndo());
  byId("call")?.toggleAttribute("disabled", Boolean(shutOut()));
  byId("table").dataset.current = !isOutOfDate;
  byId("mode").checked = recall(MODE, false);
  drawSafeguards(queue.entries());
  for (const line of document.querySelectorAll("[data-rules]")) line.hidden = !line.dataset.rules.split(" ").includes(shutOut());
  drawWaiting(Boolean(shutOut()));
}

function redraw() {
  fillCopies();
  const isOffered = (form) => queue.waiting().length > 0 || queue.isPageBehind() || !form.closest("[data-phases][hidden]");
  drafts.restore(entryForms().filter(isOffered));
  draw();
  document.dispatchEvent(new Event("drawn"));
}

document.addEventListener("queue", draw);
document.addEventListener("link", announce);
document.addEventListener("polled", ({ detail: { status, redirected, text } }) => {
  const rule = status === 403 ? text : redirected ? "other" : "";
  if (status === 200 && !rule) moveOn();
  if (status >= 500 || rule === shutOutBy) return;
  shutOutBy = rule;
  announce();
  if (rule) scrollTo(0, 0);
});
document.addEventListener("refreshed", ({ detail: fetched }) => {
  // The marker stays in the fetched page only if the pad was not replaced.
  fetchedVersion = Number((fetched.getElementById("version") ?? byId("version")).value);
  redraw();
});
addEventListener("storage", announce);
addEventListener("online", send);

// After every script of the page, so that a game's own hears the first "drawn".
addEventListener("DOMContentLoaded", () => {
  redraw();
  document.body.classList.add("ready");
  const [opening] = performance.getEntriesByType("navigation");
  if (!opening?.transferSize || queue.isPageBehind()) renew();
  else renewCopy(0);
  send();
  setInterval(send, RETRY_MS);
});
