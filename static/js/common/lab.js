// Says that a run is under way while its page is on the way.
(() => {
  "use strict";
  const notice = document.getElementById("under-way");
  document.addEventListener("submit", () => (notice.hidden = false));
  document.addEventListener("click", (event) => {
    if (event.target.matches("a[data-runs]") && !(event.ctrlKey || event.metaKey || event.shiftKey))
      notice.hidden = false;
  });
})();
