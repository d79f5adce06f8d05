// Conveniences of the director's desk. Every page works without them.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filterNames() {
  const box = document.querySelector("[data-filter]");
  if (!box) return;
  // What the server found for a search is shown whole, since it also forgives slips.
  const words = box.value === box.defaultValue ? [] : plain(box.value).split(/\s+/);
  for (const row of document.querySelectorAll(box.dataset.filter)) {
    const name = plain(row.dataset.name);
    row.hidden = !words.every((word) => name.includes(word));
  }
}

function showChosenGames() {
  for (const rules of document.querySelectorAll("[data-shown-by]")) {
    rules.hidden = !document.querySelector(`[name=games][value="${rules.dataset.shownBy}"]`).checked;
  }
}

// People sit in the order in which they were tapped.
function numberSeats() {
  const group = document.querySelector("[data-ordered]");
  if (!group) return;
  const kept = group.querySelector("[name=order]");
  const ticked = new Map([...group.querySelectorAll(":checked")].map((box) => [box.value, box]));
  const order = [...new Set([...kept.value.split(" "), ...ticked.keys()])].filter((player) => ticked.has(player));
  kept.value = order.join(" ");
  order.forEach((player, place) => (ticked.get(player).nextElementSibling.dataset.place = place + 1));
}

// A call shows in the tab's title too, for a director who is looking at another tab.
const title = document.title;
function countCalls() {
  const calls = document.querySelectorAll(".call").length;
  document.title = calls ? `(${calls}) ${title}` : title;
}

// A refresh must not quietly put a choice back to its default.
const chosen = new Map();
function keepChoices() {
  for (const radio of document.querySelectorAll("[data-live] [type=radio]")) {
    if (chosen.get(radio.name) === radio.value) radio.checked = true;
  }
}

function update() {
  for (const step of [filterNames, showChosenGames, numberSeats, countCalls]) step();
}

document.addEventListener("input", ({ target }) => {
  if (target.type === "radio") chosen.set(target.name, target.value);
  update();
});
document.addEventListener("refreshed", () => {
  keepChoices();
  update();
});
update();
