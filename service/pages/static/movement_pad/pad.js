// The pad of a table in a movement: which round is on, what each board needs, and what a tap does.
import { refresh } from "../live.js";
import { drawSafeguards, renewCopy } from "../table/safeguards.js";
import { recall, remember } from "../table/store.js";
import "../table/taps.js";
import * as queue from "./queue.js";
import * as result from "./result_form.js";

const RESEND_MS = 2000;
const COMPARING_MS = 60000;
const AFTER = { results: "unconfirmed", confirmations: "done", "take-backs": "missing" };
const byId = (id) => document.getElementById(id);
const address = byId("table").dataset.table;
const rounds = () => [...document.querySelectorAll("[data-round]")];
const boardsIn = (round) => [...round.querySelectorAll("[data-board]")];
const boardOf = (key) => ({ pairs: key.closest("[data-round]").dataset.pairs, board: key.dataset.board });
const wordsFor = (name, number) => byId("words").getAttribute(`data-${name}`).replace("#", number);

// The server never tells a table a result, so the phone that entered one keeps it until it is confirmed.
const entered = () => recall(`entered ${address}`, {});
const note = (board, kept) => remember(`entered ${address}`, { ...entered(), [queue.placeOf(board)]: kept });
const ownResult = (board) => entered()[queue.placeOf(board)];

let looking = null; // an earlier round that the table has gone back to
let open = null; // the board whose result is being entered or confirmed, and the `view`
let comparing = null; // the confirmation whose earlier scores may still be shown

function stateOf(key) {
  const [place, stored] = [queue.placeOf(boardOf(key)), key.dataset.state];
  const latest = queue.entries().filter(({ fields }) => queue.placeOf(fields) === place).pop();
  return latest && !latest.problem && ["missing", "unconfirmed"].includes(stored) ? AFTER[latest.kind] : stored;
}

function shownRound() {
  const isBegun = (round) => "begun" in round.dataset || boardsIn(round).some((key) => stateOf(key) !== key.dataset.state);
  const reached = recall(`round ${address}`, null) ?? Number(byId("version").value);
  remember(`round ${address}`, reached);
  return Math.min(looking ?? Math.max(reached, rounds().map(isBegun).lastIndexOf(true) + 1), rounds().length);
}

function drawRounds() {
  const shown = shownRound();
  byId("rounds").hidden = Boolean(open);
  for (const round of rounds()) {
    round.hidden = Number(round.dataset.round) !== shown;
    for (const key of boardsIn(round)) {
      key.dataset.shown = stateOf(key);
      key.disabled = !["missing", "unconfirmed"].includes(key.dataset.shown);
      key.lastElementChild.textContent = wordsFor(key.dataset.shown);
    }
    round.classList.toggle("over", boardsIn(round).every((key) => key.disabled));
  }
}

function drawBoard() {
  const key = open && [...document.querySelectorAll("[data-board]")].find((one) => queue.placeOf(boardOf(one)) === queue.placeOf(open));
  // The opponents may have confirmed it on their own phone meanwhile, or the director may have changed the round.
  if (open?.view === "confirming" && !(key && stateOf(key) === "unconfirmed")) open = null;
  for (const view of ["entry", "confirming"]) byId(view).hidden = open?.view !== view;
  if (!open) return;
  const [heading, own] = [byId(open.view).querySelector("h2"), ownResult(open)];
  heading.textContent = heading.dataset.text.replace("#", open.board);
  byId("blind").hidden = !open.isBlind;
  const [said, score] = [".said", ".score"].map((part) => byId("confirming").querySelector(part));
  said.textContent = own?.said ?? "";
  score.textContent = own?.score ? score.dataset.text.replace("#", own.score) : "";
}

