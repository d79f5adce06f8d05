// Keying a traveller without the mouse: Enter goes to the next box that needs something, and saves after the last.

const form = document.getElementById("traveller");
const rows = () => [...form.querySelectorAll(".keying tbody tr")];
const boxes = (row) => [...row.querySelectorAll("input:not([type=hidden])")];

function enter(box) {
  box.focus();
  box.select();
}

function begin(row) {
  const [ns, ew, result] = boxes(row);
  enter([ns, ew].find((box) => !box.value) ?? result);
}

function addRow() {
  const last = rows().pop();
  const row = last.cloneNode(true);
  const number = rows().length;
  row.querySelector(".fault")?.remove();
  for (const box of row.querySelectorAll("input")) {
    box.name = box.name.replace(/\d+$/, number);
    box.value = "";
    box.removeAttribute("aria-invalid");
    if (box.type !== "hidden") box.setAttribute("aria-label", box.getAttribute("aria-label").replace(/\d+/, number + 1));
  }
  last.after(row);
  return row;
}

function move(event) {
  const row = event.target.closest("tr");
  if (!row || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  const own = boxes(row);
  const column = own.indexOf(event.target);
  if (event.key !== "Enter") {
    const other = event.key === "ArrowUp" ? row.previousElementSibling : row.nextElementSibling;
    if (other) enter(boxes(other)[column]);
  } else if (own.every((box) => !box.value)) form.querySelector("button.primary").click();
  else if (column < 2) enter(own[column + 1]);
  else begin(row.nextElementSibling ?? addRow());
}

if (form) {
  form.addEventListener("keydown", move);
  const waiting = rows().find((row) => !boxes(row)[2].value);
  if (waiting && !form.querySelector("[aria-invalid]")) begin(waiting);
}
