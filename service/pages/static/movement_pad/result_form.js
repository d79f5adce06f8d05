// The keys for one board's result.

export const form = document.getElementById("entry");
const { dataset: words } = document.getElementById("words");
const chosen = (name) => form.querySelector(`[name=${name}]:checked`);
const valueOf = (name) => chosen(name)?.value ?? "";
const labelOf = (name) => chosen(name)?.nextElementSibling.textContent ?? "";

export const passedOut = () => ({ fields: { contract: "Pass" }, said: words.passed, keys: [] });

// `keys` is what `fill` needs to show the same result again.
export function read() {
  const [contract, lead] = [["level", "strain", "doubled"], chosen("rank") && chosen("suit") ? ["rank", "suit"] : []];
  const said = [contract.map(labelOf).join(""), labelOf("declarer"), words.tricks.replace("#", valueOf("tricks"))];
  if (lead.length) said.push(words.lead.replace("#", lead.map(labelOf).join("")));
  return {
    fields: {
      contract: contract.map(valueOf).join(""),
      declarer: valueOf("declarer"),
      tricks: valueOf("tricks"),
      lead: lead.map(valueOf).join(""),
    },
    said: said.map((part) => part.replace(/ /g, "\u00a0")).join(", "),
    keys: [...new FormData(form)],
  };
}

export function fill(keys) {
  form.reset();
  for (const [name, value] of keys) form.querySelector(`[name=${name}][value="${value}"]`).checked = true;
}

form.addEventListener("change", ({ target }) => {
  for (const key of form.querySelectorAll("[name=doubled]")) if (target.name === "doubled" && key !== target) key.checked = false;
});
