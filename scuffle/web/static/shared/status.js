// What a status says, in words.

export function labelOf(status, who) {
  return who === "gm" ? "the game master" : (status.fighters.find((each) => each.id === who)?.label ?? who);
}

export function questionOf(status) {
  return status.waiting.find((each) => each.kind !== "action");
}

export function resultText(status) {
  if (!status.winner) return "The fight is over, with no winner.";
  return `The fight is over: ${labelOf(status, status.winner)} wins.`;
}

/** The clock shows the moment about to be played, which is not the one that the entry tells of. */
export function nextText(status) {
  return status.over ? "The fight is over" : `Next: ${status.clock_text}`;
}
