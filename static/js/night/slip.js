// The tote's slip: its button names the bet, and the address keeps it through a reload.
// It has inputs, so it isn't polled. What is live in it is copied from the statusPoll.
(() => {
  "use strict";
  const PLACES = ["first", "second", "third"];
  const PICKS = ["picks", ...PLACES];
  const { dollarsIn, money } = window.stakes;
  const slip = () => document.getElementById("bet");
  const dataOf = (id) => document.getElementById(id)?.dataset ?? {};
  const statusPoll = () => dataOf("status-poll");
  function show(element, text) {
    if (element && element.textContent !== text) element.textContent = text;
  }
  const hasPick = () => document.querySelector("#bet .picks :checked");
  const quoteAgain = () => hasPick() && htmx.trigger("#quote", "refresh");

  function nameTheBet() {
    const button = document.getElementById("confirm");
    if (!button) return;
    const { kind, places, each, halves, whose } = button.dataset;
    const fields = new FormData(slip());
    const picks = fields.has("picks")
      ? fields.getAll("picks")
      : PLACES.slice(0, places).map((place) => fields.get(place) ?? "?");
    const stake = slip().elements.stake;
    const cost = `${halves === undefined ? "" : "2 × "}${money(dollarsIn(stake) * 100, stake.dataset.sign)}${each}`;
    const words = hasPick() ? `${kind} ${picks.join("-")}, ${cost}` : "";
    button.dataset.words = words && words + whose;
    show(button.querySelector("b"), words);
  }

  // A bet that is on its way is no longer half made, and Back mustn't offer it again.
  const kept = () => [
    "pool",
    "box",
    "stake",
    ...(slip().matches("[data-sending]") || !hasPick() ? [] : ["race", ...PICKS]),
  ];
  function keepInAddress() {
    const query = String(
      new URLSearchParams(slip() ? [...new FormData(slip())].filter(([name]) => kept().includes(name)) : []),
    );
    if (query !== location.search.slice(1)) history.replaceState(null, "", location.pathname + (query && `?${query}`));
  }

  // One horse may go along to another pool. Several would make a bet that nobody chose, as would another race.
  const raceOn = ({ elements }) => `${elements.race.value} ${elements.restore.value}`;
  const layout = () => slip() && { race: raceOn(slip()), kind: slip().querySelector("#confirm").dataset.kind };
  let before;
  document.addEventListener(
    "htmx:beforeSwap",
    () => (before = { ...layout(), picks: slip()?.querySelectorAll(".picks :checked").length }),
  );
  document.addEventListener("page:changed", () => {
    const now = layout();
    if (!now || (now.race === before?.race && (now.kind === before.kind || before.picks < 2))) return;
    slip()
      .querySelectorAll(".picks :checked")
      .forEach((pick) => (pick.checked = false));
  });

  for (const type of ["input", "page:changed", "press:waiting"]) {
    document.addEventListener(type, nameTheBet);
    document.addEventListener(type, keepInAddress);
  }
  // What the address brought back was the guest's own choice.
  if (location.search) slip()?.dispatchEvent(new Event("form:kept"));
  nameTheBet();

  // A plain bet's reply needs only what it changes, so the slip then clears itself.
  document.addEventListener("htmx:configRequest", ({ detail: { elt, headers, formData } }) => {
    if (elt.id === "quote") formData.set("purse", elt.dataset.purse);
    const isPlain =
      slip() &&
      !document.querySelector("#main .refusal") &&
      dataOf("status-poll").pageVersion === dataOf("refresher").pageVersion;
    if (elt.id === "sender" && isPlain) headers["Horses-Parts"] = "1";
  });
  document.addEventListener("form:spent", ({ target }) => {
    if (target === slip()) target.querySelectorAll("[type=search]").forEach((box) => (box.value = ""));
  });
  document.addEventListener("page:changed", () => {
    if (slip()) slip().querySelector(".chips").dataset.most = Math.floor(dataOf("quote").purse / 100);
  });

  // A guest's own bet is no new page version, so their other tabs wouldn't hear of it.
  const otherTabs = window.BroadcastChannel && new BroadcastChannel(location.pathname);
  otherTabs?.addEventListener("message", () => document.dispatchEvent(new Event("page:stale")));
  document.addEventListener("press:ended", ({ detail }) => detail.isDone && otherTabs?.postMessage(""));

  let total = statusPoll().total;
  document.addEventListener("page:changed", () => {
    document.querySelectorAll("[data-price]").forEach((price) => {
      show(price, statusPoll()[price.dataset.price]?.split("\n")[price.dataset.number - 1] || price.textContent);
    });
    show(document.getElementById("closing"), document.querySelector(".status span b")?.parentElement.textContent ?? "");
    if (statusPoll().total !== total) quoteAgain();
    total = statusPoll().total;
  });
  // A refresh keeps a half-made bet, but not its quote.
  document.addEventListener("htmx:afterSettle", ({ detail }) => detail.target.id === "main" && quoteAgain());

  // "Bet placed" outlasts a refresh, which can follow it at once.
  let placed;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    placed = detail.requestConfig.elt.id === "refresher" && document.querySelector("#quoted .placed")?.cloneNode(true);
  });
  document.addEventListener("page:changed", () => {
    if (placed && layout()?.race === before.race) document.getElementById("quoted").replaceChildren(placed);
  });
  // The next bet's quote may never come, and it mustn't be taken for placed.
  document.addEventListener(
    "input",
    () => document.querySelector("#quoted .placed") && show(document.getElementById("quoted"), ""),
  );
  // A quote can arrive after its bet has been placed or cleared.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id !== "quoted" || hasPick()) return;
    const wasForPicks = PICKS.some((name) => detail.requestConfig.formData.has(name));
    if (wasForPicks || detail.target.querySelector(".placed")) detail.shouldSwap = false;
  });
})();
