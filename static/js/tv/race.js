// The host's side of a race on TV: tapping in the result, their own clock, and saving before a deal.
(() => {
  "use strict";
  const byId = (id) => document.getElementById(id);
  const ordinal = (place) => place + ({ 1: "st", 2: "nd", 3: "rd" }[place > 10 && place < 14 ? 0 : place % 10] ?? "th");

  // The taps only write in the fields, so typed numbers and taps can be mixed.
  let isTie = false;
  let isForLast = false;
  const field = () => (isForLast && byId("result-last")) || byId("result-result");
  const placesIn = (input) =>
    (
      input?.value
        .replace(/^.*[a-z]{2}.*$/i, "")
        .replace(/\s*=\s*/g, "=")
        .match(/\d+(=\d+)*/g) ?? []
    ).map((tied) => tied.split("="));

  function write(input, places) {
    input.value = places
      .filter((horses) => horses.length)
      .map((horses) => horses.join("="))
      .join(", ");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function tap(horse) {
    const [input, places] = [field(), placesIn(field())];
    const isOnlyOne = input.name === "last" && !isTie;
    const wasTie = isTie;
    isTie = false;
    if (places.flat().includes(horse))
      return write(
        input,
        places.map((horses) => horses.filter((each) => each !== horse)),
      );
    if (wasTie && places.length) places.at(-1).push(horse);
    else places.push([horse]);
    write(input, isOnlyOne ? [[horse]] : places);
  }

  function mark() {
    if (!byId("tie")) return;
    const marks = new Map(
      placesIn(byId("result-last"))
        .flat()
        .map((horse) => [horse, "Last"]),
    );
    let place = 1;
    for (const horses of placesIn(byId("result-result"))) {
      horses.forEach((horse) => marks.set(horse, (horses[1] ? "=" : "") + ordinal(place)));
      place += horses.length;
    }
    for (const button of document.querySelectorAll("[data-finisher]")) {
      if (marks.has(button.dataset.finisher)) button.dataset.place = marks.get(button.dataset.finisher);
      else delete button.dataset.place;
    }
    const tiedWith = isTie && placesIn(field()).at(-1);
    const next = tiedWith
      ? `who tied with ${tiedWith.join(" and ")}`
      : `the ${field().name === "last" ? "last" : ordinal(place)}`;
    const isEnough = place > 3 && marks.size >= 3 && !tiedWith && field().name !== "last";
    const soFar = placesIn(byId("result-result"))
      .map((horses) => horses.join("="))
      .join(", ");
    byId("tap-for").textContent = `${soFar && `So far: ${soFar}. `}${isEnough ? "That is enough." : `Tap ${next}.`}`;
    byId("tie").setAttribute("aria-pressed", isTie);
    byId("for-last")?.setAttribute("aria-pressed", isForLast);
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".entering [type=button]");
    if (!button) return;
    if (button.id === "tie") isTie = !isTie;
    else if (button.id === "for-last") isForLast = !isForLast;
    else if (button.id === "untap") placesIn(field()).length && tap(placesIn(field()).flat().at(-1));
    else tap(button.dataset.finisher);
    mark();
  });

  function update() {
    mark();
    if (byId("close-at-zone")) byId("close-at-zone").value = -new Date().getTimezoneOffset();
    const isUnsent = [byId("result-result"), byId("result-last")].some(
      (input) => input && input.value !== (input.dataset.shown ?? input.value),
    );
    if (byId("officiating")) byId("officiating").dataset.unsent = isUnsent;
    if (isUnsent) byId("result").closest("details")?.setAttribute("open", "");
    const closing = byId("closes-at");
    if (closing) {
      const at = new Date(Number(closing.dataset.ms));
      const isAnotherDay = at.toDateString() !== new Date().toDateString();
      closing.textContent =
        at.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" }) + (isAnotherDay ? " tomorrow" : "");
    }
    const isEdited = [...(byId("entries")?.elements ?? [])].some(
      (control) => control.matches("textarea, input") && control.value !== control.defaultValue,
    );
    if (isEdited) byId("dealing").dataset.unsaved = "true";
  }
  document.addEventListener("input", update);
  document.addEventListener("page:changed", update);
  update();
})();
