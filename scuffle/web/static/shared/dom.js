// Builds the page. Text only ever goes in as text nodes, so nothing that a user wrote can become markup.

const SVG = "http://www.w3.org/2000/svg";

function populate(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  append(node, children);
  return node;
}

function append(node, children) {
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
}

/** `el("p.muted", {id: "x", onclick: f}, "text", [more])`. False, null and empty children are left out. */
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = populate(document.createElement(tag), attributes, children);
  node.classList.add(...classes);
  return node;
}

export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS(SVG, tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

/** Replace a node's children. The keyboard's focus moves to the new child with the same `data-key`. */
export function fill(node, ...children) {
  keepingFocus(node, () => {
    node.replaceChildren();
    append(node, children);
  });
}

/** As `fill`, but a child that stays is left in place, so a long list is not laid out again. */
export function arrange(node, children) {
  keepingFocus(node, () => {
    const wanted = new Set(children.filter(Boolean));
    for (const child of [...node.children]) if (!wanted.has(child)) child.remove();
    let next = node.firstChild;
    for (const child of wanted) {
      if (child === next) next = child.nextSibling;
      else node.insertBefore(child, next);
    }
  });
}

function keepingFocus(node, change) {
  const key = node.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  change();
  if (key) node.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** "basic-punch" and "max_health" as words. */
export function words(name) {
  return String(name).replace(/(\S)[-_](?=\S)/g, "$1 ");
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function fileName(title, extension) {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "fight";
  return `${stem}.${extension}`;
}
