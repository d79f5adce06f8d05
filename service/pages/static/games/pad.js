// What the scripts of several games' pads share.

export const byId = (id) => document.getElementById(id);
export const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);
export const sumOf = (fields) => sum([...fields].map((field) => Number(field.value)));
export const filled = (words, facts) => words.replace(/\{(\w+)\}/g, (gap, name) => facts[name]);

// The page may be out of date, so its offers must bar nothing.
export const isUnsure = () => document.body.matches(".waiting, .behind");

// Whenever a field changes, a form is cleared or the pad is redrawn.
export function onChange(update) {
  for (const type of ["input", "queue", "drawn"]) document.addEventListener(type, update);
}

// `shape` gets what the form's fields gave, and may change it. templates/tables/entries.html lists the parts.
export function onEntry(id, shape) {
  document.addEventListener("entry", ({ target, detail }) => target.matches(`#${id}`) && shape(detail, target));
}

// A group of ticks with data-ticks="least most" cannot be saved with fewer or more.
onChange(() => {
  for (const group of document.querySelectorAll("[data-ticks]")) {
    const [least, most] = group.dataset.ticks.split(" ").map(Number);
    const count = group.querySelectorAll(":checked").length;
    for (const tick of group.querySelectorAll("input")) tick.setCustomValidity(count < least || count > most ? group.dataset.fault : "");
  }
});
