// The timeline and the fighters, at the present or at an earlier entry that the reader has picked.

import { createCards } from "../../shared/cards.js";
import { button, el, fill } from "../../shared/dom.js";
import { historyOf } from "../../shared/history.js";
import { nextText } from "../../shared/status.js";
import { createTimeline } from "../../shared/timeline.js";
import { address } from "../ui/address.js";

const SETTLE_MS = 120;

/** `picked` is the entry to open at, or null for the present. */
export function createReplay(session, give, picked) {
  const timeline = createTimeline({ linkTo: (entry) => address({ fight: session.id, entry }), onPick: pick });
  const cards = createCards(session.fighters);
  const past = el("div.past");
  let debounce;

  const isPast = (n) => Number.isInteger(n) && n >= 0 && n < session.status.entry;

  function pick(n) {
    picked = isPast(n) ? n : null;
    clearTimeout(debounce);
    showWayBack();
    if (picked === null) return show(session.status);
    timeline.select(n, "");
    debounce = setTimeout(() => showPast(n), SETTLE_MS);
  }

  async function showPast(n) {
    try {
      const status = await session.get("", { at: n });
      if (picked === n) show(status);
    } catch (error) {
      if (picked === n) timeline.select(n, error.message);
    }
  }

  function show(status) {
    cards.show(status, session.entries[status.entry]);
    timeline.select(status.entry, nextText(status));
  }

  function showWayBack() {
    if (picked === null) return fill(past);
    const { head, undone } = historyOf(session.entries);
    const undo = async () => (await give(`undo to ${picked}`)) && pick(null);
    fill(
      past,
      el("p", {}, `Looking back at entry ${picked}`),
      session.isGm && picked < head && !undone.has(picked) && button("Undo to here", undo, { "data-key": "undo-to" }),
      button("Back to now", () => pick(null), { "data-key": "now" }),
    );
  }

  let isDrawn = false;
  function update() {
    timeline.show(session.entries.slice(0, session.status.entry + 1));
    if (isDrawn && picked !== null) showWayBack();
    else pick(picked);
    isDrawn = true;
  }

  timeline.node.append(past);
  return {
    timeline: el("section.story", { "aria-label": "Timeline" }, el("h2.unseen", {}, "Timeline"), timeline.node),
    cards: el("section.cast", {}, el("h2.unseen", {}, "Fighters"), cards.node),
    update,
  };
}
