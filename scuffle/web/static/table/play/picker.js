// Picks one of the legal actions: who, on whom, what, and how. It shows the odds before anything is given.

import { el, fill, words } from "../../shared/dom.js";
import { labelOf } from "../../shared/status.js";
import { chips, form, group, VERBATIM } from "../ui/forms.js";
import { createOdds } from "./odds.js";

const MANY_VERBS = 24;
const MOST_RECENT = 4;

const distinct = (items) => [...new Set(items)];

export function createPicker(session, give) {
  const [actorRow, targetRow, verbRows, variantRow] = [el("div"), el("div"), el("div.verbs"), el("div")];
  const search = el("input", { ...VERBATIM, type: "search", "aria-label": "Find an action", oninput: onSearch });
  const odds = createOdds(session);
  const confirm = el("button.primary");
  const commit = el("div.commit", {}, variantRow, odds.node, confirm);
  const loadError = el("div");
  const node = form("form.picker", submit, actorRow, targetRow, search, verbRows, commit, loadError);

  const targets = new Map(); // each fighter keeps his own
  let actions = [];
  let recent = [];
  let actor, verb, line, clock, drawn;
  let latestRequest = 0;

  const isOurs = ({ kind, who }) => kind === "action" && session.speaksFor(who);
  const ready = () => session.status.waiting.filter(isOurs).map((each) => each.who);
  const fighter = (who) => session.status.fighters.find((each) => each.id === who);
  const hasPlotted = (who) => fighter(who).details.plotted?.length > 0;
  const nextUp = () => ready().find((who) => !hasPlotted(who) && !fighter(who).bot);
  const offered = () => actions.filter((each) => each.target === null || each.target === targets.get(actor));

  function update() {
    const actors = ready();
    node.hidden = !actors.length;
    const startsAfresh = !actors.includes(actor) || (clock !== session.status.clock_text && !verb);
    clock = session.status.clock_text;
    if (!actors.length) actor = undefined;
    else if (startsAfresh) chooseActor(nextUp() ?? actors[0]);
    else load();
  }

  function chooseActor(who) {
    [actor, verb, actions, drawn] = [who, undefined, [], ""];
    chooseLine(undefined);
    verbRows.classList.add("loading");
    load();
  }

  async function load() {
    const request = ++latestRequest;
    const answer = await session.get("/actions", { fighter: actor }).catch((error) => ({ actions: [], error }));
    if (request !== latestRequest || node.hidden) return;
    actions = answer.actions;
    verbRows.classList.remove("loading");
    fill(loadError, answer.error && el("p.error", {}, answer.error.message));
    // Another's plot changes nothing here, and a chip drawn again under a finger would lose the tap.
    const offer = JSON.stringify([actions, ready().map((who) => [who, hasPlotted(who)])]);
    if (offer === drawn) return odds.show(line);
    drawn = offer;
    drawPeople();
    drawVerbs();
  }

  function drawPeople() {
    const name = (who) => labelOf(session.status, who);
    const actors = ready().map((who) => [who, hasPlotted(who) ? `${name(who)} ✓` : name(who)]);
    fill(actorRow, actors.length > 1 && group("Who acts", chips("actor", actors, actor, chooseActor)));
    const isFoe = (who) => fighter(who)?.side !== fighter(actor)?.side && !fighter(who)?.out;
    const aimedAt = distinct(actions.map((each) => each.target)).filter(Boolean);
    aimedAt.sort((a, b) => isFoe(b) - isFoe(a));
    if (!aimedAt.includes(targets.get(actor))) targets.set(actor, aimedAt[0]);
    const choose = (target) => {
      targets.set(actor, target);
      drawVerbs();
    };
    const options = aimedAt.map((who) => [who, name(who)]);
    fill(targetRow, options.length > 1 && group("On whom", chips("target", options, targets.get(actor), choose)));
  }

  function drawVerbs() {
    const all = distinct(offered().map((each) => each.verb));
    const isLong = all.length > MANY_VERBS;
    search.hidden = !isLong;
    search.placeholder = `Find among ${all.length} actions`;
    verbRows.classList.toggle("long", isLong);
    const sought = isLong ? words(search.value).toLowerCase().split(" ") : [];
    const found = all.filter((each) => sought.every((word) => each.includes(word)));
    if (!found.includes(verb)) verb = found.length === 1 && search.value ? found[0] : undefined;
    const lately = isLong ? recent.filter((each) => found.includes(each)) : [];
    const rest = found.filter((each) => !lately.includes(each));
    const isAimed = (name) => offered().some((each) => each.verb === name && each.target);
    const row = (legend, verbs) =>
      verbs.length > 0 &&
      group(
        legend,
        chips(
          "verb",
          verbs.map((each) => [each, words(each)]),
          verb,
          onVerb,
        ),
      );
    const { scrollTop } = verbRows;
    fill(
      verbRows,
      row("Lately", lately),
      row(`${labelOf(session.status, actor)} on ${labelOf(session.status, targets.get(actor))}`, rest.filter(isAimed)),
      row(
        "With no target",
        rest.filter((each) => !isAimed(each)),
      ),
      !found.length && el("p.muted", {}, "No legal action fits."),
    );
    verbRows.scrollTop = scrollTop;
    chooseVerb(verb);
  }

  function onSearch() {
    verbRows.scrollTop = 0;
    drawVerbs();
  }

  function onVerb(chosen) {
    chooseVerb(chosen);
    commit.scrollIntoView({ block: "nearest" });
  }

  function chooseVerb(chosen) {
    verb = chosen;
    const variants = offered().filter((each) => each.verb === verb);
    const kept = (variants.find((each) => each.line === line) ?? variants[0])?.line;
    const options = variants.map((each) => [each.line, mannerOf(each) || "plainly"]);
    fill(variantRow, options.length > 1 && group("How", chips("variant", options, kept, chooseLine)));
    chooseLine(kept);
  }

  function chooseLine(chosen) {
    line = chosen;
    const action = actions.find((each) => each.line === line);
    const deed = action && [
      words(action.verb),
      action.target && labelOf(session.status, action.target),
      mannerOf(action),
    ];
    fill(confirm, deed && `${labelOf(session.status, actor)}: ${deed.filter(Boolean).join(" ")}`);
    commit.hidden = !action;
    odds.show(line);
  }

  async function submit() {
    const [who, given] = [actor, verb];
    if (!line || !(await give(line))) return;
    recent = distinct([given, ...recent]).slice(0, MOST_RECENT);
    search.value = "";
    if (commit.contains(document.activeElement)) verbRows.querySelector(":checked")?.focus({ preventScroll: true });
    const actors = ready();
    if (actors.length) chooseActor(nextUp() ?? (actors.includes(who) ? who : actors[0]));
  }

  node.hidden = true;
  return { node, update };
}

/** What an action's line says after its actor, verb and target, such as "at neck". */
function mannerOf({ line, target }) {
  return words(
    line
      .split(" ")
      .slice(target ? 3 : 2)
      .join(" "),
  );
}
