// The Exotics command line: the arrow keys recall commands, and the log follows the replies.
(() => {
  "use strict";
  let back = 0;
  let draft = "";
  document.addEventListener("keydown", (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const input = event.target;
    if (input.id !== "line-command" || !step) return;
    event.preventDefault();
    if (!back) draft = input.value;
    const earlier = [...document.querySelectorAll("#log .typed")].map((line) => line.textContent);
    back = Math.max(0, Math.min(back + step, earlier.length));
    input.value = back ? earlier.at(-back) : draft;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("press:ended", ({ detail }) => {
    back = 0;
    // A reply that is longer than the log is read from its top.
    const log = document.getElementById("log");
    const typed = [...document.querySelectorAll("#log .typed")].at(-1);
    log?.scrollTo(0, 0);
    if (typed) log.scrollTo(0, Math.min(0, typed.getBoundingClientRect().top - log.getBoundingClientRect().top));
    // The prompt may be covering the log, but a race that is off has first call on the screen.
    if (detail.form === "line" && !document.querySelector('[data-phase="running"]')) {
      log?.parentElement.scrollIntoView({ block: "nearest" });
    }
  });
})();
