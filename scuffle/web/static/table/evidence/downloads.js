// Receipts and downloads: what a seat keeps in case of a dispute.

import { button, el, fileName, save } from "../../shared/dom.js";
import { receiptOf } from "../../shared/history.js";
import { drawer } from "../ui/forms.js";

export function evidenceDrawer(session, give, toast) {
  async function download(route, extension) {
    try {
      save(await session.download(route), fileName(session.status.title, extension));
      const warnings = warningsOf(session);
      if (warnings) toast.tell(warnings);
    } catch (error) {
      toast.fail(error);
    }
  }

  async function downloadEvidence() {
    if (session.isGm && hasSecretDice(session.entries) && !(await give("reveal"))) return;
    await download("/replay", "html");
  }

  function saveReceipts() {
    const lines = session.entries.map((entry) => `Receipt ${receiptOf(entry)}\n`);
    save(new Blob(lines, { type: "text/plain" }), fileName(`${session.status.title} receipts`, "txt"));
  }

  return drawer(
    "Evidence",
    el(
      "p.muted",
      {},
      "The evidence is one page with the replay, the report and the log inside. ",
      session.isGm && "Downloading it first reveals the dice key. ",
      "Receipts prove later that the fight was not rewritten.",
    ),
    el(
      "div.buttons",
      {},
      button("Download the evidence", downloadEvidence),
      button("Save the log", () => download("/log", "jsonl")),
      button("Save the receipts", saveReceipts),
    ),
  );
}

const has = (entry, isWanted) => entry.events?.some(isWanted) ?? false;

function hasSecretDice(entries) {
  const committed = entries.findLastIndex((entry) => has(entry, (event) => event.type === "key-committed"));
  return entries
    .slice(committed)
    .some((entry) => has(entry, (event) => event.type === "rolled" && event.source === "fair"));
}

function warningsOf({ entries }) {
  const shown = entries.findLastIndex((entry) =>
    has(entry, (event) => ["plots-shown", "fight-ended"].includes(event.type)),
  );
  const holdsPlots = entries.slice(shown + 1).some((entry) => has(entry, (event) => event.type === "plotted"));
  return [
    holdsPlots && "The file may hold plots that are still sealed from other players.",
    hasSecretDice(entries) && "The dice key is still secret, so an audit cannot yet confirm the latest dice.",
  ]
    .filter(Boolean)
    .join("\n");
}
