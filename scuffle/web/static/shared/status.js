// What a status says, in words.

/** @param {Status} status @param {string} who */
export function labelOf(status, who) {
  return who === "gm" ? "the game master" : (status.fighters.find((each) => each.id === who)?.label ?? who);
}

/** @param {Status} status */
export function questionOf(status) {
  return status.waiting.find((each) => each.kind === "roll" || each.kind === "choice");
}

/** @param {Status} status */
export function resultText(status) {
  if (!status.winner) return "The fight is over, with no winner.";
  return `The fight is over: ${labelOf(status, status.winner)} wins.`;
}

/**
 * The clock shows the moment about to be played, which is not the one that the entry tells of.
 * @param {Status} status
 */
export function nextText(status) {
  return status.over ? "The fight is over" : `Next: ${status.clock_text}`;
}
