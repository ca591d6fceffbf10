// The tokens that this browser holds. They are kept out of the address bar, where a shared screen would show them.

import { load, store, storedKeys } from "./storage.js";

/** @typedef {[seat: string, token: string][]} Tokens Latest first. */
/**
 * `seats` are those taken here, and `invitations` those to hand out.
 * @typedef {{id: string, title: string, opened: number, seats: Tokens, invitations: Tokens}} KnownFight
 */

const FIGHT = "scuffle.fight.";
const HOST = "scuffle.host";

/** @returns {string} */
export const hostToken = () => load(HOST) ?? "";
/** @param {string} token */
export const keepHostToken = (token) => store(HOST, token);

/** @param {string} id @returns {KnownFight} */
export function knownFight(id) {
  return { id, title: "", seats: [], invitations: [], opened: 0, ...load(FIGHT + id) };
}

export function knownFights() {
  const keys = storedKeys().filter((key) => key.startsWith(FIGHT));
  const fights = keys.map((key) => knownFight(key.slice(FIGHT.length)));
  return fights.filter((fight) => fight.seats.length).sort((a, b) => b.opened - a.opened);
}

/** @param {string} id */
export function forgetFight(id) {
  store(FIGHT + id, null);
}

/** @param {Tokens} tokens @param {string} seat @param {string | null} token */
function withFirst(tokens, seat, token) {
  const others = tokens.filter(([each]) => each !== seat);
  return token ? [[seat, token], ...others] : others;
}

/** @param {string} id @param {string} seat @param {string} token */
export function keepSeat(id, seat, token, title = "") {
  const fight = knownFight(id);
  return store(FIGHT + id, { ...fight, title, opened: Date.now(), seats: withFirst(fight.seats, seat, token) });
}

/** With no token it forgets the invitation. @param {string} id @param {string} seat @param {string | null} token */
export function keepInvitation(id, seat, token) {
  const fight = knownFight(id);
  store(FIGHT + id, { ...fight, invitations: withFirst(fight.invitations, seat, token) });
}

/** Keep every token of a fight that this browser has just started or forked. @param {Started} started */
export function keepStarted({ id, seats }) {
  for (const [seat, token] of Object.entries(seats)) keepInvitation(id, seat, token);
  keepSeat(id, "gm", seats.gm);
}
