// Draws the entries that wait on this phone, from the templates in templates/tables/queue.html.

const list = document.getElementById("queue");
let drawn = "";

export function drawWaiting(entries) {
  // Redrawing what has not changed would take a button from under a thumb.
  const now = JSON.stringify(entries.map(({ key, problem }) => [key, problem]));
  if (now === drawn) return;
  drawn = now;
  list.hidden = entries.length === 0;
  list.replaceChildren(...entries.map(itemFor));
  const question = list.querySelector("[tabindex]");
  question?.focus({ preventScroll: true });
  question?.scrollIntoView({ block: "nearest" });
}

function itemFor({ key, kind, words, problem }) {
  const item = document.getElementById(`as-${problem?.ask ?? "unsent"}`).content.firstElementChild.cloneNode(true);
  const slot = (name) => item.querySelector(`[data-slot=${name}]`);
  item.dataset.key = key;
  slot("words").append(words);
  slot("detail")?.append(problem.detail);
  slot("entries")?.append(...problem.entries.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  // Repeating an undo would take back the other phone's entry.
  if (kind === "undo") item.querySelector("[data-answer=keep]")?.remove();
  return item;
}
