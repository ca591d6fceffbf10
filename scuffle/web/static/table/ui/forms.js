// The parts that the table's forms share.

import { el, fill } from "../../shared/dom.js";

/** @import { Child } from "../../shared/dom.js" */
/** @typedef {[value: string, label: Child]} Option */

export const VERBATIM = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

let made = 0;

/** An id, or a name for a group of inputs, that nothing else in the page has. @param {string} stem */
export function unique(stem) {
  made += 1;
  return `${stem}-${made}`;
}

/** @param {Child} label @param {Child} control */
export function field(label, control) {
  return el("label.field", {}, el("span", {}, label), control);
}

/**
 * A form that takes no second submission while `onSubmit` is at work on one.
 * @param {string} spec @param {(submitter: HTMLElement | null) => unknown} onSubmit @param {Child[]} children
 */
export function form(spec, onSubmit, ...children) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (node.hasAttribute("aria-busy")) return;
    node.setAttribute("aria-busy", "true");
    try {
      await onSubmit(event.submitter);
    } finally {
      node.removeAttribute("aria-busy");
    }
  }
  /** @type {HTMLElement} */
  const node = el(spec, { onsubmit }, children);
  return node;
}

/**
 * Radio buttons that look like chips: one tab stop, and arrow keys within.
 * @param {string} name @param {Option[]} options @param {string | undefined} chosen @param {(value: string) => void} onChoose
 */
export function chips(name, options, chosen, onChoose) {
  /** @param {Option} option */
  const radio = ([value, label]) =>
    chip(label, { type: "radio", name, value, checked: value === chosen, onchange: () => onChoose(value) });
  return el("div.chips", {}, options.map(radio));
}

/**
 * Checkboxes that look like chips. They change `chosen` in place.
 * @param {string} name @param {Option[]} options @param {Set<string>} chosen @param {() => void} [onChange]
 */
export function toggles(name, options, chosen, onChange) {
  /** @param {Option} option */
  function box([value, label]) {
    const onchange = () => {
      if (!chosen.delete(value)) chosen.add(value);
      onChange?.();
    };
    return chip(label, { type: "checkbox", name, value, checked: chosen.has(value), onchange });
  }
  return el("div.chips", {}, options.map(box));
}

/** @param {Child} label @param {import("../../shared/dom.js").Attributes} attributes */
function chip(label, attributes) {
  const input = el("input", { ...attributes, "data-key": `${attributes.name}-${attributes.value}` });
  return el("label.chip", {}, input, el("span", {}, label));
}

/** @param {Child} label @param {boolean} checked @param {(checked: boolean) => void} onChange */
export function checkbox(label, checked, onChange) {
  const input = el("input", { type: "checkbox", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return el("label.check", {}, input, el("span", {}, label));
}

/** @param {Option[]} options @param {string | undefined} chosen @param {(value: string) => void} [onChoose] */
export function select(options, chosen, onChoose) {
  const items = options.map(([value, label]) => el("option", { value, selected: value === chosen }, label));
  const node = el("select", {}, items);
  node.addEventListener("change", () => onChoose?.(node.value));
  return node;
}

/** @param {Child} legend @param {Child[]} children */
export function group(legend, ...children) {
  return el("fieldset", {}, el("legend", {}, legend), children);
}

/** @param {Child} title @param {Child[]} children */
export function drawer(title, ...children) {
  return el("details.drawer", {}, el("summary", {}, title), el("div", {}, children));
}

/**
 * A part of the page that is drawn again only when what it shows has changed: a control that is drawn again
 * under a finger loses the tap, and a screen reader repeats the same words.
 * @param {Element} node
 */
export function redrawer(node) {
  let drawn = "";
  /** @param {unknown} content @param {() => Child} draw */
  return (content, draw) => {
    if (drawn === JSON.stringify([content])) return;
    drawn = JSON.stringify([content]);
    fill(node, draw());
  };
}

/**
 * A file input that also takes files dropped anywhere on the page, until `closed`.
 * @param {string} label @param {(files: File[]) => unknown} onFiles @param {AbortSignal} closed
 */
export function fileDrop(label, onFiles, closed) {
  const input = el("input", { type: "file", multiple: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file, once mended, can be chosen again
    if (files.length) onFiles(files);
  });
  /** @param {DragEvent} event */
  function take(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  }
  addEventListener("dragover", take, { signal: closed });
  addEventListener("drop", take, { signal: closed });
  return el("label.drop", {}, el("span", {}, label), input);
}

/** Text as the notation quotes it. @param {string} text */
export function quoted(text) {
  return `"${text.replace(/[\\"“”]/g, "\\$&")}"`;
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}
