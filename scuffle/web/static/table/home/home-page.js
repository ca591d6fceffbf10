// The first page: start a fight, or go back to one.

import { el } from "../../shared/dom.js";
import { call } from "../client/api.js";
import { hostToken, keepHostToken, knownFights } from "../client/tokens.js";
import { address } from "../ui/address.js";
import { startForm } from "./start-form.js";

export async function homePage(fields, closed) {
  if (fields.has("host") && keepHostToken(fields.get("host"))) history.replaceState(null, "", "#");
  const [{ examples }, hosted] = await Promise.all([call("examples"), hostedFights()]);
  const known = knownFights();
  const others = (hosted ?? []).filter(({ id }) => !known.some((each) => each.id === id));
  const node = el(
    "div.narrow",
    {},
    el("h1", {}, "A referee for your next brawl"),
    el(
      "p.lead",
      {},
      "Every plot, roll and outcome goes into a log that you can undo, replay and audit. ",
      "To join a fight, open the link that its game master sends you.",
    ),
    fightList("Your fights", known),
    startForm(examples, hosted !== null, closed),
    fightList(
      "Other fights on this server",
      others.map((each) => ({ ...each, seats: [["gm"]] })),
    ),
  );
  return { title: "Fights", node };
}

/** Null unless this browser holds the host token of the running server. */
async function hostedFights() {
  const token = hostToken();
  const fights = [];
  try {
    for (let more = Boolean(token); more; ) {
      const page = await call("fights", { token, query: { after: fights.at(-1)?.id } });
      fights.push(...page.fights);
      more = page.more && page.fights.length > 0;
    }
  } catch {
    return null;
  }
  return token ? fights : null;
}

function fightList(heading, fights) {
  const row = ({ id, title, seats }) =>
    el(
      "li",
      {},
      el("b", {}, title || "A fight"),
      el("span.muted", {}, id),
      seats.map(([seat]) => el("a", { href: address({ fight: id, seat }) }, `Open as ${seat}`)),
    );
  return fights.length > 0 && el("section.panel", {}, el("h2", {}, heading), el("ul.rows", {}, fights.map(row)));
}
