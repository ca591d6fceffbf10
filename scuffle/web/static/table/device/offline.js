// Keeps a copy of the table's own files, so that a player can open the page and save her witness with the server gone.

import { load, store } from "../client/storage.js";

const COPIED = "scuffle.copied";
const STALE_MS = 12 * 60 * 60 * 1000;

/** It may fail, as under a certificate that the browser was only told to put up with. Play does not need it. */
export async function keepOfflineCopy() {
  if (Date.now() - (load(COPIED) ?? 0) < STALE_MS) return;
  store(COPIED, Date.now());
  const folder = new URL("static/", location.href).href;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  try {
    await navigator.serviceWorker.register("static/offline-worker.js", { scope: "./" });
    const copy = await caches.open("scuffle.table");
    await copy.addAll([...new Set(["./", ...loaded.filter((name) => name.startsWith(folder))])]);
  } catch {
    store(COPIED, null);
  }
}
