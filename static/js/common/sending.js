// Sends each press of a button, in order, and sends it again until the server answers.
// It keeps its one-time token meanwhile, so it acts once however often it arrives.
(() => {
  "use strict";
  const LONGEST_PAUSE_MS = 5000;
  const RESUMED_WITHIN_MS = 120_000;
  const SECOND_TAP_MS = 2000;
  // Any other failure would only happen again.
  const isPassing = (status) => status < 400 || status > 500 || status === 408 || status === 429;

  const sender = document.getElementById("sender");
  const isHere = (press) => press.page === location.pathname;
  const formOf = (press) => (isHere(press) ? document.getElementById(press.form) : null);
  // A notice keeps line breaks, and those of a template mean nothing.
  const wordsIn = (element) => element.textContent.trim().replace(/\s*\n\s*/g, " ");
  const tell = (target, type, detail) => target?.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const encoded = (fields) => String(new URLSearchParams(fields));

  let presses = [];
  let inDoubt;
  let justPlaced;
  function note() {
    storage.session.setItem("presses", JSON.stringify(presses));
    for (const form of document.forms)
      form.toggleAttribute(
        "data-sending",
        presses.some((press) => formOf(press) === form),
      );
    tell(document, "press:waiting", presses);
  }

  function enqueue(form, { path, formData, triggeringEvent }) {
    const button = triggeringEvent.submitter ?? form.querySelector("button:not([type=button])");
    // Like a terminal's, this kind of field is free for the next line at once.
    const line = form.querySelector("[enterkeyhint=send]");
    const meaning = path + encoded([...formData].filter(([name]) => !name.endsWith("token")));
    // On a form with no token, such as Buy Line, every tap counts. So does every typed line.
    const isSecondTap = justPlaced?.form === form.id && Date.now() - justPlaced.at < SECOND_TAP_MS;
    const isRepeat = formData.has("token") && (isSecondTap || presses.some((press) => press.meaning === meaning));
    if (line ? !line.value && presses.length : isRepeat) return;
    presses.push({
      path,
      meaning,
      page: location.pathname,
      form: form.id,
      fields: encoded(formData),
      token: inDoubt?.meaning === meaning ? inDoubt.token : newToken(),
      words: button.dataset.words || `“${line?.value || button.getAttribute("aria-label") || wordsIn(button)}”`,
      isBet: "bets" in form.dataset,
      isDeliberate: "bets" in form.dataset || "deliberate" in form.dataset,
      isLine: Boolean(line),
      typedAhead: line && presses.length ? [line.name, line.value] : null,
      madeAt: Date.now(),
      tries: 0,
    });
    tell(form, "form:sent", presses[presses.length - 1]);
    inDoubt = justPlaced = null;
    if (line) {
      line.value = "";
      tell(form, "form:spent");
    }
    note();
    if (presses.length === 1) send();
  }

  function send() {
    const [press] = presses;
    // A line that was typed ahead is meant for the page as the lines before it have left it.
    if (press.typedAhead && !press.tries && formOf(press)) {
      const fields = new FormData(formOf(press));
      fields.set(...press.typedAhead);
      press.fields = encoded(fields);
    }
    press.tries += 1;
    note();
    htmx.ajax("post", press.path, { source: sender }).catch(() => {});
  }

  // On the window, so that the page's other scripts have had their say in the fields.
  addEventListener("htmx:configRequest", (event) => {
    const { elt, verb, formData } = event.detail;
    if (elt === sender) {
      new URLSearchParams(presses[0].fields).forEach((value, name) => formData.append(name, value));
      formData.set("token", presses[0].token);
    } else if (elt.matches("form") && verb === "post") {
      event.preventDefault();
      enqueue(elt, event.detail);
    }
  });

  document.addEventListener("input", ({ target }) => {
    justPlaced = null;
    for (const press of presses) if (formOf(press) === target.form) press.isEdited = true;
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.requestConfig.elt !== sender) return;
    const [press] = presses;
    if (!isHere(press)) detail.shouldSwap = false;
    if (detail.xhr.status >= 400) return;
    tell(formOf(press), "form:done", press);
    if (!press.isEdited) tell(formOf(press), "form:spent");
  });

  // A page that was fetched while a press was out may be from before it, so it is asked for again.
  const overtaken = new Set();
  const answeredWhenAsked = new WeakMap();
  let answered = 0;
  function askAgain() {
    if (presses.length) return;
    overtaken.forEach((asker) => htmx.trigger(asker, "refresh"));
    overtaken.clear();
  }
  document.addEventListener("htmx:beforeSend", ({ detail }) => answeredWhenAsked.set(detail.xhr, answered));
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { target, requestConfig, xhr } = event.detail;
    if (target.id !== "main" || requestConfig.verb !== "get") return;
    if (!presses.length && answeredWhenAsked.get(xhr) === answered) return;
    event.preventDefault();
    overtaken.add(requestConfig.elt);
    askAgain();
  });

  // Empty if there is no telling whether the press acted.
  function causeIn(xhr, isAnswer, press) {
    if (!isAnswer)
      return xhr.status < 500 && press.tries === 1
        ? `It was turned away before it reached Horses (error ${xhr.status}).`
        : "";
    const page = document.createElement("template");
    page.innerHTML = xhr.responseText;
    const cause = page.content.querySelector(".refusal, .mishap h1 + p");
    if (!cause) return `Error ${xhr.status}.`;
    return cause.matches(".refusal") ? cause.textContent : wordsIn(cause);
  }

  function end(ending) {
    const [press] = presses;
    // What followed a press that failed was pressed in the belief that it wouldn't.
    const unsent = presses.splice(0, ending.isDone && !ending.isLeaving ? 1 : Infinity).slice(1);
    if (!ending.isAnswer) inDoubt = press;
    else if (!ending.isDone) tell(formOf(press), "form:kept");
    else if (press.isDeliberate && !press.isEdited) justPlaced = { form: press.form, at: Date.now() };
    if (!isHere(press) || !(ending.isAnswer || ending.cause))
      overtaken.add(document.getElementById("refresher") ?? sender);
    answered += 1;
    note();
    tell(document, "press:ended", { ...press, ...ending, unsent });
    if (presses.length) send();
    askAgain();
  }

  sender.addEventListener("htmx:afterRequest", ({ detail: { xhr, isAnswer } }) => {
    const [press] = presses;
    if (!isAnswer && isPassing(xhr.status)) {
      tell(document, "press:unanswered");
      setTimeout(send, Math.min(press.tries * 1000, LONGEST_PAUSE_MS));
    } else if (isAnswer && xhr.status < 400) {
      end({ isAnswer, isDone: true, isLeaving: xhr.getResponseHeader("HX-Redirect") });
    } else {
      end({ isAnswer, cause: causeIn(xhr, isAnswer, press) });
    }
  });

  // The tab's next page carries on where the last left off, unless that was long ago.
  document.addEventListener("DOMContentLoaded", () => {
    presses = JSON.parse(storage.session.getItem("presses") ?? "[]");
    if (presses.length) Date.now() - presses[0].madeAt < RESUMED_WITHIN_MS ? send() : end({});
  });
})();
