// Takes in a fight's new entries, provided that they go on from what the device has seen and the host signed them.

import { Problem } from "../client/api.js";
import { verifies } from "./crypto.js";
import { follows, GENESIS, isStub } from "./entries.js";

/** @import { Memory } from "./memory.js" */
/** @typedef {(first: number) => Promise<Entry[]>} Fetch The server's entries, from that one on. */

/** The log no longer begins with what this browser saw. `seen` and `now` are the two versions of an entry. */
export class Rewritten extends Problem {
  /** @param {string} message @param {string[]} [seen] @param {string[]} [now] */
  constructor(message, seen, now) {
    super(409, message, "rewritten");
    this.seen = seen;
    this.now = now;
  }
}

/**
 * Says where the log as it is `now` parts from what was seen, which reached entry `last`.
 * @param {number} n @param {number} last @param {Entry | undefined} now @param {string[]} [seen]
 */
export function rewrittenAt(n, last, now, seen) {
  if (n === 0) return new Rewritten("It differs from the very start: this is another fight, or it was begun again.");
  if (!now) return new Rewritten(`It now ends at entry ${n - 1}, and you have seen it reach entry ${last}.`, seen);
  return new Rewritten(`Entry ${n} is not as you saw it.`, seen, now.text);
}

/** @param {Memory} memory @param {Fetch} fetch */
export async function fetchNew({ entries: seen, last }, fetch) {
  const entries = await fetch(Math.max(last, 0));
  if (last < 0 || entries.shift()?.hash === seen[last].hash) return entries;
  const now = await fetch(0);
  const n = seen.findIndex((entry) => entry.hash !== now[entry.n]?.hash);
  if (n < 0) return now.slice(last + 1); // it has been put back meanwhile
  throw rewrittenAt(n, last, now[n], seen[n].text);
}

/**
 * What the keyring should keep: the stubs that `page` now shows, the new entries, and the signatures that bind them.
 * @param {Memory} memory @param {Entry[]} entries @param {Entry[]} page @returns {Promise<Note[]>}
 */
export async function notesOn(memory, entries, page) {
  const chained = [memory.entries.at(-1)?.hash ?? GENESIS, ...entries.map((entry) => entry.hash)];
  const sound = await Promise.all(entries.map((entry, i) => follows(entry, memory.last + 1 + i, chained[i])));
  if (sound.includes(false)) {
    const n = memory.last + 1 + sound.indexOf(false);
    throw new Rewritten(`What the host sent as entry ${n} has been altered, or does not follow from the one before.`);
  }
  const fork = memory.hasClaimed && entries.find((entry) => entry.events?.some((event) => event.type === "forked"));
  if (fork) throw new Rewritten(`From entry ${fork.n} it is a what-if, and no longer the fight that you joined.`);
  const shown = await nowShown(memory, page);
  return [...[...shown, ...entries].map((entry) => ({ entry })), ...(await signaturesOn(memory, entries))];
}

/** @param {Memory} memory @param {Entry[]} page */
async function nowShown({ stubs, entries }, page) {
  const shown = [...stubs].map((n) => page[n]).filter((entry) => entry && !isStub(entry));
  for (const entry of shown) {
    const { n, hash, prev } = entries[entry.n];
    if (entry.hash !== hash || !(await follows(entry, n, prev)))
      throw new Rewritten(`Entry ${n} was secret, and has been changed before it was shown.`, undefined, entry.text);
  }
  return shown;
}

/**
 * The last one's, and that of each entry before a stub: a stub's hash does not prove what came before it.
 * @param {Memory} memory @param {Entry[]} entries
 */
async function signaturesOn(memory, entries) {
  let host = memory.host;
  let owedFrom = memory.claim ? 0 : Number.POSITIVE_INFINITY;
  for (const { n, events = [] } of entries) {
    for (const { type, who = memory.seat, ...claim } of events) {
      if (type === "claimed") host = claim.host ?? host;
      if (type === "claimed" && claim.key === memory.key) owedFrom = Math.min(owedFrom, n);
      if ((type === "unclaimed" || type === "forked") && who === memory.seat) owedFrom = Number.POSITIVE_INFINITY;
    }
  }
  const notes = [];
  for (const [i, entry] of entries.entries()) {
    const { n, hash, host_signature: signature = "" } = entry;
    if (entries[i + 1] && (isStub(entry) || !isStub(entries[i + 1]))) continue;
    if (await verifies(host, `scuffle-entry:${n}:${hash}`, signature)) notes.push({ n, signature });
    else if (n >= owedFrom) {
      const cause = `The host's signature on entry ${n} is ${signature ? "wrong" : "missing"}`;
      const cure = "He must put back the fight's .key file, or free your seat.";
      throw new Problem(403, `${cause}, so you could not prove what he shows you. ${cure}`, "unsigned");
    }
  }
  return notes;
}
