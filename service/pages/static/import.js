// Sends the form without leaving the page, so that the file stays chosen from its preview to its import.

const form = document.getElementById("import");
const preview = document.getElementById("preview");
const refusal = document.getElementById("refusal");
let tried = false; // once the file has been sent, every change of a choice previews it again
let latest = 0; // only the reply to the latest choices is shown
let storing = false;

// The choice of columns belongs to the form, but stands in the preview.
document.addEventListener("change", ({ target }) => {
  if (target.form !== form) return;
  if (target.name === "file") return startAfresh();
  if (target.name === "date" && form.elements.night) form.elements.night.value = "";
  if (target.name === "night") form.elements.date.value = "";
  if (target.name.startsWith("column-")) takeFromOtherColumns(target);
  if (tried && form.checkValidity()) send(null);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.submitter);
});

// What was chosen for one file must not carry over to another. A file that was mended keeps its choices.
function startAfresh() {
  const name = form.elements.file.files[0]?.name;
  if (tried && name !== form.dataset.sent) {
    preview.replaceChildren();
    for (const choice of form.querySelectorAll("details :is(input, select)")) {
      if (choice.type === "checkbox") choice.checked = false;
      else choice.value = "";
    }
  }
  latest += 1;
  tried = false;
  preview.hidden = refusal.hidden = true;
  form.ariaBusy = preview.ariaBusy = "false";
}

function takeFromOtherColumns(chosen) {
  for (const other of preview.querySelectorAll("select[name^='column-']")) {
    if (other !== chosen && other.value === chosen.value) other.value = "";
  }
}

async function send(button) {
  if (storing) return;
  const [file] = form.elements.file.files;
  if (file.size > Number(form.dataset.largest)) return refuse(form.dataset.tooLarge);
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  const turn = (latest += 1);
  [tried, storing, form.dataset.sent] = [true, Boolean(button?.name), file.name];
  form.ariaBusy = preview.ariaBusy = "true";
  try {
    const headers = { Accept: "application/json", "Cardnight-Refresh": "1" };
    const reply = await fetch(form.action, { method: "POST", body, headers });
    if (reply.redirected) return location.assign(reply.url);
    const text = await reply.text();
    if (turn !== latest) return;
    if (reply.headers.get("Content-Type").includes("json")) refuse(JSON.parse(text).detail, JSON.parse(text).field);
    else show(new DOMParser().parseFromString(text, "text/html"), Boolean(button));
  } catch {
    if (turn === latest) refuse(form.dataset.failed);
  } finally {
    storing = false;
    if (turn === latest) form.ariaBusy = preview.ariaBusy = "false";
  }
}

function show(page, wasAskedFor) {
  const focused = document.activeElement?.id;
  const refused = page.getElementById("refusal");
  page.querySelector("#preview noscript")?.remove();
  preview.replaceChildren(...page.getElementById("preview").childNodes);
  preview.hidden = false;
  refusal.hidden = true;
  form.querySelector("details").open = true;
  (wasAskedFor ? preview : document.getElementById(focused))?.focus();
  if (!refused.hidden) refuse(refused.textContent, refused.dataset.field, true);
}

function refuse(message, field, keepsPreview = false) {
  refusal.textContent = message;
  refusal.hidden = false;
  refusal.scrollIntoView({ block: "nearest" });
  // A choice in the preview that is at fault must stay within reach, but what was shown can no longer be imported.
  const settling = field && form.elements[field];
  preview.hidden = !keepsPreview && !(settling && preview.contains(settling));
  preview.querySelector("button")?.remove();
  if (tried) form.querySelector("details").open = true;
  if (settling) settling.focus({ preventScroll: true });
}
