// The results that wait on this phone. They are kept as unsent.js expects, and sent in order.
import { refresh, setOffline } from "../live.js";
import { post } from "../table/posting.js";
import { recall, remember } from "../table/store.js";

const { table: address, title } = document.getElementById("table").dataset;
let isSending = false;

export const entries = () => recall(`queue ${address}`, { entries: [] }).entries;
const keep = (kept) => remember(`queue ${address}`, { title, entries: kept });
const change = (key, problem) => keep(entries().map((entry) => (entry.key === key ? { ...entry, problem } : entry)));

export function add(kind, fields, words) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  keep([...entries(), { key, kind, fields, words }]);
  return key;
}

export const drop = (key) => keep(entries().filter((entry) => entry.key !== key));
export const retry = (key) => change(key, null);
export const placeOf = ({ pairs, board }) => `${pairs.split("|").sort()} ${board}`;

// A refused entry holds back only the later ones for its own board.
function next() {
  const held = new Set();
  return entries().find(({ fields, problem }) => (problem ? !held.add(placeOf(fields)) : !held.has(placeOf(fields))));
}

export async function send(answered) {
  if (isSending) return;
  isSending = true;
  try {
    for (let entry = next(); entry && (await deliver(entry, answered)); entry = next());
  } catch {
    setOffline(true);
  }
  isSending = false;
}

// Returns whether the server judged the entry. Throws if it could not be reached.
async function deliver(entry, answered) {
  const reply = await post(entry.kind, { key: entry.key, ...entry.fields });
  // A stored entry stays until the page shows it, so that its board never looks empty in between.
  // A refusal must show even if there is no page any more, as when a smaller movement has been chosen.
  const isFresh = await refresh();
  if (!reply || (reply.ok && !isFresh)) return false;
  if (reply.ok) drop(entry.key);
  else change(entry.key, reply.said.detail);
  answered(entry, reply.ok ? reply.said : null);
  return true;
}
