// A question with Yes and No. Safari has <dialog> only from version 15.4.

const box = document.getElementById("confirm");
const [no, yes] = box.querySelectorAll("button");
let answer = null;

export async function confirmed(question, subject = "") {
  const opener = document.activeElement;
  document.getElementById("question").textContent = question;
  document.getElementById("subject").textContent = subject;
  box.hidden = false;
  no.focus();
  const isYes = await new Promise((settle) => (answer = settle));
  box.hidden = true;
  opener.focus({ preventScroll: true });
  return isYes;
}

for (const button of [no, yes]) button.addEventListener("click", () => answer(button === yes));

document.addEventListener("keydown", (event) => {
  if (box.hidden) return;
  if (event.key === "Escape") answer(false);
  if (event.key !== "Tab") return;
  event.preventDefault();
  (document.activeElement === no ? yes : no).focus();
});
