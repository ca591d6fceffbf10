// What the entries say about themselves: which are undone, and their receipts.

const MOVES = ["undone", "redone", "restored"];
const NEVER_UNDONE = new Set([
  "start",
  "undo",
  "redo",
  "note",
  "stir",
  "reveal",
  "fork",
  "revise",
  "restore",
  "upgrade",
  "claim",
  "unclaim",
]);

/** The event by which an entry moves the head, if it does. @param {Entry} entry */
export function moveOf(entry) {
  return entry.events?.find((event) => MOVES.includes(event.type));
}

/** @param {Entry} entry */
export function isUndoable(entry) {
  return !NEVER_UNDONE.has(entry.input?.kind ?? "");
}

/** Which entries are in force. It may start at any entry, and knows nothing of those before. */
class History {
  head = 0;
  /** @type {Map<number, number>} The entry that was in force when each undoable one was given. */
  parents = new Map();
  /** @type {Set<number>} */
  undone = new Set();
  #tip = 0;

  get canRedo() {
    return this.head !== this.#tip;
  }

  /** @param {Entry[]} entries Those that come next. */
  extend(entries) {
    for (const entry of entries) {
      const move = moveOf(entry);
      if (move) {
        if (move.type === "restored" && move.to !== this.head) this.#tip = move.to ?? 0;
        this.#moveTo(move.to ?? 0);
      } else if (isUndoable(entry)) {
        this.parents.set(entry.n, this.head);
        this.head = this.#tip = entry.n;
      }
    }
    return this;
  }

  /** Back to where the two branches meet, and up the other. @param {number} to */
  #moveTo(to) {
    for (let [left, entered] = [this.head, to]; left !== entered; ) {
      if (left > entered) {
        this.undone.add(left);
        left = this.parents.get(left) ?? 0;
      } else {
        this.undone.delete(entered);
        entered = this.parents.get(entered) ?? 0;
      }
    }
    this.head = to;
  }
}

/** @param {Entry[]} entries */
export function historyOf(entries) {
  return new History().extend(entries);
}

/**
 * The input that entry `n` is part of: a cut or an excuse belongs to the one that asked for it.
 * @param {Entry[]} entries By number. @param {Map<number, number>} parents @param {number} n
 */
export function askerOf(entries, parents, n) {
  while (n && ["cut", "excuse"].includes(entries[n]?.input?.kind ?? "")) n = parents.get(n) ?? 0;
  return n;
}

/** @param {Entry} entry */
export function receiptOf(entry) {
  return `${entry.n}:${entry.hash.slice(0, 32)}`;
}
