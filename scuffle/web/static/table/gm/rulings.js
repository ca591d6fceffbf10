// The game master's rulings, as a form that writes the line.

import { el, fill } from "../../shared/dom.js";
import { drawer, field, form, quoted, VERBATIM } from "../ui/forms.js";

const othersHeldBy = (fighter, status) =>
  status.holds.filter((hold) => hold.holder === fighter.id).map((hold) => hold.target);

const RULINGS = {
  health: { label: "Set health", asks: "New health" },
  add: { label: "Add a condition", asks: "Condition, and for how long", example: "stunned 2" },
  remove: {
    label: "Remove a condition",
    asks: "Condition",
    suggest: (fighter) => fighter.conditions.map((each) => each.name),
  },
  release: { label: "Release a hold", asks: "Whom he lets go", suggest: othersHeldBy },
  next: { label: "Modify the next roll", asks: "Modifier, where plus helps him", example: "+2" },
  set: {
    label: "Change the sheet",
    asks: "Field and value",
    example: "side watch",
    suggest: (fighter) => Object.keys(fighter.sheet),
  },
};

export function createRulings(session, give) {
  const who = el("select", { onchange: adapt });
  const kind = el(
    "select",
    { onchange: adapt },
    Object.entries(RULINGS).map(([value, { label }]) => el("option", { value }, label)),
  );
  const value = el("input", { ...VERBATIM, required: true, list: "ruling-suggestions" });
  const valueField = field("", value);
  const suggestions = el("datalist", { id: "ruling-suggestions" });
  const why = el("input", { autocomplete: "off" });
  let roster = "";

  function adapt() {
    const { asks, example = "", suggest } = RULINGS[kind.value];
    const fighter = session.status.fighters.find((each) => each.id === who.value);
    fill(valueField.firstChild, asks);
    value.placeholder = example;
    const suggested = (fighter && suggest?.(fighter, session.status)) ?? [];
    fill(
      suggestions,
      suggested.map((each) => el("option", { value: each })),
    );
  }

  function update() {
    const fighters = session.status.fighters.map(({ id, label }) => [id, label]);
    if (roster !== JSON.stringify(fighters)) {
      roster = JSON.stringify(fighters);
      fill(
        who,
        fighters.map(([id, label]) => el("option", { value: id, selected: id === who.value }, label)),
      );
    }
    adapt();
  }

  async function rule() {
    const reason = why.value.trim() && quoted(why.value.trim());
    if (await give(`rule ${who.value} ${kind.value} ${value.value} ${reason}`)) value.value = why.value = "";
  }

  const node = drawer(
    "Rulings",
    form(
      "form.pairs",
      rule,
      field("Fighter", who),
      field("Ruling", kind),
      valueField,
      field("Reason, for the log", why),
      suggestions,
      el("button", {}, "Make the ruling"),
    ),
  );
  return { node, update };
}
