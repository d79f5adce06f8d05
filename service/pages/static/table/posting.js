// Sends one entry from a pad, and tells an answer from a failure of the link.
import { fetchInTime, setOffline } from "../live.js";

const address = document.getElementById("table").dataset.table;
// These say nothing about an entry, which goes once the phone has a pass or a fresh page again.
const PASS_RULES = ["role_needed", "other_table", "foreign_form"];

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
