// What bridge's pad needs beyond plain fields.
import { unshown } from "../table/phases.js";
import "./hands.js";
import { byId, filled, onChange, onEntry } from "./pad.js";

const SEATS = ["N", "E", "S", "W"];
const BOOK = 6;
const HAND_SIZE = 13;

for (const id of ["seat", "seat-in-order"]) {
  onEntry(id, (detail) => {
    const { clockwise = SEATS.map((seat) => detail.action.seats[seat]), dealer = clockwise[0], dealersSeat, ...action } = detail.action;
    const turn = dealersSeat ? SEATS.length + SEATS.indexOf(dealersSeat) - clockwise.indexOf(dealer) : 0;
    const seats = Object.fromEntries(clockwise.map((player, place) => [SEATS[(place + turn) % SEATS.length], player]));
    detail.action = { ...action, seats, dealer };
  });
}

// Draws come faster than a weak link answers, so the choice of player moves on by itself.
onChange(() => {
  const draws = unshown().map(({ action }) => action).filter((action) => action?.type === "draw");
  if (!draws.length || !byId("draw")) return;
  const hasDrawn = (key) => draws.some(({ by, cards, position }) => by === key.value && cards.length === 1 && !position);
  const keys = [...byId("draw").querySelectorAll("[name=by]")];
  const next = keys.find((key) => !hasDrawn(key));
  if (next && keys.some((key) => key.checked && hasDrawn(key))) next.checked = true;
  if (byId("drawing")) byId("drawing").open = true;
});

// A deal has its hands or the whole order of the pack. Three hands settle the fourth.
onChange(() => {
  const order = byId("pack-order");
  if (!order) return;
  const keys = [...order.querySelectorAll("input")];
  const count = keys.filter((key) => key.checked).length;
  const hands = Object.values(JSON.parse(byId("full-deal").elements.hands.value || "{}"));
  const fault = hands.length ? order.dataset.both : count < keys.length ? filled(order.dataset.unfinished, { count }) : "";
  keys[0].setCustomValidity(count ? fault : "");
  byId("last-hand").disabled = hands.filter((hand) => hand.length === HAND_SIZE).length !== SEATS.length - 1;
});

document.addEventListener("click", ({ target }) => {
  if (target.id !== "last-hand") return;
  const hands = JSON.parse(target.form.elements.hands.value);
  const holder = [...target.form.elements.holder].find(({ value }) => hands[value]?.length !== HAND_SIZE);
  holder.click();
  for (const key of target.form.querySelectorAll("[data-copies]:enabled")) key.click();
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