let listed = "";
function drawWaiting() {
  const isOffline = document.body.classList.contains("offline") || !byId("shut-out").hidden;
  const waiting = queue.entries().filter(({ problem }) => problem || isOffline);
  byId("waiting").hidden = !waiting.length;
  if (listed === JSON.stringify(waiting)) return;
  listed = JSON.stringify(waiting);
  const rows = waiting.map(({ key, words, said, problem }) => {
    const row = byId("as-waiting").content.firstElementChild.cloneNode(true);
    row.dataset.key = key;
    // Only a refused result is shown, since the pair that sits here next may not have played that board.
    row.firstElementChild.textContent = problem && said ? `${words}: ${said}` : words;
    row.querySelector(".fault").textContent = problem ?? "";
    row.lastElementChild.hidden = !problem;
    return row;
  });
  byId("waiting").querySelector("ol").replaceChildren(...rows);
}

function draw() {
  drawBoard();
  drawRounds();
  drawWaiting();
  drawSafeguards(queue.entries());
}

function show(view) {
  [open, comparing] = [view, null];
  byId("earlier").hidden = true;
  scrollTo(0, 0);
}

function enqueue(kind, { pairs, board }, { fields = {}, said } = {}) {
  return queue.add(kind, { pairs, board, ...fields }, wordsFor(kind, board), said);
}

function call(button, waiting) {
  queue.add("calls", { pairs: "", board: "", waiting }, button.textContent);
}

function confirm(agreed) {
  const key = enqueue("confirmations", open, agreed);
  note(open, undefined);
  show(null);
  comparing = { key, until: performance.now() + COMPARING_MS };
}

function save(typed) {
  if (open.isBlind) return confirm(typed);
  const was = Object.entries(open.replaces ?? {}).map(([name, value]) => [`was_${name}`, value]);
  const key = enqueue("results", open, { ...typed, fields: { ...typed.fields, ...Object.fromEntries(was) } });
  note(open, { ...typed, key });
  show({ ...open, view: "confirming" });
}

function answered(entry, said) {
  const own = ownResult(entry.fields);
  if (said?.score && own?.key === entry.key) note(entry.fields, { ...own, score: said.score });
  if (said?.traveller && comparing?.key === entry.key && performance.now() < comparing.until) {
    Object.assign(byId("earlier"), { innerHTML: said.traveller, hidden: false });
    setTimeout(() => (byId("earlier").hidden = true), COMPARING_MS);
  }
  draw();
}

function openBoard(key) {
  const [board, isEntered] = [boardOf(key), stateOf(key) === "unconfirmed"];
  result.fill([]);
  show(isEntered && ownResult(board) ? { ...board, view: "confirming" } : { ...board, view: "entry", isBlind: isEntered });
}

function goTo(round) {
  remember(`entered ${address}`, {});
  looking = null;
  remember(`round ${address}`, round);
  if (shownRound() !== round) looking = round;
  show(null);
}

const ACTIONS = {
  close: () => show(null),
  pass: () => save(result.passedOut()),
  confirm: () => confirm(ownResult(open)),
  change() {
    result.fill(ownResult(open).keys);
    show({ ...open, view: "entry", replaces: ownResult(open).fields });
  },
  takeBack() {
    enqueue("take-backs", open);
    note(open, undefined);
    show(null);
  },
  call: (button) => call(button, "yes"),
  endCall: (button) => call(button, ""),
  retry: (button) => queue.retry(button.closest("li").dataset.key),
  drop: (button) => queue.drop(button.closest("li").dataset.key),
};

function update() {
  draw();
  queue.send(answered).then(draw);
}

byId("table").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.board) openBoard(button);
  else if (button?.dataset.go) goTo(Number(button.dataset.go));
  else if (button?.dataset.do) ACTIONS[button.dataset.do](button);
  if (button) update();
});
result.form.addEventListener("submit", (event) => {
  event.preventDefault();
  save(result.read());
  update();
});
document.addEventListener("polled", ({ detail }) => (byId("shut-out").hidden = !(detail.redirected || detail.status === 403)));
for (const type of ["refreshed", "link"]) document.addEventListener(type, draw);
setInterval(update, RESEND_MS);
update();
document.body.classList.toggle("ready", Boolean(document.body.replaceChildren));
// The page may have come from the browser's cache.
refresh().then(() => renewCopy(0), () => {});
