// Remembers what this browser saw before each race, and flags a receipt that differs from it.
(() => {
  "use strict";
  const REMEMBERED = 500;
  const memory = () => JSON.parse(localStorage.getItem("races") ?? "{}");

  // The first sighting stands, whatever the server says later.
  function remember(id, facts) {
    const races = memory();
    if (Object.keys(facts).every((key) => key in (races[id] ?? {}))) return;
    races[id] = { ...facts, ...races[id] };
    localStorage.setItem("races", JSON.stringify(Object.fromEntries(Object.entries(races).slice(-REMEMBERED))));
  }

  async function sha256(hex) {
    const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  async function fault(id, { commitment, clientSeed, serverSeed }) {
    const seen = memory()[id] ?? {};
    if (seen.commitment && seen.commitment !== commitment) {
      return `its commitment differs from the one that this browser was shown before the bet, ${seen.commitment}`;
    }
    if ("clientSeed" in seen && seen.clientSeed !== clientSeed) {
      return `its client seed differs from the one that this browser sent, “${seen.clientSeed}”`;
    }
    // Over plain http, a browser withholds its hashing.
    if (crypto.subtle && (await sha256(serverSeed)) !== commitment) return "its server seed doesn't match its commitment";
  }

  async function checkReceipt(finding) {
    const { id, receipt: address } = finding.dataset;
    const receipt = await (await fetch(address)).json();
    const cause = await fault(id, { ...receipt, clientSeed: receipt.client_seed, serverSeed: receipt.server_seed });
    const wasSeen = memory()[id]?.commitment;
    finding.className = cause ? "refusal" : wasSeen ? "holds" : "";
    if (cause) finding.textContent = `Don't trust this receipt: ${cause}.`;
    else if (!wasSeen) finding.textContent = "This browser didn't see this race before it ran, so it has no commitment to compare.";
    else finding.textContent = `✓ The receipt has the commitment that this browser was shown before the bet${crypto.subtle ? ", and its seed matches" : ""}.`;
  }

  async function checkLastRace({ dataset }) {
    const cause = await fault(dataset.id, dataset);
    document.getElementById("warning")?.remove();
    if (!cause) return;
    const textContent = `Don't trust the last race: ${cause}.`;
    document.body.append(Object.assign(document.createElement("p"), { id: "warning", className: "toast refusal", role: "alert", textContent }));
  }

  let openRace;
  function look() {
    const shown = document.querySelector("[data-of-race]");
    openRace = shown?.dataset.ofRace;
    if (shown) remember(openRace, { commitment: shown.textContent });
    const [finding, revealed] = ["finding", "revealed"].map((id) => document.getElementById(id));
    if (finding) checkReceipt(finding);
    if (revealed) checkLastRace(revealed);
  }

  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (detail.target.id !== "main") return;
    // Every Exotics command carries a seed, but only the one that starts the race uses it.
    const sent = detail.requestConfig.formData;
    const starts = sent.has("client_seed") && /^\W*race\W*$/i.test(sent.get("command") ?? "race");
    if (starts && openRace && detail.xhr.status === 200 && document.querySelector(`[data-race="${openRace}"]`)) {
      remember(openRace, { clientSeed: sent.get("client_seed") });
    }
    look();
  });
  look();
})();
