// What every page of the results site does: it prints, and it checks the record against what this browser last saw.
"use strict";

(() => {
  const { readCheckpoint, extendsFrom } = cardnightProofs;
  const guard = document.getElementById("guard");
  const root = new URL(guard.dataset.root || ".", location.href);
  const isSame = (one, other) => one.size === other.size && one.root === other.root;

  // A file of the record calls `cardnightRecord`. The query keeps a cache from answering with an older one.
  function load(name) {
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      window.cardnightRecord = resolve;
      script.onload = script.onerror = reject;
      script.src = new URL(`record/${name}.js?${Date.now()}`, root);
      document.head.append(script);
    });
  }

  async function compare(seenNote, head) {
    const [seen, latest] = [readCheckpoint(seenNote), head.published && readCheckpoint(head.published)];
    if (!latest || latest.size < seen.size) return "shorter";
    let reached = seen;
    const firstFile = head.files.filter((size) => size <= seen.size).length - 1;
    for (const size of head.files.slice(Math.max(firstFile, 0))) {
      if (reached.size === latest.size) break;
      for (const link of await load(`links-${Number(size)}`)) {
        const next = readCheckpoint(link.checkpoint);
        if (next.size <= seen.size || next.size > latest.size) continue;
        if (!extendsFrom(reached, next, link.proof)) return "rewritten";
        reached = next;
      }
    }
    return isSame(reached, latest) ? "passed" : reached.size < latest.size ? "missing" : "rewritten";
  }

  function say(outcome) {
    guard.dataset.outcome = outcome;
    for (const line of guard.querySelectorAll("[data-says]")) line.hidden = line.dataset.says !== outcome;
    document.getElementById("alarm").hidden = !guard.querySelector(`#alarm [data-says=${outcome}]`);
  }

  // What was seen is evidence, so it is kept until its owner accepts the new record.
  function warn(outcome, seenNote, accept) {
    say(outcome);
    document.getElementById("save-seen").onclick = () => {
      const href = URL.createObjectURL(new Blob([seenNote], { type: "text/plain" }));
      Object.assign(document.createElement("a"), { href, download: "seen.checkpoint.txt" }).click();
    };
    const button = document.getElementById("accept");
    if (button && accept) Object.assign(button, { hidden: false, onclick: () => (accept(), location.reload()) });
  }

  // A checkpoint is kept under the site's address and under its club, so that changing one of them hides nothing.
  async function check() {
    const head = await load("head").catch(() => null);
    const keys = [`cardnight site ${root}`, ...(head ? [`cardnight club ${head.club}`] : [])];
    const seen = new Set(keys.map((key) => localStorage.getItem(key)).filter(Boolean));
    const remember = () =>
      keys.forEach((key) => (head.published ? localStorage.setItem(key, head.published) : localStorage.removeItem(key)));
    for (const note of seen) {
      const outcome = await compare(note, head).catch(() => "missing");
      if (outcome !== "passed") return warn(outcome, note, head && remember);
    }
    if (!head || !head.published) return say("nothing");
    remember();
    say(seen.size ? "passed" : "first");
  }

  check().catch(() => say("forgetful"));
  document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
})();
