// One seat's live copy of a fight. It announces "change" and "connection".

import { call, Problem, pause, request } from "./api.js";
import { listen } from "./stream.js";

const RETRY_MS = [300, 1000, 2000];
const LONGEST_WAIT_MS = 5000;
const UNSEALING = ["plots-shown", "fight-ended"];

export class Session extends EventTarget {
  entries = [];
  status = null;
  /** "connecting", "live", "lost", or "refused" with a `refusal`. */
  connection = "connecting";
  refusal = null;

  #token;
  #closed;
  #hangUp = new AbortController();
  #syncing = null;
  #isBehind = false;
  #latest = null;

  /** `closed` is the signal that ends it. */
  static async open(id, token, closed) {
    const session = new Session(id, token, closed);
    Object.assign(session, await session.get("/seat"));
    await session.sync();
    session.#stayLive();
    return session;
  }

  constructor(id, token, closed) {
    super();
    this.id = id;
    this.path = `fights/${encodeURIComponent(id)}`;
    this.#token = token;
    this.#closed = closed;
    closed.addEventListener("abort", () => this.#hangUp.abort());
    // A browser allows a host six connections, so a hidden tab gives its own up.
    document.addEventListener("visibilitychange", () => this.#hangUp.abort(), { signal: closed });
  }

  get isGm() {
    return this.seat === "gm";
  }

  get canGive() {
    return this.isGm || this.fighters.length > 0;
  }

  speaksFor(who) {
    return this.isGm || this.fighters.includes(who);
  }

  get(route, query) {
    return call(this.path + route, { token: this.#token, query });
  }

  post(route, json, headers) {
    return call(this.path + route, { token: this.#token, json, headers });
  }

  async download(route) {
    return (await request(this.path + route, { token: this.#token, signal: this.#closed })).blob();
  }

  /** Give a line, as of the entry on show. A double tap or a retry has the same key, so is logged once. */
  async give(line) {
    const json = { line, after: this.status.entry };
    if (this.#latest?.line !== line || this.#latest.after !== json.after) this.#latest = { ...json, key: newKey() };
    const { key } = this.#latest;
    try {
      const reply = await withRetries(() => this.post("/inputs", json, { "Idempotency-Key": key }));
      for (const entry of reply.entries) this.#take(entry);
      return reply;
    } finally {
      await this.#syncOrReconnect();
    }
  }

  /** Fetch whatever is new. Calls that overlap share the work. */
  sync() {
    this.#isBehind = true;
    this.#syncing ??= this.#syncUntilCurrent().finally(() => (this.#syncing = null));
    return this.#syncing;
  }

  async #syncUntilCurrent() {
    while (this.#isBehind) {
      this.#isBehind = false;
      const status = await this.get("");
      await this.#fetchEntries(this.entries.length, status.entry);
      await this.#unseal();
      this.status = status;
      this.dispatchEvent(new Event("change"));
    }
  }

  async #fetchEntries(first, last) {
    for (let n = first; n <= last; ) {
      const { entries } = await this.get("/entries", { after: n ? n - 1 : null });
      if (!entries.length) return;
      for (const entry of entries) {
        if (!this.entries[entry.n] || this.entries[entry.n].sealed) this.entries[entry.n] = entry;
      }
      n += entries.length;
    }
  }

  async #unseal() {
    const first = this.entries.findIndex((entry) => entry.sealed);
    const last = this.entries.findLastIndex((entry) => entry.events?.some((event) => UNSEALING.includes(event.type)));
    if (first >= 0 && first < last) await this.#fetchEntries(first, last);
  }

  #take(entry) {
    if (entry.n === this.entries.length) this.entries.push(entry);
  }

  #syncOrReconnect() {
    return this.sync().catch((error) => {
      if (!(error instanceof Problem)) throw error;
      this.#hangUp.abort();
    });
  }

  async #stayLive() {
    let wait = 0;
    while (!this.#closed.aborted) {
      await untilShown();
      const since = Date.now();
      try {
        if (!this.#closed.aborted) await this.#follow();
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (!error.isTransient) return this.#setConnection("refused", error);
        if (!document.hidden) this.#setConnection("lost");
      }
      wait = Date.now() - since > LONGEST_WAIT_MS ? RETRY_MS[0] : Math.min(wait * 2 || RETRY_MS[0], LONGEST_WAIT_MS);
      await pause(wait);
    }
  }

  async #follow() {
    if (this.connection !== "connecting") await this.sync();
    this.#hangUp = new AbortController();
    if (this.#closed.aborted) return;
    await listen(`${this.path}/stream`, {
      token: this.#token,
      after: this.entries.length - 1,
      hangUp: this.#hangUp,
      onOpen: () => this.#setConnection("live"),
      onData: (entry) => {
        this.#take(entry);
        if (entry.n > this.status.entry) this.#syncOrReconnect();
      },
    });
  }

  #setConnection(connection, refusal = null) {
    Object.assign(this, { connection, refusal });
    this.dispatchEvent(new Event("connection"));
  }
}

function untilShown() {
  return (
    document.hidden && new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }))
  );
}

async function withRetries(send) {
  for (const wait of RETRY_MS) {
    try {
      return await send();
    } catch (error) {
      if (!error.isTransient) throw error;
      await pause(wait);
    }
  }
  return send();
}

// Not crypto.randomUUID, which a page served over plain HTTP to a phone lacks.
function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");
}
