// Reading a pad's form as an action and as words. templates/tables/entries.html describes the names of fields.

const NAME = /^(?<path>.+?)(?<type>[#?])?(?<list>\[\])?(?<joined>\+\w+)?$/;
const isTick = (field) => field.type === "checkbox";
const isChoice = (field) => isTick(field) || field.type === "radio";
const inputsOf = (form) => [...form.querySelectorAll("input[name]")];
const orderOf = (field) => Number(field.dataset.order ?? 0);
const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();

export function readEntry(form, button) {
  const filled = inputsOf(form).filter((field) => !field.matches(":disabled") && (field.checked || !isChoice(field)));
  const fields = [...filled, button].filter((field) => field?.name && field.value);
  fields.sort((one, other) => orderOf(one) - orderOf(other));
  const action = JSON.parse(form.dataset.entry);
  const parts = new Map();
  for (const field of fields) {
    const name = field.name.match(NAME).groups;
    place(action, name, field.value);
    const before = parts.has(name.path) ? parts.get(name.path) + (name.joined ? "" : ", ") : "";
    parts.set(name.path, before + wordsOf(field));
  }
  return { action, words: [form.dataset.words, ...parts.values()].filter(Boolean).join(" · ") };
}

function place(action, { path, type, list, joined }, text) {
  const steps = path.split(".");
  const last = steps.pop();
  const holder = steps.reduce((object, step) => (object[step] ??= {}), action);
  const value = type === "#" ? Number(text) : type === "?" || text;
  if (list) (holder[last] ??= []).push(value);
  else holder[last] = joined ? (holder[last] ?? "") + value : value;
}

function wordsOf(field) {
  if (field.matches("button")) return tidy(field.getAttribute("aria-label") ?? field.textContent);
  const label = tidy(field.dataset.short ?? field.getAttribute("aria-label") ?? field.labels[0]?.textContent);
  if (!isChoice(field)) return `${label}: ${field.value}`;
  // A bare number needs its heading.
  const heading = field.name.includes("#") && tidy(field.closest("fieldset").querySelector("legend")?.textContent);
  return heading ? `${heading}: ${label}` : label;
}

// Ticks are numbered as they are made. The numbers show inside an element of the class "in-order".
export function numberTicks(form, latest) {
  const ticks = inputsOf(form).filter(isTick);
  const made = ticks.filter((tick) => tick.checked && tick !== latest).sort((one, other) => orderOf(one) - orderOf(other));
  if (latest?.checked && isTick(latest)) made.push(latest);
  for (const tick of ticks) {
    tick.dataset.order = made.indexOf(tick) + 1;
    if (tick.closest(".in-order")) tick.nextElementSibling.dataset.order = made.filter(({ name }) => name === tick.name).indexOf(tick) + 1;
  }
}

export function fillCopies() {
  for (const slot of document.querySelectorAll("[data-copy]")) {
    const copy = document.getElementById(slot.dataset.copy).content.cloneNode(true);
    for (const field of copy.querySelectorAll("[name]")) field.name = slot.dataset.name ?? field.name;
    slot.replaceWith(copy);
  }
}

// What a form holds, in a shape that can be stored and put back into a redrawn one.
export function valuesOf(form) {
  const held = inputsOf(form).filter((field) => field.checked || !isChoice(field));
  return held.map((field) => ({ name: field.name, value: field.value, order: orderOf(field) }));
}

export function refill(form, values) {
  const left = [...values];
  for (const field of inputsOf(form)) {
    const place = left.findIndex(({ name, value }) => name === field.name && (!isChoice(field) || value === field.value));
    const [held] = place < 0 ? [] : left.splice(place, 1);
    if (isChoice(field)) field.checked = Boolean(held);
    else if (held && field.value !== held.value) field.value = held.value;
    if (held && isTick(field)) field.dataset.order = held.order;
  }
  numberTicks(form);
}
