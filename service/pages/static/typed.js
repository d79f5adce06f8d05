// Keeps what is typed in the forms inside an element with data-typed, whose value says what they are about.
// It outlasts a refresh of those forms and a visit to another page, until it is saved or the tab is closed.

const NAME = `typed ${document.querySelector("[data-typed]").dataset.typed}`;
const SENT = "typed and sent";
const read = () => JSON.parse(sessionStorage.getItem(NAME)) ?? {};
const isChoice = (field) => field.type === "radio" || field.type === "checkbox";
const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), textarea, select")];
const filledOf = (form) => fieldsOf(form).filter((field) => (isChoice(field) ? field.checked : field.value));
const forms = () => [...document.querySelectorAll("[data-typed] form[id]")];
const seen = new WeakSet();

function keep(form) {
  const values = filledOf(form).map(({ name, value }) => ({ name, value }));
  sessionStorage.setItem(NAME, JSON.stringify({ ...read(), [form.id]: values }));
}

function putBack() {
  const kept = read();
  for (const form of forms().filter((form) => !seen.has(form))) {
    seen.add(form);
    if (!kept[form.id]) continue;
    for (const field of fieldsOf(form)) {
      const values = kept[form.id].filter(({ name }) => name === field.name).map(({ value }) => value);
      if (isChoice(field)) field.checked = values.includes(field.value);
      else field.value = values[0] ?? "";
    }
    for (const field of filledOf(form)) unfold(field);
  }
}

function unfold(inner) {
  const fold = inner.parentElement.closest("details");
  if (!fold) return;
  fold.open = true;
  unfold(fold);
}

// Only the page that follows a form can tell that it was saved, and not refused or lost on the way.
function forgetIfSaved() {
  const sent = JSON.parse(sessionStorage.getItem(SENT));
  if (!sent || !document.querySelector("main > .good[role=status]")) return;
  const { [sent.form]: saved, ...others } = JSON.parse(sessionStorage.getItem(sent.name)) ?? {};
  sessionStorage.setItem(sent.name, JSON.stringify(others));
}

document.addEventListener("input", ({ target }) => forms().includes(target.form) && keep(target.form));
document.addEventListener("submit", ({ target }) => {
  sessionStorage.setItem(SENT, JSON.stringify({ name: NAME, form: target.id }));
});
document.addEventListener("refreshed", putBack);

forgetIfSaved();
sessionStorage.removeItem(SENT);
putBack();
