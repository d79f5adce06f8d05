// Sends the queue in order, until the connection fails or an entry needs an answer.
import { post, sendInTurn } from "./outbox.js";
import * as queue from "./queue.js";
import { lull } from "./taps.js";

// Returns whether the server said anything.
export const send = () => sendInTurn(nextStep);

// A call for the director waits for nothing.
function nextStep() {
  const calls = queue.entries().filter(({ kind }) => kind === "call");
  const [entry, order] = [[...calls, queue.waiting()[0]].find((entry) => entry && !hasQuestion(entry)), queue.savedOrder()];
  return entry ? () => deliver(entry) : order && (() => deliverOrder(order));
}

// The first release's pad marked an entry as shut out, where this one only waits.
export const hasQuestion = ({ problem }) => Boolean(problem) && problem.ask !== "shut-out";

// The server knows a second try by all three fields, so they must stay as the first release sent them.
async function deliver(entry) {
  const { key, kind, action, version } = entry;
  queue.markTried(key);
  const reply = await post(kind, { key, version: version ?? "", action: JSON.stringify(action ?? null) });
  if (reply?.ok) queue.markStored(key, reply.said.version);
  else if (reply) {
    const { rule, detail, ask = rule === "night_closed" && kind !== "call" ? "conflict" : "refused" } = reply.said;
    await lull();
    queue.markRefused(entry, { ask, detail });
  }
  return reply;
}

async function deliverOrder(order) {
  const reply = await post("order", order.fields);
  if (!reply) return false;
  queue.markOrderAnswered(order, reply.ok ? reply.said : null);
  return true;
}
