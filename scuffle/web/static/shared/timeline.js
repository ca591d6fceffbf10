// The blow-by-blow, and the controls that step or drag through it.

import { arrange, button, el, fill, focus } from "./dom.js";
import { historyOf, receiptOf } from "./history.js";

const ROUND_HEADING = /^(Round|Turn) \d/;
const MOST_ROWS = 400; // of a longer fight, only those around the current entry are in the page
/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * `linkTo(n)` gives an entry's address. `onPick(n)` hears the reader's choice, and should `select` it.
 * @param {{linkTo: (n: number) => string, onPick: (n: number) => void}} options
 */
export function createTimeline({ linkTo, onPick }) {
  /** @type {WeakMap<Entry, HTMLElement>} */
  const rows = new WeakMap();
  let undone = new Set();
  let first = 0;
  /** @type {Entry[]} */
  let shown = [];
  let current = 0;

  /** @param {number} n */
  const pick = (n) => onPick(Math.max(0, Math.min(n, shown.length - 1)));
  /** @param {string} label @param {string} name @param {() => number} where */
  const step = (label, name, where) => button(label, () => pick(where()), { "aria-label": name, title: name });
  /** @type {HTMLInputElement} */
  const slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Entry",
    oninput: () => pick(slider.valueAsNumber),
  });
  const caption = el("p.caption");
  const receipt = el("p.receipt");
  const list = el("ol.timeline.scrolling", { "aria-label": "Timeline", onclick: pickClicked });
  const controls = el(
    "div.scrubber",
    { role: "group", "aria-label": "Step through the fight" },
    step("«", "First entry", () => 0),
    step("‹", "Previous entry", () => current - 1),
    slider,
    step("›", "Next entry", () => current + 1),
    step("»", "Last entry", () => Infinity),
  );

  /** @param {MouseEvent} event */
  function pickClicked(event) {
    const row = event.target instanceof Element && event.target.closest(".entry");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!row || opensElsewhere || String(getSelection())) return;
    event.preventDefault();
    pick(Number(row.getAttribute("data-entry")));
  }

  /** @param {KeyboardEvent} event */
  function stepByKey(event) {
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (!STEP_KEYS[event.key] || isModified || isTyping) return;
    event.preventDefault();
    pick(current + STEP_KEYS[event.key]);
  }

  /** Every entry from 0. Only those that are new objects are drawn again. @param {Entry[]} entries */
  function show(entries) {
    shown = [...entries];
    undone = historyOf(entries).undone;
    slider.max = String(shown.length - 1);
    draw();
  }

  /** @param {Entry} entry */
  function rowOf(entry) {
    const row = rows.get(entry) ?? entryRow(entry, linkTo(entry.n));
    rows.set(entry, row);
    row.classList.toggle("undone", undone.has(entry.n));
    markCurrent(row, entry.n === current);
    return row;
  }

  function draw() {
    const end = first + MOST_ROWS;
    /** @param {string} label @param {number} n */
    const more = (label, n) =>
      el(
        "li.more",
        {},
        button(label, () => pick(n)),
      );
    arrange(list, [
      first > 0 && more("Earlier entries", first - 1),
      ...shown.slice(first, end).map(rowOf),
      end < shown.length && more("Later entries", end),
    ]);
  }

  /** @param {number} n @param {string} clock */
  function select(n, clock) {
    const hadFocus = list.contains(document.activeElement);
    current = n;
    if (n < first || n >= first + MOST_ROWS) first = Math.max(n - MOST_ROWS / 2, 0);
    draw();
    const entry = shown[n];
    slider.value = String(n);
    slider.setAttribute("aria-valuetext", `Entry ${n}. ${undone.has(n) ? "Undone. " : ""}${entry.text.join(" ")}`);
    fill(caption, el("b", {}, `Entry ${n}`), ` of ${shown.length - 1}`, el("span", {}, clock));
    fill(receipt, `Given by ${entry.by}, ${timeOf(entry)}. Receipt `, el("code", {}, receiptOf(entry)));
    if (hadFocus) focus(rowOf(entry).firstElementChild);
    scrollWithin(list, rowOf(entry));
  }

  const node = el("div.player", { onkeydown: stepByKey }, caption, controls, list, receipt);
  return { node, show, select, stepByKey };
}

// Only the current entry's link is a tab stop, so that a long fight is not a thousand of them.
/** @param {HTMLElement} row @param {boolean} isCurrent */
function markCurrent(row, isCurrent) {
  row.setAttribute("aria-current", String(isCurrent));
  row.firstElementChild?.setAttribute("tabindex", isCurrent ? "0" : "-1");
}

/** @param {HTMLElement} list @param {HTMLElement} row */
function scrollWithin(list, row) {
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
}

/** @param {Entry} entry */
function timeOf(entry) {
  return `${entry.at.slice(0, 10)} ${entry.at.slice(11, 19)} UTC`;
}

/** @param {Entry} entry @param {string} href */
function entryRow(entry, href) {
  const events = entry.events ?? [];
  const checks = events.filter((event) => event.type === "checked");
  const isQuiet = events.every((event) => event.type === "plotted");
  const isAside = events.some((event) => ["undone", "redone", "ruled", "noted"].includes(event.type));
  return el(
    `li.entry${isQuiet ? ".quiet" : ""}${isAside ? ".aside" : ""}`,
    { id: `row-${entry.n}`, "data-entry": entry.n },
    el("a.entry-number", { href, tabindex: -1, "aria-label": `Entry ${entry.n}` }, entry.n),
    el(
      "div",
      {},
      el("span.undone-flag", {}, "Undone"),
      entry.text.map((line) => toldLine(line, checks)),
    ),
  );
}

/**
 * A line that is the working of the next of `checks` uses it up, and has its verdict picked out.
 * @param {string} line @param {FightEvent[]} checks
 */
function toldLine(line, checks) {
  const verdictAt = checks.length && line.includes(", needs ") ? line.lastIndexOf(`: ${checks[0].verdict}`) : -1;
  if (verdictAt < 0) return el(ROUND_HEADING.test(line) ? "p.round" : "p", {}, line);
  const [{ verdict = "", success }] = checks.splice(0, 1);
  const sumAt = line.indexOf(": ") + 1;
  return el(
    "p.working",
    {},
    el("b", {}, line.slice(0, sumAt)),
    line.slice(sumAt, verdictAt + 2),
    el(success ? "mark.success" : "mark.failure", {}, verdict),
    el("span.muted", {}, line.slice(verdictAt + 2 + verdict.length)),
  );
}
