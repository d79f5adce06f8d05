// Writing down hands, one tap a card. The markup is in templates/parts/hands.html.
import { onChange } from "./pad.js";

const fieldOf = (part) => part.querySelector("[name=hands]");
const handsOf = (part) => JSON.parse(fieldOf(part).value || "{}");
const holdersOf = (part) => [...part.querySelectorAll("[name=holder]")];
// None is chosen if the form was begun on a page that did not offer the hands.
const chosenOf = (part) => holdersOf(part).find((holder) => holder.checked) ?? Object.assign(holdersOf(part)[0], { checked: true });

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-hands] button");
  if (!button) return;
  const part = button.closest("[data-hands]");
  const hands = handsOf(part);
  const isShort = (holder) => (hands[holder.value]?.length ?? 0) < part.dataset.size;
  const hand = (hands[chosenOf(part).value] ??= []);
  if ("back" in button.dataset) hand.pop();
  else hand.push(button.value);
  if (!isShort(chosenOf(part))) (holdersOf(part).find(isShort) ?? chosenOf(part)).checked = true;
  fieldOf(part).value = JSON.stringify(Object.fromEntries(Object.entries(hands).filter(([, cards]) => cards.length)));
  fieldOf(part).dispatchEvent(new Event("input", { bubbles: true }));
});

onChange(() => document.querySelectorAll("[data-hands]").forEach(draw));

function draw(part) {
  const hands = handsOf(part);
  const size = Number(part.dataset.size);
  const dealt = Object.values(hands).flat();
  const hand = hands[chosenOf(part).value] ?? [];
  const keys = [...part.querySelectorAll("[data-copies]")];
  for (const key of keys) {
    key.disabled = hand.length === size || dealt.filter((card) => card === key.value).length >= key.dataset.copies;
  }
  for (const holder of holdersOf(part)) {
    const count = hands[holder.value]?.length ?? 0;
    holder.labels[0].querySelector("output").value = `${count}/${size}`;
    holder.setCustomValidity(count < size && (count || "all" in part.dataset) ? part.dataset.unfinished : "");
  }
  const labels = hand.map((card) => keys.find((key) => key.value === card).textContent);
  part.querySelector("[data-held]").textContent = labels.join(", ");
  part.querySelector("[data-back]").disabled = hand.length === 0;
}

document.addEventListener("entry", ({ target, detail }) => {
  const part = target.querySelector("[data-hands]");
  if (!part) return;
  delete detail.action.holder;
  if (detail.action.hands) detail.action.hands = handsOf(part);
  detail.words = target.dataset.words; // the queue is on show, and the cards are secret
});
