// What the fight is waiting for, and all that this seat can do about it.

import { button, el, fill, words } from "../../shared/dom.js";
import { historyOf } from "../../shared/history.js";
import { labelOf, questionOf, resultText } from "../../shared/status.js";
import { field, form, VERBATIM } from "../ui/forms.js";
import { createOdds } from "./odds.js";
import { createPicker } from "./picker.js";

const MOST_BUTTONS = 10;
const MOST_NAMED = 4;

export function createTurn(session, give) {
  const clock = el("p.kicker");
  const headline = el("h2", { tabindex: -1 });
  const answer = el("div.answer");
  const picker = createPicker(session, give);
  const controls = createControls(session, give);
  const node = el(
    "section.panel.turn",
    { "aria-label": "Your move" },
    el("header", { "aria-live": "polite", "aria-atomic": "true" }, clock, headline),
    session.isGm && controls.node,
    session.canGive && [answer, picker.node, typedLine(session, give), !session.isGm && controls.node],
  );
  let asked = "";

  function update() {
    const { status } = session;
    const focused = node.contains(document.activeElement) ? document.activeElement : null;
    write(clock, status.clock_text);
    write(headline, headlineOf(session));
    showQuestion(questionOf(status));
    picker.update();
    controls.update();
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
  const { status } = session;
  if (status.over) return resultText(status);
  const question = questionOf(status);
  if (question) return question.text;
  const waiting = status.waiting.map((each) => each.who);
  const own = status.fighters.filter((each) => session.speaksFor(each.id) && waiting.includes(each.id));
  const havePlotted = own.length > 0 && own.every((each) => each.details.plotted?.length);
  if (havePlotted) return session.isGm ? "Every plot is in" : "Your plot is in";
  if (own.length && !session.isGm) return "Your move";
  if (!waiting.length) return session.isGm ? "Press Go to play on" : "Waiting for the game master";
  const names =
    waiting.length > MOST_NAMED ? [`${waiting.length} fighters`] : waiting.map((who) => labelOf(status, who));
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
    const choices = options.map((each) =>
      button(words(each), () => choose(each), { class: each === usual && "primary" }),
    );
    return el("div.buttons", { role: "group", "aria-label": words(purpose) }, choices);
  }
  const list = el(
    "select",
    {},
    options.map((value) => el("option", { value, selected: value === usual }, words(value))),
  );
  return form("form.roll", () => choose(list.value), field(words(purpose), list), el("button.primary", {}, "Choose"));
}

function createControls(session, give) {
  // aria-disabled, unlike disabled, leaves the keyboard's focus where it was.
  const control = (label, line, attributes) =>
    button(label, ({ target }) => target.matches('[aria-disabled="true"]') || give(line), attributes);
  const go = control("Go", "go", { class: "primary", title: "Play out this second or turn" });
  const goRound = control("Go round", "go round", { title: "Play out the rest of the round" });
  const undo = control(session.isGm ? "Undo" : "Undo my last input", "undo");
  const redo = control("Redo", "redo");
  const node = el("div.buttons", {}, session.isGm ? [go, goRound, undo, redo] : undo);

  function update() {
    const { head, canRedo } = historyOf(session.entries);
    const canGo = !session.status.over && !questionOf(session.status);
    for (const [each, isOpen] of [
      [go, canGo],
      [goRound, canGo],
      [undo, head > 0],
      [redo, canRedo],
    ]) {
      each.setAttribute("aria-disabled", !isOpen);
    }
    const { by, events = [] } = session.entries[head];
    const showedAnything = events.some((event) => event.type === "rolled" || event.type === "plots-shown");
    node.hidden = !session.isGm && (by !== session.seat || showedAnything);
  }

  return { node, update };
}

function typedLine(session, give) {
  const example = session.isGm ? "e.g. again" : "e.g. note hi";
  const line = el("input.code", {
    ...VERBATIM,
    required: true,
    maxlength: 2000,
    enterkeyhint: "send",
    placeholder: example,
  });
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
