// Steps through a replay whose every step is in the page, as numbers of lines.
"use strict";

(() => {
  const { lines, steps } = JSON.parse(document.getElementById("frames").textContent);
  const slider = document.getElementById("slider");
  const last = steps.length - 1;
  let shown = 0;
  const KEYS = { ArrowLeft: () => shown - 1, ArrowRight: () => shown + 1, Home: () => 0, End: () => last };

  const STEP_MS = 1200;
  const autoplay = document.getElementById("autoplay");
  let timer = null;

  function show(step, playsOn = false) {
    slider.value = shown = Math.max(0, Math.min(step, last));
    clearTimeout(timer);
    timer = playsOn && shown < last ? setTimeout(() => show(shown + 1, true), STEP_MS) : null;
    autoplay.textContent = timer === null ? autoplay.dataset.atRest : autoplay.dataset.playing;
    const frame = document.createElement("template");
    frame.innerHTML = steps[shown].map((line) => lines[line]).join("\n");
    // A page that grew shorter would move under the reader's finger.
    document.body.style.minHeight = `${Math.max(innerHeight, scrollY + innerHeight)}px`;
    for (const part of frame.content.children) document.getElementById(part.id).innerHTML = part.innerHTML;
  }

  autoplay.hidden = false;
  autoplay.addEventListener("click", () => (timer === null ? show(shown === last ? 0 : shown + 1, true) : show(shown)));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  document.addEventListener("click", (event) => {
    const [button, listed] = [event.target.closest("[data-key]"), event.target.closest("[data-step]")];
    if (button) show(KEYS[button.dataset.key]());
    if (listed) {
      show(Number(listed.dataset.step));
      document.getElementById("entry").scrollIntoView({ block: "center" });
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target === slider || !KEYS[event.key]) return;
    event.preventDefault();
    show(KEYS[event.key]());
  });
  document.querySelector(".stepper").hidden = false;
  show(slider.valueAsNumber);
  document.getElementById("entry").setAttribute("aria-live", "polite");
})();
