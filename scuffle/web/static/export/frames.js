// Rebuilds the status at every entry from the changes that scuffle/web/frames.py writes.

/** What a change leaves alone is shared between statuses, not copied. */
export function statusesOf(frames) {
  let status;
  return frames.map((frame) => (status = changed(status, frame)));
}

function changed(old, change) {
  if (Array.isArray(change)) return change[0];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, inner] of Object.entries(change)) copy[key] = changed(old[key], inner);
  return copy;
}
