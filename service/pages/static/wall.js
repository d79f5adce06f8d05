// Shows tables and long standings in turn, each table as large as its place allows.

const TURN_MS = 10000;
const SCALES = [2, 1.8, 1.6, 1.45, 1.3, 1.15, 1, 0.9, 0.8, 0.7, 0.6, 0.5];
const LEAST_FOR_NAMES = 0.9; // rather than draw smaller, cut a long name short
const NAMES = "strong, th, th small, .who-where span";
let turn = 0;

function show() {
  for (const group of document.querySelectorAll(".turns")) {
    const turns = [...group.querySelectorAll(":scope > .turn")];
    turns.forEach((one, place) => one.classList.toggle("resting", place !== turn % turns.length));
  }
  document.querySelectorAll(".turn:not(.resting) .drawing").forEach(fit);
}

// A larger scale leaves a narrower width to lay out in, so each is tried.
function fit(drawing) {
  const { clientWidth, clientHeight } = drawing.parentElement;
  for (const scale of SCALES) {
    drawing.style.setProperty("--scale", scale);
    drawing.style.setProperty("--drawn-width", `${clientWidth / scale}px`);
    const isCut = (part) => part.scrollWidth > part.clientWidth;
    const cutsNames = scale > LEAST_FOR_NAMES && [...drawing.querySelectorAll(NAMES)].some(isCut);
    if (drawing.offsetHeight * scale <= clientHeight && !isCut(drawing) && !cutsNames) return;
  }
}

setInterval(() => {
  turn += 1;
  show();
}, TURN_MS);
document.addEventListener("refreshed", show);
new ResizeObserver(show).observe(document.getElementById("wall")); // the clock takes room too
show();

const button = document.querySelector("[data-full-screen]");
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => document.documentElement.requestFullscreen());
