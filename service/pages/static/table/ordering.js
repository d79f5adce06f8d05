// The screen that sets the waiting entries beside those recorded meanwhile. The server draws it, and makes every move.
import * as queue from "./queue.js";
import { post } from "./outbox.js";
import { cover, lull } from "./taps.js";

export const screen = document.getElementById("as-ordering").content.firstElementChild.cloneNode(true);
const body = screen.querySelector("fieldset");
let shown = null; // the fields that would save what is on the screen, the keys that it holds, and its `mark`
let move = null;
let pressedName = null; // so that the focus follows an entry as it is moved
let isAsking = false;

const markNow = () => JSON.stringify([queue.waiting().map(({ key }) => key), queue.shownVersion()]);

// The keys of the entries that the screen shows. It goes as soon as one of them does.
export function keysOnScreen() {
  const keys = new Set(queue.waiting().map(({ key }) => key));
  if (!queue.needsOrdering() || !shown?.keys.every((key) => keys.has(key))) shown = move = null;
  body.disabled = Boolean(move || queue.savedOrder());
  return shown?.keys ?? [];
}

// Fetches the screen if it is wanted, and missing or out of date.
export async function renewScreen() {
  if (isAsking || !queue.needsOrdering() || queue.savedOrder() || (!move && shown?.mark === markNow())) return;
  isAsking = true;
  try {
    await ask(move);
  } catch {
    // It is tried again in a moment.
  }
  isAsking = false;
}

async function ask(asked) {
  const [waiting, mark, before] = [queue.waiting(), markNow(), shown];
  const ageOf = (at) => at && Math.max(0, Date.now() - at);
  const entries = JSON.stringify(waiting.map(({ key, action, version, at }) => ({ key, action, version, age: ageOf(at) })));
  const reply = await post("order/preview", { ...before?.fields, entries, move: asked ?? "" });
  if (!reply) return;
  if (!asked) await lull();
  // A tap made meanwhile was meant for the screen as it is.
  if (move !== asked || queue.savedOrder()) return;
  const { html, order, basis, detail } = reply.said;
  // With no screen to be had, the entries can still be dropped or tried one by one.
  if (!reply.ok) return queue.markRefused(waiting[0], { ask: "refused", detail });
  shown = { fields: { entries, order: JSON.stringify(order), basis }, keys: waiting.map(({ key }) => key), mark };
  const isSame = !asked && before?.fields.basis === basis;
  if (!isSame) fill(html, waiting);
  move = null;
  document.dispatchEvent(new Event("queue"));
  if (!isSame && !asked) cover(screen);
}

function fill(html, waiting) {
  body.innerHTML = html;
  const words = new Map(waiting.map(({ key, words }) => [key, words]));
  for (const slot of body.querySelectorAll("[data-words-of]")) slot.append(words.get(slot.dataset.wordsOf));
  body.disabled = false;
  [...body.querySelectorAll("[data-name]")].find(({ dataset }) => dataset.name === pressedName)?.focus({ preventScroll: true });
}

screen.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || !shown) return;
  pressedName = button.dataset.name;
  if (button.dataset.move) move = button.dataset.move;
  else {
    queue.saveOrder(shown.fields, shown.keys);
    shown.mark = null; // if it is refused, the screen says why
  }
  body.disabled = true;
});
