// A notice or an error that stays over the page until it is closed.

import { button, el, fill } from "../../shared/dom.js";
import { Problem } from "../client/api.js";

export const DEAD_LINK = "This join link is wrong or has been replaced. Ask the game master for a new one.";

export function createToast() {
  const node = el("div.toast", { role: "alert" });
  const clear = () => fill(node);
  const show = (spec, text) => fill(node, el(spec, {}, el("p", {}, text), button("Close", clear)));
  const fail = (error) => {
    if (!(error instanceof Problem)) throw error;
    show("div.error", error.status === 401 ? DEAD_LINK : error.message);
  };
  return { node, clear, fail, tell: (text) => show("div.notice", text) };
}
