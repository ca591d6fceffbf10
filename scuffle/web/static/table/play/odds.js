// The exact chances of one action, as bars.

import { el, fill, words } from "../../shared/dom.js";

const SETTLE_MS = 150;
const MOST_ROWS = 3;
const FOREMOST = ["damage", "hit"];

/** `show(line)` fetches its odds once the choice has settled. With no line it shows none. */
export function createOdds(session) {
  const node = el("div.odds", { "aria-live": "polite" });
  let debounce;
  let latestRequest = 0;

  async function fetchOdds(line, request) {
    const noOdds = (error) => el("p.muted", {}, `No odds: ${error.message}`);
    const shown = await session.get("/odds", { line }).then(oddsTable, noOdds);
    if (request !== latestRequest) return;
    fill(node, shown);
    node.setAttribute("aria-busy", false);
  }

  function show(line) {
    const request = ++latestRequest;
    clearTimeout(debounce);
    node.setAttribute("aria-busy", Boolean(line));
    if (!line) return fill(node);
    debounce = setTimeout(() => fetchOdds(line, request), SETTLE_MS);
  }

  return { node, show };
}

function oddsTable({ chances, damage }) {
  const harms = damage.filter((each) => each.amount > 0);
  const mean = harms.reduce((sum, each) => sum + (each.amount * each.percent) / 100, 0);
  const range = [...new Set([harms[0]?.amount, harms.at(-1)?.amount])].join(" to ");
  const outcomes = chances.filter((each) => each.name !== "miss");
  if (!outcomes.length) return el("p.muted", {}, "No roll decides this.");
  outcomes.sort((a, b) => FOREMOST.indexOf(b.name) - FOREMOST.indexOf(a.name) || b.percent - a.percent);
  const harm = harms.length ? `Damage ${range}, mean ${mean.toFixed(1)}` : "No damage";
  const rest = outcomes.splice(MOST_ROWS);
  return [
    el("dl", {}, outcomes.map(oddsRow)),
    rest.length
      ? el("details", {}, el("summary", {}, `${harm} · ${rest.length} more`), el("dl", {}, rest.map(oddsRow)))
      : el("p.muted", {}, harm),
  ];
}

function oddsRow({ name, chance, percent }) {
  const level = el("span");
  level.style.width = `${percent}%`;
  const amount = el("dd", {}, el("div.bar", {}, level), percentText(chance, percent));
  return el("div", { title: `Exactly ${chance}` }, el("dt", {}, words(name)), amount);
}

// Rounding must not request a long shot into an impossibility, or a good bet into a certainty.
function percentText(chance, percent) {
  if (percent < 1 && chance !== "0") return "<1%";
  return percent > 99 && chance !== "1" ? ">99%" : `${Math.round(percent)}%`;
}
