// The board as SVG, drawn from the server's paths, with a cursor for the keyboard.
import { find } from "../frame/dom.js";

/**
 * @typedef {{cell: number[], d: string, at: number[], state: string, label: string | null}} Cell
 * @typedef {{text: string, at: number[], size?: number}} Words
 * @typedef {{name: string, cells: number[][], given: boolean, d: string, colour: string, ink: string, names: Words[]}} Piece
 * @typedef {{box: number[], captions: Words[], cells: Cell[]}} Plan
 * @typedef {{box: number[], d: string, colour: string}} Shape
 */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {Words} words
 * @param {string} kind
 */
function text({ text, at, size = 0.34 }, kind = "") {
  return svg("text", { class: kind, transform: `translate(${at}) scale(${size / 16})` }, text);
}

/** @param {Shape} shape */
export function picture({ box, d, colour }) {
  return svg(
    "svg",
    { viewBox: box.join(" "), "aria-hidden": "true" },
    svg("path", { class: "piece", d, fill: colour }),
  );
}

class Sheet {
  element = find("#sheet", SVGSVGElement);
  /** @type {Cell[]} */ cells = [];
  /** @type {SVGElement[]} */ paths = [];
  /** @type {Cell | undefined} */ cursor;
  #pieces = svg("g");
  #ghost = svg("path", { class: "ghost" });
  #cursor = svg("path", { class: "cursor" });

  /**
   * @param {Plan} plan
   * @param {string} paint The colour of required cells, if not the board's.
   */
  show({ box, captions, cells }, paint = "") {
    this.cells = cells;
    this.paths = cells.map(({ d, state, cell }) =>
      svg("path", { d, class: `cell ${state}`, "data-cell": cell.join() }),
    );
    const labels = cells.flatMap(({ label, at, state }) =>
      label ? [text({ text: label, at }, state)] : [],
    );
    // A small board is not blown up to fill the screen.
    const [wide, high] = [Math.max(0, 7 - box[2]), Math.max(0, 5 - box[3])];
    this.element.setAttribute(
      "viewBox",
      [box[0] - wide / 2, box[1] - high / 2, box[2] + wide, box[3] + high].join(" "),
    );
    this.element.style.setProperty("--paint", paint);
    const ground = svg("g");
    for (const each of [...this.paths, ...labels, ...captions.map((words) => text(words))])
      ground.append(each);
    this.element.replaceChildren(ground, this.#pieces, this.#ghost, this.#cursor);
    this.lay([]);
    this.haunt([]);
    this.moveTo(
      cells.find(({ cell }) => cell.join() === this.cursor?.cell.join()) ??
        cells.find(({ state }) => state !== "none") ??
        cells[0],
    );
  }

  /** @param {Piece[]} pieces */
  lay(pieces) {
    const drawn = pieces.map(({ d, colour, ink, names, name, given }) => {
      const letters = names.map((words) => text(words));
      for (const letter of letters) Object.assign(letter.style, { fill: ink, fontWeight: "700" });
      return svg(
        "g",
        {},
        svg(
          "path",
          { d, fill: colour, class: `piece${given ? " given" : ""}` },
          svg("title", {}, name),
        ),
        ...letters,
      );
    });
    this.#pieces.replaceChildren(...drawn);
  }

  /**
   * @param {number[]} numbers Of cells.
   * @param {string} colour
   */
  haunt(numbers, colour = "none") {
    this.#ghost.setAttribute("d", numbers.map((n) => this.cells[n].d).join(""));
    this.#ghost.setAttribute("fill", colour);
  }

  /** Pixels to a unit. */
  get scale() {
    return this.element.getScreenCTM()?.a ?? 1;
  }

  /** @param {PointerEvent} event */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {number} The number of the cell there, or -1.
   */
  under({ clientX, clientY }) {
    const found = document
      .elementsFromPoint(clientX, clientY)
      .find((each) => each.matches(".cell"));
    return found instanceof SVGElement ? this.paths.indexOf(found) : -1;
  }

  /** @param {Cell | undefined} cell */
  moveTo(cell) {
    this.cursor = cell;
    this.#cursor.setAttribute("d", cell?.d ?? "");
  }

  /** @param {() => void} moved */
  arrows(moved = () => {}) {
    const step = (/** @type {number} */ dx, /** @type {number} */ dy) => () => {
      const [x, y] = this.cursor?.at ?? [0, 0];
      const along = (/** @type {Cell} */ { at }) => (at[0] - x) * dx + (at[1] - y) * dy;
      const cost = (/** @type {Cell} */ each) =>
        along(each) + 2 * Math.abs((each.at[0] - x) * dy + (each.at[1] - y) * dx);
      const ahead = this.cells
        .filter((each) => along(each) > 0.01)
        .sort((a, b) => cost(a) - cost(b));
      this.moveTo(ahead[0] ?? this.cursor);
      this.element.classList.add("keyed");
      this.element.focus();
      moved();
    };
    return {
      ArrowLeft: step(-1, 0),
      ArrowRight: step(1, 0),
      ArrowUp: step(0, -1),
      ArrowDown: step(0, 1),
    };
  }
}

export const sheet = new Sheet();
