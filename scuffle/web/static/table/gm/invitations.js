// A join link for each seat, for the game master to hand out.

import { button, el, fill } from "../../shared/dom.js";
import { labelOf } from "../../shared/status.js";
import { keepInvitation, knownFight } from "../client/tokens.js";
import { address } from "../ui/address.js";
import { drawer } from "../ui/forms.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

export function createInvitations(session, toast) {
  const list = el("ul.invitations");
  const node = drawer(
    "Join links",
    el("p.muted", {}, "Whoever has a link has its seat, so send each one in private."),
    list,
    LOOPBACK.test(location.hostname) &&
      el(
        "p.muted",
        {},
        "These links work only on this computer. For phones, run ",
        el("code", {}, "scuffle serve --host 0.0.0.0"),
        " and open the table by this computer's network address.",
      ),
  );
  let drawn = "";

  function update() {
    const tokens = new Map(knownFight(session.id).invitations);
    const fighters = session.status.fighters.map(({ id }) => [id, labelOf(session.status, id), tokens.get(id)]);
    const seats = [...fighters, ["spectator", "Spectators", tokens.get("spectator")]];
    if (tokens.has("gm")) seats.push(["gm", "Game master", tokens.get("gm")]);
    if (drawn === JSON.stringify(seats)) return;
    drawn = JSON.stringify(seats);
    fill(
      list,
      seats.map((seat) => row(...seat)),
    );
  }

  function row(seat, label, token) {
    const link = token && new URL(address({ fight: session.id, token }), location.href).href;
    const showing = {
      readonly: true,
      value: link,
      "aria-label": `Join link for ${label}`,
      onfocus: () => box.select(),
    };
    const box = link && el("input.code", showing);
    const renewing = { "data-key": `renew-${seat}`, "aria-label": `New link for ${label}` };
    return el(
      "li",
      {},
      el("b", {}, label),
      box && [box, button("Copy", (event) => copy(box, event.target), { "aria-label": `Copy the link for ${label}` })],
      seat !== "gm" && button(box ? "New" : "Make a link", () => renew(seat, label), renewing),
    );
  }

  async function renew(seat, label) {
    if (!confirm(`Make a new link for ${label}? Any earlier one will stop working.`)) return;
    try {
      keepInvitation(session.id, seat, (await session.post("/seats", { seat })).token);
      update();
    } catch (error) {
      toast.fail(error);
    }
  }

  function open() {
    node.open = true;
    node.scrollIntoView();
    node.firstChild.focus();
  }

  return { node, update, open };
}

async function copy(box, pressed) {
  box.select();
  // Over plain HTTP there is no navigator.clipboard.
  const copying = navigator.clipboard?.writeText(box.value).then(
    () => true,
    () => false,
  );
  const isCopied = await (copying ?? document.execCommand("copy"));
  fill(pressed, isCopied ? "Copied" : "Copy");
  setTimeout(() => fill(pressed, "Copy"), 2000);
}
