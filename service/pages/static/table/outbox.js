// Keeps a pad's entries on the phone until the server has judged them, and sends them one at a time.
// Each kind of pad has a queue.js on top of this, which says in what order they go and what a refusal holds back.
import { fetchInTime, setOffline } from "../live.js";
import { recall, remember } from "./store.js";

const { table: address, title } = document.getElementById("table").dataset;
// Stored under the table's id, so an entry can reach only the game that it was made for. unsent.js reads it too.
const NAME = `queue ${address}`;
// These say nothing about an entry, which goes once the phone has a pass or a fresh page again.
const PASS_RULES = ["role_needed", "other_table", "foreign_form"];
let isSending = false;

// An entry's key lets the server store it once, however often it is sent.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// `blank` gives the fields that a kind of pad keeps beside the entries. Phones still hold queues of the first release,
// which lack some. The queue is read afresh for every change, since two tabs may share it.
export function openQueue(blank = () => ({})) {
  const read = () => ({ entries: [], ...blank(), ...recall(NAME, {}), title });
  function change(edit) {
    const queue = read();
    edit(queue);
    remember(NAME, queue);
    document.dispatchEvent(new Event("queue"));
  }
  function changeEntry(key, edit) {
    change((queue) => {
      const entry = queue.entries.find((entry) => entry.key === key);
      if (entry) edit(entry, queue);
    });
  }
  return { read, change, changeEntry };
}

// Runs each step that `nextStep` gives, until there is none, one returns false, or the connection fails.
// Returns whether the server said anything.
export async function sendInTurn(nextStep) {
  if (isSending) return false;
  isSending = true;
  let hasHeard = false;
  try {
    for (let step, goesOn = true; goesOn && (step = nextStep()); hasHeard = true) goesOn = await step();
  } catch {
    // It is tried again in a moment.
  }
  isSending = false;
  return hasHeard;
}

// Returns what the server said, or null if it did not take the request. Throws if it could not be reached.
export async function post(path, fields) {
  try {
    const reply = await fetchInTime(`${address}/${path}`, {
      method: "POST",
      headers: { Accept: "application/json", "Cardnight-Csrf": document.getElementById("version").dataset.csrf },
      body: new URLSearchParams(fields),
    });
    // A failing server, a request that arrived in part, or a router's own page is no answer.
    const said = JSON.parse(reply.text);
    if (reply.status >= 500 || [400, 408, 429].includes(reply.status)) throw new Error(said.detail);
    setOffline(false);
    return PASS_RULES.includes(said.rule) ? null : { ok: reply.ok, said };
  } catch (error) {
    setOffline(true);
    throw error;
  }
}
