// Text as people save it: with a BOM, in UTF-16 or in Windows-1252.

function encodingOf([first, second]) {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  if (second !== undefined && (first === 0) !== (second === 0)) return first === 0 ? "utf-16be" : "utf-16le";
  return "utf-8";
}

/** A file's `text`, with a `warning` if its encoding was a guess. */
export async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = encodingOf(bytes);
  let text;
  let warning = "";
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== "utf-8") throw new Error(`${file.name} starts as UTF-16 but breaks off.`);
    text = new TextDecoder("windows-1252").decode(bytes).replace(/^ï»¿/, "");
    warning = `${file.name} is not UTF-8, so it was read as Windows-1252. Check the names in it.`;
  }
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file. Save it as plain text.`);
  return { text, warning };
}
