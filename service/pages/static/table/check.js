// Tells a browser in which the pad did not start. This is no module, and uses nothing new, so that any browser runs it.
addEventListener("load", function () {
  if (document.body.classList.contains("ready")) return;
  // Safari learnt this in version 14, with the last of the syntax that the pad uses.
  document.getElementById(document.body.replaceChildren ? "not-loaded" : "too-old").hidden = false;
});
