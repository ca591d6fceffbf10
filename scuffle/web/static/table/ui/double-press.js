// The second half of a double click or tap lands on the same button, or on whatever has taken its place.
// So for a moment after a press that acts, the page takes no other.

const DOUBLE_PRESS_MS = 450;
const page = document.documentElement;
let timer = 0;

const release = () => page.classList.remove("pressed");

/** Call it when a press has set something off. */
export function ignoreSecondPress() {
  page.classList.add("pressed"); // the style sheet keeps the pointer off every control
  clearTimeout(timer);
  timer = setTimeout(release, DOUBLE_PRESS_MS);
}

// The keyboard's presses, and a form's Enter, come as clicks too.
addEventListener(
  "click",
  (event) => {
    if (!page.classList.contains("pressed") || !(event.target instanceof Element)) return;
    if (!event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Whoever has typed or chosen something since, or moved on by the keyboard, means the next press.
addEventListener("input", release);
addEventListener("keydown", ({ key }) => key === "Enter" || key === " " || release());
