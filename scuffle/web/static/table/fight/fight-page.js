// The table itself: one seat's page of one fight.

import { button, el, fill } from "../../shared/dom.js";
import { labelOf } from "../../shared/status.js";
import { Session } from "../client/session.js";
import { hostToken, keepSeat, knownFight } from "../client/tokens.js";
import { evidenceDrawer } from "../evidence/downloads.js";
import { createRulings } from "../gm/rulings.js";
import { createTurn } from "../play/turn.js";
import { address } from "../ui/address.js";
import { createToast, DEAD_LINK } from "../ui/toast.js";
import { createInvitations } from "../gm/invitations.js";
import { createReplay } from "./replay.js";

const CONNECTION = { connecting: "Connecting…", live: "Live", lost: "Reconnecting…", refused: "Shut out" };
const MOST_ANNOUNCED = 6;

export async function fightPage(fields, closed) {
  const session = await takeSeat(fields, closed);
  const toast = createToast();
  const give = lineSender(session, toast);
  const replay = createReplay(session, give, fields.has("entry") ? Number(fields.get("entry")) : null);
  const turn = createTurn(session, give);
  const invitations = session.isGm && createInvitations(session, toast);
  const gmParts = session.isGm ? [createRulings(session, give), invitations] : [];
  const announcer = createAnnouncer(session);
  const parts = [replay, turn, announcer, ...gmParts];
  const update = () => {
    for (const part of parts) part.update();
  };
  session.addEventListener("change", update);

  const title = session.status.title || "A fight";
  const drawers = [...gmParts.map((part) => part.node), evidenceDrawer(session, give, toast)];
  const node = el(
    "div.table",
    {},
    el(
      "header.heading",
      {},
      el("h1", {}, title),
      el("p.seat", {}, seatText(session)),
      invitations && button("Invite players", invitations.open),
      connectionBadge(session, toast),
    ),
    replay.timeline,
    el("div.hand", {}, turn.node, el("div.drawers", {}, drawers)),
    replay.cards,
    announcer.node,
    toast.node,
  );
  return { title, node, mounted: update };
}

async function takeSeat(fields, closed) {
  const id = fields.get("fight");
  const held = knownFight(id).seats.find(([seat]) => !fields.has("seat") || seat === fields.get("seat"));
  const own = fields.get("token") ?? held?.[1];
  const token = own ?? ([null, "gm"].includes(fields.get("seat")) && hostToken()); // the host may sit as game master
  if (!token) throw new Error("This browser has no seat at that fight. Ask its game master for a join link.");
  const session = await Session.open(id, token, closed).catch((error) => {
    throw error.status === 401 ? new Error(DEAD_LINK) : error;
  });
  if (own && keepSeat(id, session.seat, own, session.status.title) && !closed.aborted) {
    history.replaceState(null, "", address({ fight: id, seat: session.seat }));
  }
  return session;
}

function seatText({ isGm, fighters, status }) {
  if (isGm) return "You are the game master";
  return fighters.length ? `You play ${fighters.map((who) => labelOf(status, who)).join(" and ")}` : "You are watching";
}

function connectionBadge(session, toast) {
  const badge = el("p", { role: "status" });
  const update = () => {
    badge.className = `connection ${session.connection}`;
    fill(badge, CONNECTION[session.connection]);
    if (session.refusal) toast.fail(session.refusal);
  };
  session.addEventListener("connection", update);
  update();
  return badge;
}

/** Gives a line, shows any refusal, and says whether it was taken. */
function lineSender(session, toast) {
  return async (line) => {
    toast.clear();
    document.body.classList.add("busy");
    try {
      const { remarks } = await session.give(line);
      if (remarks.length) toast.tell(remarks.join("\n"));
      return true;
    } catch (error) {
      toast.fail(error);
      return false;
    } finally {
      document.body.classList.remove("busy");
    }
  };
}

/** Reads new entries out to a screen reader. */
function createAnnouncer(session) {
  const node = el("div.unseen", { role: "log", "aria-live": "polite" });
  let told = session.status.entry;
  function update() {
    const fresh = session.entries.slice(told + 1, session.status.entry + 1).slice(-MOST_ANNOUNCED);
    told = session.status.entry;
    if (fresh.length)
      fill(
        node,
        fresh.map((entry) => el("p", {}, entry.text.join(" "))),
      );
  }
  return { node, update };
}
