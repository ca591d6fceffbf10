// Receipts and downloads: what a seat keeps in case of a dispute.

import { button, el, fileName, save } from "../../shared/dom.js";
import { receiptOf } from "../../shared/history.js";
import { drawer } from "../ui/forms.js";

/** @import { Session } from "../client/session.js" */

/** @param {Session} session @param {Give} give @param {import("../ui/toast.js").Toast} toast */
export function evidenceDrawer(session, give, toast) {
  /** @param {string} route @param {string} extension */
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
    await session.loadFrom(0).catch(toast.fail);
    if (session.isGm && session.canGive && hasSecretDice(session.shown) && !(await give("reveal"))) return;
    await download("/replay", "html");
  }

  function saveReceipts() {
    const lines = session.shown.map((entry) => `Receipt ${receiptOf(entry)}\n`);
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

/** @param {Entry} entry @param {(event: FightEvent) => boolean} isWanted */
const has = (entry, isWanted) => entry.events?.some(isWanted) ?? false;

/** @param {Entry[]} entries */
function hasSecretDice(entries) {
  const committed = entries.findLastIndex((entry) => has(entry, (event) => event.type === "key-committed"));
  return entries
    .slice(committed)
    .some((entry) => has(entry, (event) => event.type === "rolled" && event.source === "fair"));
}

/** @param {Session} session */
function warningsOf({ shown: entries }) {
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
