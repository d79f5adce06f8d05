// The results that wait on this phone. They are kept as unsent.js expects, and sent in order.
import { fetchInTime, refresh, setOffline } from "../live.js";
import { recall, remember } from "../table/store.js";

const { table: address, title } = document.getElementById("table").dataset;
// These say nothing about an entry, which goes once the phone has a pass or a fresh page again.
const PASS_RULES = ["role_needed", "other_table", "foreign_form"];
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
  const reply = await fetchInTime(`${address}/${entry.kind}`, {
    method: "POST",
    headers: { Accept: "application/json", "Cardnight-Csrf": document.getElementById("version").dataset.csrf },
    body: new URLSearchParams({ key: entry.key, ...entry.fields }),
  });
  const said = JSON.parse(reply.text);
  if (reply.status >= 500 || [400, 408, 429].includes(reply.status)) throw new Error(said.detail);
  setOffline(false);
  // A stored entry stays until the page shows it, so that its board never looks empty in between.
  // A refusal must show even if there is no page any more, as when a smaller movement has been chosen.
  const isFresh = await refresh();
  if (reply.ok ? !isFresh : PASS_RULES.includes(said.rule)) return false;
  if (reply.ok) drop(entry.key);
  else change(entry.key, said.detail);
  answered(entry, reply.ok ? said : null);
  return true;
}
