// A table's page: taps become entries, entries go through the queue, and the server draws what follows.
import { fetchInTime, refresh } from "../live.js";
import * as drafts from "./drafts.js";
import { numberTicks, readEntry } from "./fields.js";
import { focusIn, isOnShow } from "./focus.js";
import * as queue from "./queue.js";
import { isForgetful, recall, remember } from "./store.js";
import { drawWaiting } from "./waiting.js";

const RETRY_MS = 1000;
const REPEAT_MS = 2000;
const SAME_SPOT_PIXELS = 16;
const LULL_MS = 3000;
const MODE = "action by action";
const byId = (id) => document.getElementById(id);
const entryForms = () => [...document.querySelectorAll("form[data-entry]")];
let lastPress = null;
let lastClick = null;
let copyTimer = null;
let fetchedVersion = 0;

document.addEventListener("input", ({ target }) => {
  if (target.id === "mode") {
    remember(MODE, target.checked);
    draw();
    byId("pad").scrollIntoView({ block: "nearest" });
  } else if (target.form?.dataset.entry) {
    lastPress = null;
    numberTicks(target.form, target);
    drafts.keep(target.form, queue.nextVersion());
  }
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.entry) return;
  event.preventDefault();
  const detail = readEntry(form, submitter);
  const version = drafts.versionOf(form) ?? queue.nextVersion();
  form.dispatchEvent(new CustomEvent("entry", { detail, bubbles: true }));
  if (form.dataset.confirm && !(await confirmed(form.dataset.confirm))) return;
  const draft = drafts.take(form);
  drafts.follow(version, version + 1);
  form.reset();
  form.closest("details")?.removeAttribute("open");
  document.activeElement.blur();
  const key = queue.add({ kind: "entries", ...detail, version, draft });
  lastPress = { key, press: pressOf(submitter), at: Date.now() };
  if (submitter?.matches(".save")) byId("table").scrollIntoView();
  send();
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (button?.form?.dataset.entry && button.type === "submit" && isRepeat(event, button)) event.preventDefault();
  else if (button?.dataset.answer === "change") reopen(button.closest("[data-key]").dataset.key);
  else if (button?.dataset.answer) queue.answer(button.closest("[data-key]").dataset.key, button.dataset.answer);
  else if (button?.id === "undo") await undo(button);
  else if (button?.id === "call") await callDirector(button);
  else return;
  send();
});

const pressOf = (button) => JSON.stringify([button?.form.id, button?.form.dataset.entry, button?.value]);

// The second half of a double tap, or the same button again with nothing chosen in between.
function isRepeat(event, button) {
  const before = lastClick;
  lastClick = event;
  if (event.detail > 1 && Math.hypot(event.x - before?.x, event.y - before?.y) < SAME_SPOT_PIXELS) return true;
  if (lastPress?.press !== pressOf(button)) return false;
  const isUnsent = queue.entries().some(({ key }) => key === lastPress.key);
  return isUnsent || (button.matches(".save") && Date.now() - lastPress.at < REPEAT_MS);
}

// Only the last entry can go back into its form, since it would lose its place before any others.
function formToReopen() {
  const form = entryForms().find((form) => drafts.belongsTo(form, queue.entries().at(-1)?.draft));
  return form && isOnShow(form.closest("details") ?? form) ? form : null;
}

// The refused entry leaves the queue, or the table could get both it and the mended one.
function reopen(key) {
  const [form, entry] = [formToReopen(), queue.entries().at(-1)];
  if (!form || entry.key !== key) return;
  drafts.putBack(entry.draft, entry.version);
  queue.answer(key, "drop");
  redraw();
  for (const field of form.querySelectorAll(":checked, [type=number]")) {
    if (field.value) field.closest("details")?.setAttribute("open", "");
  }
  form.closest("details")?.setAttribute("open", "");
  form.scrollIntoView({ block: "nearest" });
  focusIn(form);
}

async function undo({ dataset }) {
  const entry = queue.ahead().at(-1)?.words ?? dataset.latest;
  const version = queue.nextVersion();
  if (!(await confirmed(dataset.confirm, entry))) return;
  queue.undo(dataset.words.replace("{entry}", () => entry), version);
  drafts.follow(version, queue.nextVersion());
}

async function callDirector(button) {
  if (await confirmed(button.dataset.confirm)) queue.add({ kind: "call", words: button.textContent });
}

function confirmed(question, subject = "") {
  const dialog = byId("confirm");
  byId("question").textContent = question;
  byId("subject").textContent = subject;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((settle) => dialog.addEventListener("close", () => settle(dialog.returnValue === "yes"), { once: true }));
}

async function send() {
  if (await queue.send()) await renew();
}

async function renew() {
  const confirmedBefore = queue.confirmedVersion();
  try {
    if ((await refresh()) && fetchedVersion < confirmedBefore) queue.forgetConfirmed();
  } catch {
    document.body.classList.add("offline");
  }
}

function draw() {
  const ahead = queue.ahead();
  const isAsking = ahead.some((entry) => entry.problem);
  const isOutOfDate = ahead.length > 0 || queue.isPageBehind();
  for (const form of entryForms()) form.firstElementChild.disabled = isAsking || (isOutOfDate && !("again" in form.dataset));
  const canUndo = ahead.length ? ahead.at(-1).kind !== "undo" : !isOutOfDate && byId("undo")?.dataset.latest;
  byId("undo")?.toggleAttribute("disabled", isAsking || !canUndo);
  document.body.classList.toggle("by-action", recall(MODE, false));
  document.body.classList.toggle("waiting", ahead.length > 0);
  byId("table").dataset.current = !isOutOfDate;
  byId("mode").checked = recall(MODE, false);
  byId("no-storage").hidden = !(isForgetful() && queue.entries().length);
  drawWaiting(queue.entries());
  for (const button of byId("queue").querySelectorAll("[data-answer=change]")) {
    button.hidden = !(button.closest("li:last-child") && formToReopen());
  }
}

function redraw() {
  drafts.restore(entryForms());
  draw();
  document.dispatchEvent(new Event("drawn"));
}

// The browser's copy of this page is what opens when there is no link, so it follows in each lull.
function renewCopy(delay) {
  clearTimeout(copyTimer);
  copyTimer = setTimeout(() => fetchInTime(document.body.dataset.address, { cache: "reload" }).catch(() => {}), delay);
}

document.addEventListener("queue", draw);
document.addEventListener("refreshed", ({ detail: fetched }) => {
  // The marker stays in the fetched page only if the pad was not replaced.
  fetchedVersion = Number((fetched.getElementById("version") ?? byId("version")).value);
  renewCopy(LULL_MS);
  redraw();
});
addEventListener("storage", draw);
addEventListener("online", send);
// A reload always asks the server, so with no link it would leave the scorer without a pad.
addEventListener("beforeunload", (event) => {
  if (queue.entries().length && (isForgetful() || document.body.matches(".offline"))) event.preventDefault();
});

// After every script of the page, so that a game's own hears the first "drawn".
addEventListener("DOMContentLoaded", () => {
  for (const { key, problem } of queue.entries()) if (problem?.ask === "shut-out") queue.answer(key, "retry");
  redraw();
  const [opening] = performance.getEntriesByType("navigation");
  if (!opening?.transferSize || queue.isPageBehind()) renew();
  else renewCopy(0); // the first reply may have set cookies, and a copy is kept only for the same ones
  send();
  setInterval(send, RETRY_MS);
});
