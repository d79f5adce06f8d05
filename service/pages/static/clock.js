// Runs every clock of parts/clock.html. The server says how long is left, and the page counts on from that with a
// stopwatch, so the device's own time of day plays no part and the clock runs on with no link.
import { fetchInTime } from "./live.js";

const ASK_MS = 2000;
const IDLE_MS = 4000;
const clocks = () => [...document.querySelectorAll("[data-clock]")];
let face = null;
let readAt = 0;
let hiddenAt = null;
let isSaidToBeOff = false;

function written(ms) {
  const seconds = Math.abs(Math.ceil(ms / 1000));
  return `${ms <= -1000 ? "+" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function drawOne(clock, left) {
  const { dataset } = clock;
  const extra = face.extra.find((one) => String(one.physical_number) === dataset.number);
  const own = left + 1000 * (extra?.seconds ?? 0);
  const hurry = own <= 60000 * face.warning_minutes ? "warning" : extra ? "extra" : "";
  dataset.phase = face.state === "paused" ? "paused" : own <= 0 ? "over" : hurry;
  const others = (dataset.number ? [] : face.extra).filter(({ seconds }) => left + 1000 * seconds > 0);
  const listed = others.map((one) => `${dataset.other.replace("#", one.physical_number)} · ${written(left + 1000 * one.seconds)}`);
  [written(own), dataset[dataset.phase] ?? "", listed.join(", ")].forEach((text, place) => {
    if (clock.children[place].textContent !== text) clock.children[place].textContent = text;
  });
}

function draw() {
  const isOn = Boolean(face) && face.state !== "stopped";
  for (const clock of clocks()) {
    clock.hidden = !isOn;
    if (isOn) drawOne(clock, face.left_ms - (face.state === "running" ? performance.now() - readAt : 0));
  }
  document.body.classList.toggle("timed", isOn && clocks().length > 0);
}

async function ask() {
  const [address, asked] = [clocks()[0]?.dataset.clock, performance.now()];
  const isQuiet = isSaidToBeOff && face?.state === "stopped";
  try {
    if (address && !document.hidden && !isQuiet) {
      const said = JSON.parse((await fetchInTime(address)).text);
      if (said.state) [face, readAt] = [said, (asked + performance.now()) / 2];
    }
  } catch {
    // The clock runs on from the last answer.
  }
  draw();
  setTimeout(ask, face?.state === "stopped" && !isQuiet ? IDLE_MS : ASK_MS);
}

// The stopwatch stands still while a phone sleeps. Even a wrong clock tells how long that was.
document.addEventListener("visibilitychange", () => {
  const gap = Date.now() - performance.now();
  if (hiddenAt !== null) readAt -= Math.max(gap - hiddenAt, 0);
  hiddenAt = document.hidden ? gap : null;
});
// A pad's own poll says when no clock runs, so the pad need not ask as well.
document.addEventListener("polled", ({ detail }) => (isSaidToBeOff = detail.headers.get("Cardnight-Clock") === "off"));
document.addEventListener("refreshed", draw);
setInterval(draw, 250);
ask();
