// A figure of a fighter's hit locations, with the grips on him and the blows that have just landed.

import { svg } from "./dom.js";

/** @typedef {Spot & {kind: "grip" | "blow"}} Mark */

// Boxes are [x, y, width, height]. The figure faces the reader, so of two boxes his right comes first.
/** @type {Record<string, {boxes: number[][], radius: number, label: number}>} */
const FIGURE = {
  head: { boxes: [[24, 2, 22, 24]], radius: 11, label: 17 },
  arms: {
    boxes: [
      [6, 30, 11, 50],
      [53, 30, 11, 50],
    ],
    radius: 5.5,
    label: 38,
  },
  chest: { boxes: [[19, 29, 32, 29]], radius: 6, label: 56 },
  abdomen: { boxes: [[21, 60, 28, 19]], radius: 4, label: 74 },
  legs: {
    boxes: [
      [21, 81, 13, 50],
      [36, 81, 13, 50],
    ],
    radius: 6,
    label: 110,
  },
};

/** @param {BodyPart[]} body @param {Spot[]} grips @param {Spot[]} blows */
export function bodyDiagram(body, grips, blows) {
  const parts = body.filter((part) => Object.hasOwn(FIGURE, part.name));
  /** @type {Mark[]} */
  const marks = [
    ...grips.map((each) => ({ ...each, kind: /** @type {const} */ ("grip") })),
    ...blows.map((each) => ({ ...each, kind: /** @type {const} */ ("blow") })),
  ];
  const told = [
    ...parts.map((part) => `${part.name} ${part.low} to ${part.high}`),
    ...marks.map((mark) => `${mark.kind} on the ${mark.place} at ${mark.location}`),
  ];
  return svg(
    "svg",
    { class: "body", viewBox: "0 0 158 134", role: "img", "aria-label": `Hit locations: ${told.join(", ")}` },
    parts.map((part) =>
      bodyPart(
        part,
        marks.filter((mark) => isWithin(mark, part)),
      ),
    ),
    marks.map((mark) =>
      bodyMark(
        mark,
        parts.find((part) => isWithin(mark, part)),
      ),
    ),
  );
}

/** @param {Spot} mark @param {BodyPart} part */
function isWithin(mark, part) {
  return part.low <= mark.location && mark.location <= part.high;
}

/** @param {BodyPart} part @param {Mark[]} marks */
function bodyPart(part, marks) {
  const { boxes, radius, label } = FIGURE[part.name];
  /** @param {number[]} box */
  const touched = (box) => marks.filter((mark) => boxOf(mark, part) === box).map((mark) => mark.kind);
  return [
    boxes.map((box) => {
      const [x, y, width, height] = box;
      return svg("rect", { class: ["limb", ...touched(box)].join(" "), x, y, width, height, rx: radius });
    }),
    svg("text", { x: 72, y: label }, `${part.name} `, svg("tspan", {}, `${part.low}–${part.high}`)),
  ];
}

/** @param {Spot} mark @param {BodyPart} part */
function boxOf(mark, part) {
  const { boxes } = FIGURE[part.name];
  return boxes[mark.place.startsWith("left") ? boxes.length - 1 : 0];
}

/** @param {Mark} mark @param {BodyPart | undefined} part */
function bodyMark(mark, part) {
  if (!part) return null;
  const [x, y, width, height] = boxOf(mark, part);
  const along = (mark.location - part.low + 1) / (part.high - part.low + 1);
  const at = `translate(${x + width / 2} ${y + 3 + along * (height - 3)})`;
  const shape =
    mark.kind === "grip" ? svg("circle", { r: 6 }) : svg("path", { d: "M0-7 2-2 7 0 2 2 0 7-2 2-7 0-2-2Z" });
  const title = svg("title", {}, `${mark.kind}: ${mark.place} (${mark.location})`);
  return svg("g", { class: `mark ${mark.kind}`, transform: at }, title, shape);
}
