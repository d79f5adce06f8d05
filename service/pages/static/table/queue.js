// The entries of a game that the server has not confirmed. Each has the version of the table that it expects, so that
// it never lands on top of an entry that its scorer has not seen.
import { follow } from "./drafts.js";
import { newKey, openQueue } from "./outbox.js";

const MOST_KEPT = 200;
const { read, change, changeEntry } = openQueue(() => ({ confirmed: 0, sent: [], dropped: [], order: null }));
const isCall = (entry) => entry.kind === "call";
const isRefused = (entry) => !isCall(entry) && ["refused", "irregular"].includes(entry.problem?.ask);

export const lastOf = (list) => list[list.length - 1];
export const entries = () => read().entries;
export const waiting = () => entries().filter((entry) => !isCall(entry));
export const dropped = () => read().dropped;
export const savedOrder = () => read().order;
export const needsOrdering = () => waiting()[0]?.problem?.ask === "conflict";
export const shownVersion = () => Number(document.getElementById("version").value);
export const confirmedVersion = () => read().confirmed;
export const isPageBehind = () => shownVersion() < confirmedVersion();
export const sentSincePage = () => read().sent.filter(({ version }) => version >= shownVersion());

// The entries that will go by themselves, unlike one that stands refused and those behind it.
export function ahead() {
  const refused = waiting().findIndex(isRefused);
  return refused < 0 ? waiting() : waiting().slice(0, refused);
}

export function nextVersion() {
  const last = lastOf(waiting());
  return last ? last.version + 1 : Math.max(shownVersion(), confirmedVersion());
}

// An entry goes last. It goes before a refused one only if the scorer has asked for that, or if it `mends`.
export function add(entry, mends = false) {
  const made = { ...entry, key: newKey(), at: Date.now() };
  change(({ entries }) => {
    const place = entries.findIndex(isRefused);
    const refused = entries[place];
    if (isCall(made)) entries.unshift(made);
    else if (refused?.mend === "change") entries[place] = { ...made, version: refused.version, at: refused.at };
    else if (refused && (refused.mend || mends)) {
      entries.splice(place, 0, { ...made, version: refused.version, at: refused.at });
      shift(entries.slice(place + 1), 1);
      if (refused.mend) reset(refused);
    } else {
      entries.push(made);
      follow(made.version, made.version + 1);
    }
  });
}

// An entry that has been tried may have been stored, so only the server can take it back.
export function undo(key, words, version) {
  const entry = waiting().find((entry) => entry.key === key);
  if (entry && (entry.problem || !entry.isTried)) changeEntry(key, remove);
  else add({ kind: "undo", words, version });
}

export function answer(key, choice) {
  changeEntry(key, (entry, queue) => {
    if (choice === "drop") setAside(queue, remove(entry, queue) ? [] : [entry]);
    else if (choice === "change" || choice === "before") entry.mend = choice;
    else if (choice === "cancel") delete entry.mend;
    else reset(entry);
    if (choice === "stand") entry.action.irregular = true;
  });
}

// It keeps its version and its time, and so is offered in the place from which it was dropped.
export function bringBack(key) {
  change((queue) => {
    const entry = queue.dropped.find((entry) => entry.key === key);
    queue.dropped = queue.dropped.filter((other) => other !== entry);
    if (entry) queue.entries.push({ ...entry, problem: { ask: "conflict" } });
  });
}

// Like an entry, an order is kept until the server has answered it.
export function saveOrder(fields, keys) {
  change((queue) => (queue.order = { fields: { ...fields, key: newKey() }, keys }));
}

export function markTried(key) {
  changeEntry(key, (entry) => (entry.isTried = true));
}

export function markStored(key, version = 0) {
  changeEntry(key, (entry, queue) => {
    queue.entries.splice(queue.entries.indexOf(entry), 1);
    queue.confirmed = Math.max(queue.confirmed, version);
    if (!isCall(entry)) queue.sent = [...queue.sent.filter((old) => old.version < entry.version), entry].slice(-MOST_KEPT);
  });
}

export function markRefused({ key, version }, problem) {
  changeEntry(key, (entry, queue) => {
    if (entry.version !== version) return; // another tab has dealt with it
    // There is nothing to ask about an entry that its scorer has undone already.
    if (undoOf(entry, queue)) remove(entry, queue);
    else entry.problem = problem;
  });
}

// `stored` is the server's reply, or null if it refused the order.
export function markOrderAnswered({ fields, keys }, stored) {
  change((queue) => {
    if (queue.order?.fields.key !== fields.key) return;
    queue.order = null;
    if (!stored) return;
    const [byKey, ordered] = [new Map(queue.entries.map((entry) => [entry.key, entry])), new Set(keys)];
    const named = (keys) => keys.flatMap((key) => byKey.get(key) ?? []);
    const seen = Math.min(...named(keys).map(({ version }) => version));
    // A form that is half filled in may be one of the entries that were recorded meanwhile.
    follow(nextVersion(), seen);
    setAside(queue, named(stored.dropped).map((entry) => ({ ...entry, version: seen })));
    const left = [...named(stored.waiting), ...queue.entries.filter((entry) => !isCall(entry) && !ordered.has(entry.key))];
    left.forEach((entry, place) => (reset(entry).version = stored.version + place));
    Object.assign(queue, { entries: [...queue.entries.filter(isCall), ...left], confirmed: stored.version, sent: [] });
  });
}

// A server restored from a backup can be behind what it once confirmed.
export function forgetConfirmed() {
  change((queue) => Object.assign(queue, { confirmed: 0, sent: [] }));
}

function undoOf(entry, { entries }) {
  const next = entries[entries.indexOf(entry) + 1];
  return entry.kind === "entries" && next?.kind === "undo" && next;
}

// An undo that waits behind it would take back some other entry, so that goes too. Returns whether there was one.
function remove(entry, queue) {
  const [place, count] = [queue.entries.indexOf(entry), undoOf(entry, queue) ? 2 : 1];
  queue.entries.splice(place, count);
  if (!isCall(entry)) shift(queue.entries.slice(place), -count);
  return count === 2;
}

function setAside(queue, entries) {
  queue.dropped = [...queue.dropped, ...entries.filter((entry) => !isCall(entry)).map(reset)].slice(-MOST_KEPT);
}

function reset(entry) {
  for (const name of ["problem", "mend", "isTried"]) delete entry[name];
  return entry;
}

// `entries` run to the end of the queue, so forms that were begun behind them move too.
function shift(entries, by) {
  const next = nextVersion(); // as stored, and so from before this change
  for (const entry of entries) entry.version += by;
  follow(next, next + by);
}
