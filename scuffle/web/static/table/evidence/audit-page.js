// The page where an arbiter has a log or an export audited.

import { el, fill } from "../../shared/dom.js";
import { asProblem, call } from "../client/api.js";
import { field, fileDrop, form } from "../ui/forms.js";

/** @typedef {{verdict: string, headline: string, sections: {title: string, lines: {text: string}[]}[]}} Report */

/** @param {URLSearchParams} _ @param {AbortSignal} closed @returns {Promise<Page>} */
export async function auditPage(_, closed) {
  const receipts = el("textarea", { rows: 4, spellcheck: "false" });
  const outcome = el("div.outcome", { tabindex: -1 });
  /** @type {File | null} */
  let file = null;
  const chosenName = el("p");

  // A verdict must never stand beside a file or receipts that it was not given.
  receipts.addEventListener("input", () => fill(outcome));
  /** @param {File[]} files */
  function choose([chosen]) {
    file = chosen;
    fill(chosenName, file.name);
    fill(outcome);
  }

  async function audit() {
    if (!file) return fill(outcome, el("p.error", { role: "alert" }, "Choose a log or an export first."));
    const [sent, pasted] = [file, receipts.value];
    fill(outcome, el("p.muted", { role: "status" }, "Auditing…"));
    const shown = await audited(sent, pasted, closed).catch((error) =>
      el("p.error", { role: "alert" }, asProblem(error).message),
    );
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
      chosenName,
      field("Receipts that the players were shown. A pasted chat thread will do", receipts),
      el("p.muted", {}, "Without a receipt, an audit cannot expose a fight that was cut short or played again."),
      el("p", {}, el("button.primary", {}, "Audit")),
    ),
    outcome,
  );
  return { title: "Audit a log", node };
}

/** @param {File} file @param {string} pasted @param {AbortSignal} signal */
async function audited(file, pasted, signal) {
  const body = new FormData();
  body.append("log", file);
  body.append("receipts", pasted);
  const report = await call("audits", { body, signal });
  return [verdictOf(report), reportOf(report, file.name)];
}

/** @param {Report} report */
function verdictOf({ verdict, headline }) {
  return el(
    "section",
    { class: `verdict ${verdict}`, "aria-label": "Verdict" },
    el("p.verdict-word", {}, verdict),
    el("p.verdict-headline", {}, headline),
  );
}

/** @param {Report} report @param {string} name */
function reportOf({ sections }, name) {
  /** @param {Report["sections"][0]} section */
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
