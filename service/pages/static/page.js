// What every page does. All of it is optional: forms and links work without it.
import "./unsent.js";
import { watch } from "./live.js";

// A page that answers a form takes that form's address, so that reloading it sends nothing twice.
if (document.getElementById("form-error")) history.replaceState(null, "", document.body.dataset.address);

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const menu = target.closest(".menu-button");
  menu?.setAttribute("aria-expanded", menu.getAttribute("aria-expanded") === "false");
});

for (let at = document.querySelector("[aria-invalid=true]"); at; at = at.parentElement.closest("details")) {
  if (at.matches("details")) at.open = true;
}

const source = document.querySelector("[data-poll]");
if (source) watch(source);
