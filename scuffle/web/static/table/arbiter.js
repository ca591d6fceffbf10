// The page where an arbiter has a log or an export audited.

import { el, fill } from "../shared/dom.js";
import { call } from "./api.js";
import { field, fileDrop, form } from "./forms.js";

const LONGEST_PASTE = 2000;
const NEAR_A_RECEIPT = /\d+\W{0,3}:\W{0,3}[0-9a-f]{8,}/gi;

export async function arbiterPage(_, closed) {
  const receipts = el("textarea", { rows: 4, spellcheck: "false" });
  const outcome = el("div.outcome", { tabindex: -1 });
  let file = null;

  // A verdict must never stand beside a file or receipts that it was not given.
  const forget = () => fill(outcome);
  const drop = fileDrop("The log or the export: choose it, or drop it here", (chosen) => forget((file = chosen)), closed);
  receipts.addEventListener("input", forget);

  async function audit() {
    if (!file) return fill(outcome, el("p.error", { role: "alert" }, "Choose a log or an export first."));
    const [body, pasted] = [file, receipts.value];
    fill(outcome, el("p.muted", { role: "status" }, "Auditing…"));
    const shown = await call("audits", { body, query: { receipts: receiptsIn(pasted) }, signal: closed }).then(
      (report) => reportOf(report, body.name),
      (error) => el("p.error", { role: "alert" }, error.message),
    );
    if (body !== file || pasted !== receipts.value) return;
    fill(outcome, shown);
    outcome.focus();
  }

  const node = el(
    "div.narrow",
    {},
    el("h1", {}, "Audit a log"),
    el("p.lead", {}, "This server plays the fight through the rules again, and checks every die against its key. Use a server that you trust, not one run by a party to the dispute."),
    form(
      "form.panel",
      audit,
      drop,
      field("Receipts that the players were shown. A pasted chat thread will do", receipts),
      el("p.muted", {}, "Without a receipt, an audit cannot expose a fight that was cut short or played again from the start."),
      el("p", {}, el("button.primary", {}, "Audit")),
    ),
    outcome,
  );
  return { title: "Audit a log", node };
}

/** Receipts travel in the URL, so of a long thread only what looks like one is sent. */
function receiptsIn(pasted) {
  if (pasted.length <= LONGEST_PASTE) return pasted.trim() || null;
  return [...new Set(pasted.match(NEAR_A_RECEIPT))].join(" ") || pasted.slice(0, LONGEST_PASTE);
}

function reportOf(report, name) {
  return [
    el(
      "section",
      { class: `verdict ${report.verdict}`, "aria-label": "Verdict" },
      el("p.verdict-word", {}, report.verdict),
      el("p.verdict-headline", {}, report.headline),
    ),
    el(
      "section.panel.report",
      {},
      el("h2", {}, `Report on ${name}`),
      report.sections.map(({ title, lines }) => [el("h3", {}, title), el("ul", {}, lines.map((line) => el("li", {}, line.text)))]),
    ),
  ];
}
