// Follows the head of the log, and finds the inputs that one seat signed and the game master took back or replaced.

import { isUndoable, moveOf } from "../../shared/history.js";
import { canonical } from "./crypto.js";

export class Overrulings {
  head = 0;
  /** @type {Map<number, number>} */
  parents = new Map();

  #seat;
  /** @type {Map<number, Entry>} */
  #signed = new Map();
  /** @type {Map<number, Entry[]>} After an entry: her signed plots that wait to be played. */
  #plots = new Map();

  /** @param {string} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /** Takes every entry in order. Returns those of hers that it overrules. @param {Entry} entry */
  see(entry) {
    const move = moveOf(entry);
    const gone = move ? this.#moveTo(move.to ?? 0) : isUndoable(entry) ? this.#advance(entry) : [];
    return entry.by === "gm" ? gone.map((own) => ({ own, isReplaced: !move })) : [];
  }

  /** @param {number} to */
  #moveTo(to) {
    const left = [];
    for (let [old, next] = [this.head, to]; old !== next && Math.max(old, next) > 0; ) {
      if (old > next) {
        left.push(old);
        old = this.parents.get(old) ?? 0;
      } else next = this.parents.get(next) ?? 0;
    }
    this.head = to;
    return left.flatMap((n) => this.#signed.get(n) ?? []);
  }

  /** @param {Entry} entry */
  #advance(entry) {
    let waiting = this.#plots.get(this.head) ?? [];
    this.parents.set(entry.n, this.head);
    this.head = entry.n;
    const isOwn = entry.by === this.#seat && entry.signed && entry.input?.kind !== "cut";
    if (isOwn) this.#signed.set(entry.n, entry);
    /** @type {Entry[]} */
    const gone = [];
    for (const event of entry.events ?? []) {
      if (event.type === "plots-shown" || event.type === "fight-ended") waiting = [];
      if (event.type !== "plotted") continue;
      gone.push(...waiting.filter((own) => replaces(event, own)));
      waiting = [...waiting.filter((own) => !gone.includes(own)), ...(isOwn ? [entry] : [])];
    }
    if (waiting.length) this.#plots.set(entry.n, waiting);
    return gone;
  }
}

/** A wait is plotted as no plots. @param {FightEvent} plotted @param {Entry} own */
function replaces({ who, plots = [] }, own) {
  const { kind: _, ...act } = own.input ?? { kind: "" };
  if (act.actor !== who || (act.verb === "wait" && !plots.length)) return false;
  return !plots.map(canonical).includes(canonical(act));
}
