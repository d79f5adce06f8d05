// Shows, on any page of a club, the entries that wait on this phone for a table whose pad is not open.
// table/outbox.js keeps them, and templates/parts/unsent.html has the markup.
import { remember } from "./table/store.js";

const template = document.getElementById("as-left-behind");
const own = document.getElementById("table")?.dataset.table;

function queues() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(`queue ${template.dataset.home}tables/`));
    return names.map((name) => ({ address: name.slice("queue ".length), ...JSON.parse(localStorage.getItem(name)) }));
  } catch {
    return [];
  }
}

// The pad later reminds a director who signs in by such a link to sign out.
document.addEventListener("click", ({ target }) => target.closest("[data-lends]") && remember("lent to a director", true));

for (const { address, title = "", entries } of template ? queues() : []) {
  const unsent = entries.filter(({ kind }) => !["call", "calls"].includes(kind));
  if (address === own || !unsent.length) continue;
  const notice = template.content.firstElementChild.cloneNode(true);
  notice.querySelector("strong").append(title);
  notice.querySelector("ol").append(...unsent.map(({ words }) => Object.assign(document.createElement("li"), { textContent: words })));
  const link = notice.querySelector("a");
  // The phone's card still reaches the earlier games at its table.
  if (template.dataset.own.split(" ").includes(address.split("/").pop())) {
    link.replaceWith(Object.assign(document.createElement("a"), { href: address, textContent: template.dataset.send }));
  } else link.href = link.getAttribute("href") + address;
  document.getElementById("main").prepend(notice);
}
