// Server-sent events, read with fetch: unlike EventSource it keeps the token out of the URL, and shows a silent line.

import { Problem, request } from "./api.js";

const SILENCE_MS = 45_000; // the server sends a comment more often than this

/** Calls `onOpen`, then `onData` with each event's JSON. It ends only by throwing a Problem. */
export async function listen(path, { token, after, hangUp, onOpen, onData }) {
  let watchdog;
  const heard = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => hangUp.abort(), SILENCE_MS);
  };
  try {
    heard();
    const response = await request(path, { token, query: { after }, signal: hangUp.signal });
    onOpen();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const { done, value } = await reader.read().catch(() => ({ done: true }));
      if (done) throw new Problem(0, "The connection was lost.");
      heard();
      const blocks = (unfinished + value.replaceAll("\r", "")).split("\n\n");
      unfinished = blocks.pop();
      for (const data of blocks.map(dataOf).filter(Boolean)) onData(JSON.parse(data));
    }
  } finally {
    clearTimeout(watchdog);
    hangUp.abort();
  }
}

function dataOf(block) {
  const lines = block.split("\n").filter((line) => line.startsWith("data:"));
  return lines
    .map((line) => line.slice("data:".length))
    .join("\n")
    .trim();
}
