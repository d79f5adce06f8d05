// The results that wait on this phone. Boards do not depend on each other, so an entry needs no version.
import { refresh } from "../live.js";
import { newKey, openQueue, post, sendInTurn } from "../table/outbox.js";

const { read, change, changeEntry } = openQueue();

export const entries = () => read().entries;
export const drop = (key) => change((queue) => (queue.entries = queue.entries.filter((entry) => entry.key !== key)));
export const retry = (key) => changeEntry(key, (entry) => delete entry.problem);
export const placeOf = ({ pairs, board }) => `${pairs.split("|").sort()} ${board}`;

// The club's other pages list an entry by its `words`, so the result is kept apart in `said`.
export function add(kind, fields, words, said) {
  const key = newKey();
  change(({ entries }) => entries.push({ key, kind, fields, words, said }));
  return key;
}

// `answered` gets each entry that the server has judged, with the reply, or with null if it was refused.
export function send(answered) {
  return sendInTurn(() => {
    const entry = next();
    return entry && (() => deliver(entry, answered));
  });
}

// A refused entry holds back only the later ones for its own board.
function next() {
  const held = new Set();
  return entries().find(({ fields, problem }) => (problem ? !held.add(placeOf(fields)) : !held.has(placeOf(fields))));
}

// Returns whether the server judged the entry. Throws if it could not be reached.
async function deliver(entry, answered) {
  const reply = await post(entry.kind, { key: entry.key, ...entry.fields });
  // A stored entry stays until the page shows it, so that its board never looks empty in between.
  // A refusal must show even if there is no page any more, as when a smaller movement has been chosen.
  const isFresh = await refresh();
  if (!reply || (reply.ok && !isFresh)) return false;
  if (reply.ok) drop(entry.key);
  else changeEntry(entry.key, (refused) => (refused.problem = reply.said.detail));
  answered(entry, reply.ok ? reply.said : null);
  return true;
}
