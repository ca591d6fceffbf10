// The parts that the table's forms share.

import { el } from "../../shared/dom.js";

export const VERBATIM = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

export function field(label, control) {
  return el("label.field", {}, el("span", {}, label), control);
}

/** A form that calls `onSubmit` one time at once, so that a double tap sends nothing twice. */
export function form(spec, onSubmit, ...children) {
  let isBusy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    node.setAttribute("aria-busy", true);
    try {
      await onSubmit(event.submitter);
    } finally {
      isBusy = false;
      node.removeAttribute("aria-busy");
    }
  };
  const node = el(spec, { onsubmit }, children);
  return node;
}

/** Radio buttons that look like chips: one tab stop, and arrow keys within. `options` lists `[value, label]`. */
export function chips(name, options, chosen, onChoose) {
  return el(
    "div.chips",
    {},
    options.map(([value, label]) => {
      const attributes = { type: "radio", name, value, checked: value === chosen, "data-key": `${name}-${value}` };
      return el(
        "label.chip",
        {},
        el("input", { ...attributes, onchange: () => onChoose(value) }),
        el("span", {}, label),
      );
    }),
  );
}

export function group(legend, ...children) {
  return el("fieldset", {}, el("legend", {}, legend), children);
}

export function drawer(title, ...children) {
  return el("details.drawer", {}, el("summary", {}, title), el("div", {}, children));
}

/** A file input that also takes a file dropped anywhere on the page. */
export function fileDrop(label, onFile, closed) {
  const input = el("input", { type: "file", onchange: () => input.files[0] && onFile(input.files[0]) });
  const carriesFile = (event) => event.dataTransfer.types.includes("Files");
  const ondrop = (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    input.files = event.dataTransfer.files;
    if (input.files[0]) onFile(input.files[0]);
  };
  addEventListener("dragover", (event) => carriesFile(event) && event.preventDefault(), { signal: closed });
  addEventListener("drop", ondrop, { signal: closed });
  return el("label.field.drop", {}, el("span", {}, label), input);
}

/** Text as the notation quotes it. */
export function quoted(text) {
  return `"${text.replace(/[\\"“”]/g, "\\$&")}"`;
}
