// Forms that are half filled in. Each remembers the version at which it was begun: if another phone enters the
// same hand meanwhile, saving this one is a conflict and not a second hand.
import { refill, valuesOf } from "./fields.js";
import { recall, remember } from "./store.js";

const NAME = `drafts ${document.getElementById("table").dataset.table}`;
const read = () => recall(NAME, {});
const nameOf = (form) => `${form.id} ${form.dataset.entry}`;

export const versionOf = (form) => read()[nameOf(form)]?.version;

export function keep(form, version) {
  remember(NAME, { ...read(), [nameOf(form)]: { version: versionOf(form) ?? version, values: valuesOf(form) } });
}

// A saved form's draft goes with its entry, in case that is refused. An entry made in one tap has none.
export function take(form) {
  const { [nameOf(form)]: taken, ...others } = read();
  remember(NAME, others);
  return taken && { name: nameOf(form), values: taken.values };
}

export const belongsTo = (form, draft) => nameOf(form) === draft?.name;

export function putBack({ name, values }, version) {
  remember(NAME, { ...read(), [name]: { version, values } });
}

// This phone's own entries are no conflict.
export function follow(from, to) {
  const drafts = read();
  for (const draft of Object.values(drafts)) if (draft.version === from) draft.version = to;
  remember(NAME, drafts);
}

// A draft goes when its form is no longer offered.
export function restore(forms) {
  const drafts = read();
  const begun = forms.filter((form) => nameOf(form) in drafts);
  for (const form of begun) refill(form, drafts[nameOf(form)].values);
  remember(NAME, Object.fromEntries(begun.map((form) => [nameOf(form), drafts[nameOf(form)]])));
}
