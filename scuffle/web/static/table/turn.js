// What the fight is waiting for, and all that this seat can do about it.

import { button, el, fill, words } from "../shared/dom.js";
import { historyOf } from "../shared/history.js";
import { labelOf, questionOf, resultText } from "../shared/stage.js";
import { VERBATIM, field, form } from "./forms.js";
import { createOdds } from "./odds.js";
import { createPicker } from "./picker.js";

const MOST_BUTTONS = 10;
const MOST_NAMED = 4;

export function createTurn(session, give) {
  const clock = el("p.kicker");
  const headline = el("h2", { tabindex: -1 });
  const answer = el("div.answer");
  const picker = createPicker(session, give);
  const controls = el("div.buttons", { role: "group", "aria-label": "The flow of the fight" });
  const node = el(
    "section.panel.turn",
    { "aria-label": "Your move" },
    el("header", { "aria-live": "polite", "aria-atomic": "true" }, clock, headline),
    session.canGive && [session.isGm && controls, answer, picker.node, typedLine(session, give), !session.isGm && controls],
  );
  let asked = "";

  function update() {
    const { status } = session;
    const focused = node.contains(document.activeElement) ? document.activeElement : null;
    write(clock, status.clock_text);
    write(headline, headlineOf(session));
    showQuestion(questionOf(status));
    picker.update();
    fill(controls, controlsOf(session, give));
    // Whoever was using a control that has gone is taken to what came next.
    const isLost = focused && (!node.contains(document.activeElement) || document.activeElement.closest("[hidden]"));
    if (isLost) (answer.querySelector("input, select, button.primary") ?? headline).focus({ preventScroll: true });
  }

  function showQuestion(question) {
    const own = question && session.speaksFor(question.who) ? question : null;
    const identity = own ? JSON.stringify([historyOf(session.entries).head, own]) : "";
    if (identity === asked) return;
    asked = identity;
    fill(answer, own && (own.kind === "roll" ? rollForm(own, give) : choiceForm(own, give)));
  }

  return { node, update };
}

// Writing the same words again would have a screen reader repeat them.
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function headlineOf(session) {
  const { status, fighters } = session;
  if (status.over) return resultText(status);
  const question = questionOf(status);
  if (question) return question.text;
  const waiting = status.waiting.map((each) => each.who);
  const own = status.fighters.filter((each) => fighters.includes(each.id) && waiting.includes(each.id));
  if (own.length && !session.isGm) return own.every((each) => each.details.plotted?.length) ? "Your plot is in" : "Your move";
  if (!waiting.length) return session.isGm ? "Nobody can act: press Go" : "Waiting for the game master";
  const names = waiting.length > MOST_NAMED ? [`${waiting.length} fighters`] : waiting.map((who) => labelOf(status, who));
  return `${new Intl.ListFormat("en-GB").format(names)} may act`;
}

function rollForm({ who, dice }, give) {
  const faces = el("input.faces", { ...VERBATIM, inputmode: "numeric", enterkeyhint: "send", required: true });
  const label = dice.startsWith("1d") ? `The ${dice.slice(1)} shows` : `The ${dice} show, in total or die by die`;
  return form(
    "form.roll",
    () => give(`${who} roll ${faces.value}`),
    field(label, faces),
    el("button.primary", {}, "Enter roll"),
    button("Roll for me", () => give(`${who} roll auto`)),
  );
}

function choiceForm({ who, purpose, options, default: usual }, give) {
  const choose = (option) => give(`${who} choose ${option}`);
  if (options.length <= MOST_BUTTONS) {
    const choices = options.map((each) => button(words(each), () => choose(each), { class: each === usual && "primary" }));
    return el("div.buttons", { role: "group", "aria-label": words(purpose) }, choices);
  }
  const list = el("select", {}, options.map((value) => el("option", { value, selected: value === usual }, words(value))));
  return form("form.roll", () => choose(list.value), field(words(purpose), list), el("button.primary", {}, "Choose"));
}

function controlsOf(session, give) {
  const { head, canRedo } = historyOf(session.entries);
  const canGo = !session.status.over && !questionOf(session.status);
  // aria-disabled, unlike disabled, leaves the keyboard's focus where it was.
  const control = (label, line, isOpen, attributes) =>
    button(label, () => isOpen && give(line), { "data-key": line, "aria-disabled": !isOpen && "true", ...attributes });
  if (!session.isGm) return session.entries[head].by === session.seat && control("Undo my last input", "undo", true);
  return [
    control("Go", "go", canGo, { class: "primary", title: "Play out this second or turn" }),
    control("Go round", "go round", canGo, { title: "Play out the rest of the round" }),
    control("Undo", "undo", head > 0),
    control("Redo", "redo", canRedo),
  ];
}

function typedLine(session, give) {
  const example = session.isGm ? 'note "…", amend 3 "…", end' : 'note "…", stir "…"';
  const line = el("input.code", { ...VERBATIM, required: true, maxlength: 2000, enterkeyhint: "send", placeholder: example });
  const odds = createOdds(session);
  line.addEventListener("input", () => odds.show(null));
  session.addEventListener("change", () => odds.show(null));

  async function send(submitter) {
    const text = line.value;
    if (submitter?.name === "odds") odds.show(text);
    else if ((await give(text)) && line.value === text) line.value = "";
  }

  const buttons = [el("button", {}, "Send"), el("button", { name: "odds" }, "Odds")];
  return form("form.typed", send, field("Or type a line", line), buttons, odds.node);
}
