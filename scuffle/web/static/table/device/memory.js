// What a device knows, folded from the notes in its keyring.

import { askerOf } from "../../shared/history.js";
import { canonical } from "./crypto.js";
import { asksOf, asLogged, claimedAfter, isStub, overlaps } from "./entries.js";
import { Overrulings } from "./overrulings.js";

const WITNESS_FORMAT = 2;

/** @param {OpenCut} cut */
const nameOf = ({ chain, index }) => `${chain}:${index}`;

export class Memory {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Set<number>} */
  stubs = new Set();
  /** @type {Map<string, ArrayBuffer>} By its head: a chain's links. */
  chains = new Map();
  /** @type {{entry: number, chain: string, asked: number} | null} This device's own. */
  claim = null;
  host = "";
  hasClaimed = false;
  shouldStir = false;
  /** @type {Notice[]} The player has seen the first `read` of them. */
  notices = [];
  read = 0;

  /** @type {string[]} */
  #claimed = [];
  /** @type {Map<number, string>} */
  #signatures = new Map();
  /** @type {Map<string, number>} The entry that each link was sent for. */
  #sent = new Map();
  /** @type {{cut: OpenCut, isTold: boolean}[]} Cuts sent, and not seen in the log. */
  #awaited = [];
  /** @type {Map<string, number>} How many dice each fighter has drawn for each purpose. */
  #drawn = new Map();
  #overrulings;

  /** @param {string} seat @param {string} key */
  constructor(seat, key) {
    this.seat = seat;
    this.fighters = seat.split(",");
    this.key = key;
    this.#overrulings = new Overrulings(seat);
  }

  get last() {
    return this.entries.length - 1;
  }

  get isClaimedElsewhere() {
    return !this.claim && this.#claimed.some((seat) => overlaps(seat, this.fighters));
  }

  /** Whether the fight is waiting for anyone's cut. */
  get isCutting() {
    return asksOf(this.entries[this.#overrulings.head]).length > 0;
  }

  /** The one that the fight is waiting for from this device. @returns {OpenCut | null} */
  get openCut() {
    const { head, parents } = this.#overrulings;
    const index = this.#indexAsked(this.entries[head]);
    if (!this.claim || index === undefined) return null;
    const asker = askerOf(this.entries, parents, head);
    return asker > this.claim.entry ? { chain: this.claim.chain, index, asker } : null;
  }

  /** The entry that this link has been sent for, if any. @param {OpenCut} cut */
  sentFor(cut) {
    return this.#sent.get(nameOf(cut));
  }

  /** @param {Note} note */
  take(note) {
    if ("entry" in note) this.#takeEntry(note.entry);
    else if ("links" in note) this.chains.set(note.chain, note.links);
    else if ("read" in note) this.read = note.read;
    else if ("sent" in note) {
      this.#sent.set(nameOf(note.sent), note.sent.asker);
      this.#awaited.push({ cut: note.sent, isTold: false });
    } else {
      this.#signatures.set(note.n, note.signature);
      this.#tellUnlogged();
    }
  }

  /** Up to the last entry that the host has signed. His signature binds all before it, back to the last stub. */
  witness() {
    const signatures = [...this.#signatures].map(([n, signature]) => ({ n, signature }));
    const last = signatures.at(-1)?.n ?? this.last;
    return {
      witness: WITNESS_FORMAT,
      seat: this.seat,
      key: this.key,
      entries: this.entries.slice(0, last + 1).map(asLogged),
      host_signatures: signatures.filter(({ n }) => n === last || this.stubs.has(n + 1)),
      unlogged: this.#awaited.filter(({ isTold }) => isTold).map(({ cut }) => cut.asker),
    };
  }

  /** @param {Entry} entry */
  #takeEntry(entry) {
    const { n, by, input, events } = entry;
    this.entries[n] = entry;
    if (this.stubs.delete(n)) return;
    if (isStub(entry)) this.stubs.add(n);
    this.host = entry.host ?? this.host;
    if (by === this.seat && !events) this.#awaited = []; // her own cut, already undone and sealed
    const overruled = this.#overrulings.see(entry);
    for (const { own, isReplaced } of overruled) {
      const what = `${isReplaced ? "replaced" : "took back"} your move “${own.signed?.line}”`;
      this.#tell(`You are overruled: in entry ${n} the game master ${what} (entry ${own.n}).`);
    }
    const isMove = ["act", "roll", "choose"].includes(input?.kind ?? "");
    if (this.claim && by === "gm" && isMove && !overruled.length && overlaps(input?.actor ?? input?.who, this.fighters))
      this.#tell(`In entry ${n} the game master made a move for you.`, false);
    for (const event of events ?? []) this.#takeEvent(entry, event);
  }

  /** @param {Entry} entry @param {FightEvent} event */
  #takeEvent(entry, event) {
    const isHers = overlaps(event.who, this.fighters);
    this.#claimed = claimedAfter(this.#claimed, event);
    switch (event.type) {
      case "claimed":
        return this.#takeClaim(entry.n, event, isHers);
      case "unclaimed":
        if (!isHers || !this.claim) return;
        this.claim = null;
        return this.#tell(
          `In entry ${entry.n} the game master took your seat away from this device${event.why ? `: “${event.why}”` : ""}. ` +
            "If you did not ask for that, save your witness.",
        );
      case "forked":
        [this.claim, this.host] = [null, ""];
        return this.#drawn.clear();
      case "key-committed":
        this.shouldStir = true;
        return;
      case "stirred":
        if (!entry.signed)
          this.shouldStir = true; // it may be the host's, tried on copies until it suited him
        else if (isHers) this.shouldStir = false;
        return;
      case "rolled":
        return this.#takeRoll(event);
      case "cut-asked":
        if (this.claim) this.claim.asked = Math.max(this.claim.asked, this.#indexAsked(entry) ?? 0);
        return;
      case "cut-given":
        if (isHers) this.#awaited = this.#awaited.filter(({ cut }) => cut.index !== event.index);
    }
  }

  /** @param {number} n @param {FightEvent} event @param {boolean} isHers */
  #takeClaim(n, { host, key, chain = "" }, isHers) {
    if (host && this.host && host !== this.host)
      this.#tell("The host has changed his signature since this fight began, so your witness proves less.", false);
    this.host = host ?? this.host;
    if (!isHers) return;
    this.claim = key === this.key && this.chains.has(chain) ? { entry: n, chain, asked: 0 } : null;
    if (this.claim) this.hasClaimed = true;
    else if (this.hasClaimed)
      this.#tell(`Another device has taken your seat, in entry ${n}. If it is not yours, save your witness.`);
  }

  /** A key takes no stir once it has drawn a die. One drawn again after an undo is an older key's. @param {FightEvent} roll */
  #takeRoll({ who, purpose, index, faces }) {
    if (index === undefined || !faces || index + faces.length <= (this.#drawn.get(`${who}:${purpose}`) ?? 0)) return;
    this.#drawn.set(`${who}:${purpose}`, index + faces.length);
    this.shouldStir = false;
  }

  /** @param {Entry | undefined} entry */
  #indexAsked(entry) {
    return asksOf(entry).find((ask) => this.fighters.includes(ask.who))?.link;
  }

  #tellUnlogged() {
    for (const awaited of this.#awaited) {
      if (awaited.isTold || canonical(awaited.cut) === canonical(this.openCut)) continue;
      awaited.isTold = true;
      this.#tell(
        `This device sent its part in the dice for entry ${awaited.cut.asker}, and the host never logged it. ` +
          "It may only have been lost on the way. Your witness says so.",
      );
    }
  }

  /** @param {string} text */
  #tell(text, grave = true) {
    this.notices.push({ text, grave });
  }
}
