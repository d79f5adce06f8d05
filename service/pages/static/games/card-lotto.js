// The lotto pad shows its running sums and called cards ahead of the server, which still judges every entry.
import { unshown } from "../table/phases.js";
import "./hands.js";
import { byId, filled, isUnsure, onChange, onEntry, sum, sumOf } from "./pad.js";

const LAST_CARDS = 3;
const total = (amounts = {}) => sum(Object.values(amounts));
const keys = () => [...byId("calling").querySelectorAll("button")];

// A figure of NaN is one that only the server can work out.
function after(round, action = { type: "undo" }) {
  const { pot, called, callsLeft } = round;
  switch (action.type) {
    case "deal": return { pot: pot + round.dealt, blind: !action.hands, piles: [], called: [], bought: [], claimed: null };
    case "buy": return { pot: pot + 1 };
    case "buy_last": return { pot: NaN, bought: [...round.bought, action.card] };
    case "basta": return { piles: action.piles, callsLeft: keys().length - action.piles.length - LAST_CARDS };
    case "call": return { called: [...called, action.card], callsLeft: callsLeft - 1 };
    case "claim": return round.blind ? { claimed: action.by } : {};
    case "result": return { pot: pot - total(action.won) + total(action.fined) };
    case "misdeal": case "reveal": return { pot: NaN };
    case "join": case "leave": return { dealt: NaN };
    case "undo":
      if (round.claimed && round.blind) return { claimed: null };
      return round.blind && !round.bought.length && called.length ? { called: called.slice(0, -1), callsLeft: callsLeft + 1 } : { pot: NaN };
    default: return {};
  }
}

function roundNow() {
  return unshown().reduce((round, { action }) => ({ ...round, ...after(round, action) }), JSON.parse(byId("lotto").dataset.facts));
}

onChange(() => {
  if (!byId("lotto")) return;
  const round = roundNow();
  for (const part of document.querySelectorAll("[data-round]")) part.hidden = (part.dataset.round === "open") !== (round.blind === false);
  for (const part of document.querySelectorAll("[data-unclaimed]")) part.hidden = part.disabled = Boolean(round.claimed);
  drawGrid(round);
  drawBasta(round.pot - round.coverPrize);
  drawPiles(round);
  drawLeft(round.pot);
  for (const form of document.querySelectorAll("form[data-allowed]")) allowCards(form, round);
  if (byId("reveal")) drawReveal(round);
});

// Another phone may have changed the pot, so a page that is out of date only asks.
function object(field, fault) {
  field.setCustomValidity(isUnsure() ? "" : fault);
  field.form.dataset.confirm = fault && `${fault} ${byId("lotto").dataset.anyway}`;
}

function drawGrid({ called, callsLeft }) {
  for (const key of keys()) {
    key.disabled = called.includes(key.value);
    key.classList.toggle("latest", key.value === called[called.length - 1]);
  }
  const [latest, toCall] = byId("calling").querySelector(".call-count").children;
  const card = byId("calling").querySelector(".latest")?.textContent;
  latest.textContent = card ? filled(latest.dataset.latest, { card }) : latest.dataset.none;
  toCall.textContent = card ? filled(toCall.dataset.toCall, { count: callsLeft }) : "";
}

function drawBasta(due) {
  const [line, piles] = [byId("basta").querySelector("[data-due]"), byId("basta").querySelectorAll("input")];
  const laid = sumOf(piles);
  line.textContent = Number.isNaN(due) ? "" : filled(line.dataset.due, { laid, due });
  object(piles[0], Number.isNaN(due) || laid === due ? "" : filled(line.dataset.fault, { due }));
}

function drawPiles({ piles }) {
  byId("prizes").hidden ||= piles.length === 0;
  byId("prizes").querySelectorAll("[id^=pile-]").forEach((part, place) => {
    part.hidden = part.disabled = place >= piles.length;
    part.querySelector(".chips").textContent = piles[place] ?? "";
  });
}

function drawLeft(pot) {
  const line = byId("result").querySelector("[data-left]");
  const [won, fined] = ["won", "fined"].map((name) => byId("result").querySelectorAll(`[name^="${name}."]`));
  const fault = sumOf(won) > pot ? line.dataset.fault : "";
  line.textContent = fault || (Number.isNaN(pot) ? "" : filled(line.dataset.left, { chips: pot - sumOf(won) + sumOf(fined) }));
  object(won[0], fault);
}

function allowCards(form, { called, bought }) {
  const allowed = isUnsure() ? undefined : JSON.parse(form.dataset.allowed)[form.querySelector("[name=by]:checked")?.value];
  const gone = form.id === "buy_last" ? [...called, ...bought] : [];
  for (const key of form.querySelectorAll("[name=card]")) key.disabled = gone.includes(key.value) || allowed?.includes(key.value) === false;
}

function drawReveal({ piles, called, bought }) {
  const [part, ticks] = [byId("reveal").querySelector("[data-fault]"), [...byId("reveal").querySelectorAll("input")]];
  const legend = part.querySelector("legend");
  legend.textContent = filled(legend.dataset.words, { piles: piles.join(", ") });
  for (const tick of ticks) tick.closest(".pack").hidden = tick.disabled = called.includes(tick.value) || bought.includes(tick.value);
  const left = ticks.filter((tick) => !tick.disabled);
  const fault = left.filter((tick) => tick.checked).length === piles.length ? "" : part.dataset.fault;
  for (const tick of left) tick.setCustomValidity(fault);
}

onEntry("calling", (detail) => {
  if (roundNow().callsLeft === 1) detail.phase = "last_cards";
});

// An empty form is a true result too, but more often a stray tap.
onEntry("result", (detail, form) => {
  const { won, fined = {} } = detail.action;
  for (const amounts of [won, fined]) for (const player in amounts) if (!amounts[player]) delete amounts[player];
  if (!total(won)) detail.confirm = form.dataset.nobody;
});

onEntry("prizes", (detail) => {
  const round = roundNow();
  const { piles = {}, fines = {}, ...result } = { ...detail.action, won: {}, fined: {} };
  const add = (amounts, player, chips) => player && chips && (amounts[player] = (amounts[player] ?? 0) + chips);
  for (const [number, player] of Object.entries(piles)) add(fines[number] ? result.fined : result.won, player, round.piles[number - 1]);
  add(result.won, round.claimed ?? result.claimed, round.coverPrize);
  detail.action = result;
});
