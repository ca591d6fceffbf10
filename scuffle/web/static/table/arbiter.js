// The page where an arbiter has a log or an export audited.

import { el, fill } from "../shared/dom.js";
import { call } from "./api.js";
import { field, fileDrop, form } from "./forms.js";

// Receipts travel in the URL, and common proxies refuse one of over 8 KiB.
const LONGEST_QUERY = 6000;
const RECEIPTS_AT_ONCE = 120;
const INVISIBLE = /=\n|[\u00ad\u200b-\u200f\u2060\ufeff]/g;
const GAP = "[\\s>|*_`~\\\\]{0,200}";
const RECEIPT = new RegExp(`\\d{1,9}${GAP}:(?:${GAP}[0-9a-f]){32}[0-9a-z]?`, "gi");

export async function arbiterPage(_, closed) {
  const receipts = el("textarea", { rows: 4, spellcheck: "false" });
  const outcome = el("div.outcome", { tabindex: -1 });
  let file = null;

  // A verdict must never stand beside a file or receipts that it was not given.
  receipts.addEventListener("input", () => fill(outcome));
  function choose(chosen) {
    file = chosen;
    fill(outcome);
  }

  async function audit() {
    if (!file) return fill(outcome, el("p.error", { role: "alert" }, "Choose a log or an export first."));
    const [sent, pasted] = [file, receipts.value];
    fill(outcome, el("p.muted", { role: "status" }, "Auditing…"));
    const shown = await audited(sent, pasted, closed).catch((error) => el("p.error", { role: "alert" }, error.message));
    if (sent !== file || pasted !== receipts.value) return;
    fill(outcome, shown);
    outcome.focus();
  }

  const node = el(
    "div.narrow",
    {},
    el("h1", {}, "Audit a log"),
    el(
      "p.lead",
      {},
      "This server plays the fight through the rules again, and checks every die against its key. ",
      "Use a server that you trust, not one run by a party to the dispute.",
    ),
    form(
      "form.panel",
      audit,
      fileDrop("The log or the export: choose it, or drop it here", choose, closed),
      field("Receipts that the players were shown. A pasted chat thread will do", receipts),
      el("p.muted", {}, "Without a receipt, an audit cannot expose a fight that was cut short or played again."),
      el("p", {}, el("button.primary", {}, "Audit")),
    ),
    outcome,
  );
  return { title: "Audit a log", node };
}

async function audited(file, pasted, signal) {
  const lots = lotsOf(pasted);
  for (const [i, receipts] of lots.entries()) {
    const report = await call("audits", { body: file, query: { receipts }, signal });
    if (report.verdict !== "failed" && i < lots.length - 1) continue;
    const inLots = `The receipts were too many to check at once. This is the report on lot ${i + 1} of ${lots.length}.`;
    return [verdictOf(report), lots.length > 1 && el("p.notice", {}, inLots), reportOf(report, file.name)];
  }
}

/** A short paste is sent whole. Of a long one, only what looks like a receipt is sent, the latest last. */
function lotsOf(pasted) {
  if (new URLSearchParams({ pasted }).toString().length <= LONGEST_QUERY) return [pasted.trim() || null];
  const found = pasted.normalize("NFKC").replace(INVISIBLE, "").match(RECEIPT);
  if (!found) throw new Error("The pasted text holds no whole receipt: an entry's number, a colon and 32 hex digits.");
  const receipts = [...new Set(found.map((each) => each.replace(/[^\da-z:]+/gi, " ")))];
  receipts.sort((a, b) => parseInt(a, 10) - parseInt(b, 10));
  const lots = [];
  while (receipts.length) lots.unshift(receipts.splice(-RECEIPTS_AT_ONCE).join("."));
  return lots;
}

function verdictOf({ verdict, headline }) {
  return el(
    "section",
    { class: `verdict ${verdict}`, "aria-label": "Verdict" },
    el("p.verdict-word", {}, verdict),
    el("p.verdict-headline", {}, headline),
  );
}

function reportOf({ sections }, name) {
  const section = ({ title, lines }) => [
    el("h3", {}, title),
    el(
      "ul",
      {},
      lines.map(({ text }) => el("li", {}, text)),
    ),
  ];
  return el("section.panel.report", {}, el("h2", {}, `Report on ${name}`), sections.map(section));
}
