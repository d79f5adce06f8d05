// Brings the end of a round, an irregularity or a call for the director on screen, however far down the keys are.
// Other entries leave the page where it is, so that no key moves from under a thumb.

const byId = (id) => document.getElementById(id);
const boxOf = (id) => byId(id).getBoundingClientRect();
const marksOf = (notice) => notice.dataset.news.split(" ").map((mark) => ({ mark, notice }));
const read = () => [...byId("status").querySelectorAll("[data-news]")].flatMap(marksOf);
let known = read();
let phase = null;
let isScoring = false;

// Clear of the strip at the top and the bar at the bottom, where those are on show.
function isOnScreen(notice) {
  const { top, bottom } = notice.getBoundingClientRect();
  return top >= boxOf("strip").bottom && bottom <= Math.min(innerHeight, boxOf("reach").top || innerHeight);
}

function show(notice) {
  // Someone who only follows the score sheet, or is typing, is left in peace.
  const isAtPad = isScoring || boxOf("pad").bottom > 0;
  if (!notice || !isAtPad || document.activeElement.matches("[type=number]")) return;
  if (!isOnScreen(notice)) scrollTo(0, 0);
  if (!isOnScreen(notice)) notice.scrollIntoView({ block: "center" });
}

// While the same keys are in use, a shorter last entry keeps the room of a longer one.
function holdHeight(hasNews) {
  const [status, now] = [byId("status"), byId("version").dataset.phase];
  if (hasNews || now !== phase) status.style.minHeight = "";
  status.style.minHeight = `${boxOf("status").height}px`;
  phase = now;
}

document.addEventListener("entry", () => (isScoring = true));

document.addEventListener("drawn", () => {
  const now = read();
  const news = now.filter(({ mark }) => !known.some((old) => old.mark === mark)).pop();
  holdHeight(news || now.length < known.length);
  known = now;
  // Once the game's own script has drawn its part. By then the notice may have been drawn anew, too.
  if (news) requestAnimationFrame(() => show(known.find(({ mark }) => mark === news.mark)?.notice));
});

// A browser cannot point at a faulty field that is folded away, and Save would seem to do nothing.
document.addEventListener("invalid", ({ target }) => {
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}, true);
