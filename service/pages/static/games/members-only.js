// Members Only: two cards make one field of an action, and a space on the board makes two.
import "./hands.js";
import { isUnsure, onChange, onEntry } from "./pad.js";

onChange(() => {
  for (const part of document.querySelectorAll("[data-pair]")) {
    const pairs = JSON.parse(isUnsure() ? null : part.dataset.pairs)?.flatMap(([one, other]) => [`${one} ${other}`, `${other} ${one}`]);
    const first = part.querySelector("[name=first]:checked")?.value;
    for (const second of part.querySelectorAll("button[name=second]")) {
      second.disabled = !first || (pairs !== undefined && !pairs.includes(`${first} ${second.value}`));
    }
  }
});

// An empty form would close the round, and drop its bets, at a stray tap.
onChange(() => {
  const grid = document.querySelector(".points-won");
  if (!grid) return;
  const fields = [...grid.querySelectorAll("input")];
  fields[0].setCustomValidity(fields.some((field) => field.value) ? "" : grid.dataset.fault);
});

for (const id of ["deal", "play"]) {
  onEntry(id, (detail, form) => {
    const { first, second, ...action } = detail.action;
    detail.action = { ...action, [form.querySelector("[data-pair]").dataset.pair]: [first, second] };
  });
}

onEntry("bet", (detail) => {
  const { spot, ...action } = detail.action;
  const [category, space] = spot.split(" ");
  detail.action = { ...action, category, space: Number(space) };
});
