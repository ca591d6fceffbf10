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

/**
 * The numbers of the entries `undone`, and whether one of them `canRedo`. `entries` may start at any entry.
 * @param {Entry[]} entries
 */
export function historyOf(entries) {
  /** @type {Map<number, number>} */
  const parents = new Map();
  let head = 0;
  let tip = 0;
  for (const entry of entries) {
    const move = moveOf(entry);
    if (move) {
      if (move.type === "restored" && move.to !== head) tip = move.to ?? 0;
      head = move.to ?? 0;
    } else if (isUndoable(entry)) {
      parents.set(entry.n, head);
      head = tip = entry.n;
    }
  }
  const undone = new Set(parents.keys());
  for (let n = head; n; n = parents.get(n) ?? 0) undone.delete(n);
  return { head, undone, inputs: new Set(parents.keys()), parents, canRedo: head !== tip };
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
