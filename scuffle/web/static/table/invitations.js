// A join link for each seat, for the game master to hand out.

import { button, el, fill } from "../shared/dom.js";
import { labelOf } from "../shared/stage.js";
import { drawer } from "./forms.js";
import { address, keepInvitation, knownFight } from "./wallet.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

export function createInvitations(session, toast) {
  const list = el("ul.invitations");
  const node = drawer(
    "Join links",
    el("p.muted", {}, "Whoever has a link has its seat, so send each one in private."),
    list,
    LOOPBACK.test(location.hostname) &&
      el("p.muted", {}, "These links work only on this computer. For phones, run ", el("code", {}, "scuffle serve --host 0.0.0.0"), " and open the table by this computer's network address."),
  );
  node.open = session.status.entry === 0;
  let drawn = "";

  function update() {
    const tokens = new Map(knownFight(session.id).invitations);
    const fighters = session.status.fighters.map(({ id }) => [id, labelOf(session.status, id), tokens.get(id)]);
    const others = [["spectator", "Spectators"], ["gm", "Game master"]].filter(([seat]) => tokens.has(seat));
    const seats = [...fighters, ...others.map(([seat, label]) => [seat, label, tokens.get(seat), true])];
    if (drawn === JSON.stringify(seats)) return;
    drawn = JSON.stringify(seats);
    fill(list, seats.map((seat) => row(...seat)));
  }

  function row(seat, label, token, isFixed) {
    const link = token && new URL(address({ fight: session.id, token }), location.href).href;
    const box = link && el("input.code", { readonly: true, value: link, "aria-label": `Join link for ${label}`, onfocus: () => box.select() });
    const renewing = { "data-key": `renew-${seat}`, "aria-label": `New link for ${label}` };
    return el(
      "li",
      {},
      el("b", {}, label),
      box && [box, button("Copy", (event) => copy(box, event.target), { "aria-label": `Copy the link for ${label}` })],
      !isFixed && button("New", () => renew(seat, label), renewing),
    );
  }

  async function renew(seat, label) {
    if (!confirm(`Make a new link for ${label}? Any earlier one will stop working.`)) return;
    try {
      keepInvitation(session.id, seat, (await session.post("/seats", { fighters: [seat] })).token);
      update();
    } catch (error) {
      toast.fail(error);
    }
  }

  return { node, update };
}

async function copy(box, pressed) {
  box.select();
  // Over plain HTTP there is no navigator.clipboard.
  const isCopied = await (navigator.clipboard?.writeText(box.value).then(() => true, () => false) ?? document.execCommand("copy"));
  fill(pressed, isCopied ? "Copied" : "Copy");
  setTimeout(() => fill(pressed, "Copy"), 2000);
}
