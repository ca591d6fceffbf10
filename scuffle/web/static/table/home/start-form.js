// The form that starts a fight from an example or a scenario file.

import { el, fill, words } from "../../shared/dom.js";
import { call } from "../client/api.js";
import { hostToken, keepHostToken, keepInvitation, keepSeat } from "../client/tokens.js";
import { address } from "../ui/address.js";
import { readText } from "../ui/decode.js";
import { chips, field, fileDrop, form, group, VERBATIM } from "../ui/forms.js";

const LARGEST_SCENARIO = 1024 * 1024;
const DICE = [
  ["fair", "Scuffle rolls"],
  ["typed", "We roll our own"],
];

export function startForm(examples, isHost, closed) {
  const scenario = el("textarea.code", { ...VERBATIM, rows: 14, required: true, wrap: "off" });
  const token = el("input", { ...VERBATIM, type: "password", required: true, value: isHost && hostToken() });
  const tokenField = field("Host token, which “scuffle serve” prints when it starts", token);
  const message = el("div", { role: "alert" });
  const choices = examples.map((each) => [each.system, [el("b", {}, each.title), el("small", {}, words(each.system))]]);
  const useExample = (system) => (scenario.value = examples.find((each) => each.system === system).scenario);
  const exampleChips = chips("example", choices, examples[0].system, useExample);
  let dice = "fair";

  async function useFile(file) {
    try {
      if (file.size > LARGEST_SCENARIO) throw new Error(`${file.name} is past the limit of 1 MiB for a scenario.`);
      const { text, warning } = await readText(file);
      scenario.value = text;
      for (const radio of exampleChips.querySelectorAll("input")) radio.checked = false;
      fill(message, warning && el("p.notice", {}, warning));
    } catch (error) {
      fill(message, el("p.error", {}, error.message));
    }
  }

  async function start() {
    try {
      const json = { scenario: scenario.value, ...(dice === "typed" && { dice }) };
      const { id, seats } = await call("fights", { token: token.value.trim(), json });
      keepHostToken(token.value.trim());
      for (const [seat, each] of Object.entries(seats)) keepInvitation(id, seat, each);
      keepSeat(id, "gm", seats.gm);
      location.hash = address({ fight: id, seat: "gm" });
    } catch (error) {
      if (error.status === 401 || error.status === 403) tokenField.hidden = false;
      fill(message, el("p.error", {}, error.message));
    }
  }

  useExample(examples[0].system);
  tokenField.hidden = isHost;
  return form(
    "form.panel",
    start,
    el("h2", {}, "Start a fight"),
    group("From an example", exampleChips),
    fileDrop("Or from a scenario file, in TOML or JSON", useFile, closed),
    field("Scenario", scenario),
    group(
      "Dice",
      chips("dice", DICE, dice, (chosen) => (dice = chosen)),
    ),
    tokenField,
    message,
    el("p", {}, el("button.primary", {}, "Start the fight")),
  );
}
