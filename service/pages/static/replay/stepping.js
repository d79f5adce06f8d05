// Steps through a replay in place. Without this, the same links load whole pages.
import { refresh } from "../live.js";

const stepper = document.querySelector("[data-stepper]");
const slider = document.getElementById("slider");
const KEYS = { ArrowLeft: () => wanted - 1, ArrowRight: () => wanted + 1, Home: () => 0, End: () => Number(slider.max) };
// These count from the step last asked for, so that quick taps add up on a slow link.
const BUTTONS = { "step-back": KEYS.ArrowLeft, "step-forward": KEYS.ArrowRight };

const shown = () => Number(document.getElementById("step-now").value);
let wanted = stepper ? shown() : 0;
let isFetching = false;

const STEP_MS = 1200;
const autoplay = document.getElementById("autoplay");
let timer = null;

function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(playOn, STEP_MS) : null;
  autoplay.textContent = isPlaying ? autoplay.dataset.playing : autoplay.dataset.atRest;
}

// On a slow link it waits, so that no step is skipped.
async function playOn() {
  if (isFetching) return;
  await go(wanted + 1);
  if (wanted === Number(slider.max) || document.body.classList.contains("offline")) setPlaying(false);
}

function goByHand(step) {
  setPlaying(false);
  go(step);
}

async function go(step) {
  slider.value = wanted = Math.max(0, Math.min(step, Number(slider.max)));
  // A part with a field in use is not replaced, and would leave the dispute's form at the wrong step.
  if (document.activeElement.matches("textarea")) document.activeElement.blur();
  if (isFetching) return;
  isFetching = true;
  try {
    for (let asked = shown(); asked !== wanted; ) await show((asked = wanted));
    document.body.classList.remove("offline");
  } catch {
    document.body.classList.add("offline");
  }
  slider.value = wanted = shown();
  isFetching = false;
}

async function show(step) {
  const address = new URL(stepper.dataset.stepper, location);
  address.searchParams.set("step", step);
  // A page that grew shorter would move under the reader's finger.
  document.body.style.minHeight = `${Math.max(innerHeight, scrollY + innerHeight)}px`;
  if (!(await refresh(address))) return location.assign(address);
  slider.max = document.getElementById("step-now").dataset.last;
  history.replaceState(null, "", address);
  document.body.dataset.address = address.pathname + address.search;
}

if (stepper) {
  slider.addEventListener("input", () => goByHand(slider.valueAsNumber));
  autoplay.hidden = false;
  autoplay.addEventListener("click", () => {
    setPlaying(timer === null);
    if (timer !== null) go(wanted === Number(slider.max) ? 0 : wanted + 1);
  });
  // Someone who opens a fold or starts to type is done with watching.
  document.addEventListener("focusin", (event) => event.target.matches("summary, textarea") && setPlaying(false));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-step]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goByHand(BUTTONS[link.id]?.() ?? Number(link.dataset.step));
  });
  document.addEventListener("keydown", (event) => {
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select");
    if (isTaken || !KEYS[event.key]) return;
    event.preventDefault();
    goByHand(KEYS[event.key]());
  });
}
