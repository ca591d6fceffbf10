// Shows the page that the address names.

import { el, fill } from "../shared/dom.js";
import { auditPage } from "./evidence/audit-page.js";
import { fightPage } from "./fight/fight-page.js";
import { homePage } from "./home/home-page.js";

const page = document.getElementById("page");
let leaving = null;

/** A page is given the address's fields and a signal that it has been left. It may return a `mounted` callback. */
async function route() {
  const isFirst = !leaving;
  leaving?.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const fields = new URLSearchParams(location.hash.slice(1));
  const open = fields.has("fight") ? fightPage : fields.has("audit") ? auditPage : homePage;
  fill(page, el("p.muted", { role: "status" }, "Loading…"));
  const { title, node, mounted } = await open(fields, signal).catch(errorPage);
  if (signal.aborted) return;
  document.title = `${title} · Scuffle`;
  fill(page, node);
  mounted?.();
  if (isFirst) return;
  scrollTo(0, 0);
  Object.assign(page.querySelector("h1"), { tabIndex: -1 }).focus({ preventScroll: true });
}

function errorPage(error) {
  const title = "This page cannot be opened";
  const retry = el("button", { type: "button", onclick: route }, "Try again");
  return {
    title,
    node: el(
      "div.narrow",
      {},
      el("h1", {}, title),
      el("p.error", { role: "alert" }, error.message),
      el("p", {}, retry),
    ),
  };
}

addEventListener("hashchange", route);
route();
