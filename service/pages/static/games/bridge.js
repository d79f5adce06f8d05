// What bridge's pad needs beyond plain fields.
import { onChange, onEntry } from "./pad.js";

const SEATS = ["N", "E", "S", "W"];
const BOOK = 6;

onEntry("seat-in-order", (detail) => {
  const { clockwise, ...action } = detail.action;
  const seats = Object.fromEntries(clockwise.map((player, place) => [SEATS[place], player]));
  detail.action = { ...action, seats, dealer: clockwise[0] };
});

// On the way down, so that the draft is kept with at most one of doubled and redoubled.
document.addEventListener("input", ({ target }) => {
  if (target.name === "contract+doubles") for (const box of target.form.elements[target.name]) box.checked &&= box === target;
}, true);

// Players say "one down" or "two over", so each number of tricks shows that too.
onChange(() => {
  for (const key of document.querySelectorAll("#result .tricks input")) {
    const level = key.form.elements["contract+level"].value;
    const over = key.value - BOOK - level;
    key.nextElementSibling.dataset.over = !level ? "" : over > 0 ? `+${over}` : over < 0 ? `−${-over}` : "=";
  }
});
