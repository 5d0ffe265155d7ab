// Drawing the board and the pieces.
import { button, element, input, make, select, toast } from "../frame/dom.js";
import { ask } from "../frame/server.js";
import { recall, remember } from "../frame/store.js";
import { picture, sheet } from "./sheet.js";
import { fresh, history, keep } from "./state.js";

/**
 * @typedef {import("./state.js").Puzzle} Puzzle
 * @typedef {{drawable: boolean, names: string[], shapes: import("./sheet.js").Shape[]}} Card
 */

let target = recall("bench.target", 0);
let queue = Promise.resolve();
let waiting = 0;
/** @type {{tool: string, cells: Map<string, number[]>} | null} */
let stroke = null;
let last = { clientX: 0, clientY: 0 };

/**
 * Changes go to the server in order, and the puzzle changes only if it accepts them.
 * @param {(puzzle: Puzzle) => object} change What to add to the request.
 * @param {boolean} recorded
 */
function send(change, recorded = true) {
  element("panel").ariaBusy = String(++waiting > 0);
  const sent = queue.then(async () => {
    const answer = await ask("edit", { puzzle: history.now, target, ...change(history.now) });
    if (recorded) history.push(answer.puzzle);
    remember("bench.target", (target = answer.target));
    keep();
    return answer;
  });
  queue = sent.then(
    () => {},
    () => {},
  );
  return fresh(sent.finally(() => (element("panel").ariaBusy = String(--waiting > 0)))).then(
    (answer) => {
      if (!waiting && !stroke) show(answer);
    },
  );
}

/** Resolves when every change has reached the puzzle. */
export const settled = () => queue;

/** @param {(puzzle: Puzzle) => object} change */
const edit = (change) =>
  send(change).catch((error) => {
    toast(error);
    return send(() => ({}), false).catch(() => {});
  });
/** @param {(puzzle: Puzzle) => Puzzle} keys */
const set = (keys) => edit((puzzle) => ({ puzzle: { ...puzzle, ...keys(puzzle) } }));
/** @param {number} chosen */
export const aim = (chosen) => (target = chosen);
/** @param {number} chosen */
const pick = (chosen) => send(() => ({ target: chosen }), false).catch(toast);

/** @param {(number | string | null)[]} range */
const span = ([least, most]) =>
  most === null ? `${least} or more` : least === most ? `${least}` : `${least} to ${most}`;

/** @param {any} answer */
function show({ puzzle, sheet: plan, cards, area, sets, flips, solid }) {
  const piece = puzzle.piece?.[target];
  sheet.show(plan, piece ? (cards[target].shapes[0]?.colour ?? "var(--accent)") : "");
  const focused =
    element("cards").contains(document.activeElement) && document.activeElement?.ariaLabel;
  element("cards").replaceChildren(
    ...cards.map((/** @type {Card} */ card, /** @type {number} */ n) =>
      entry(card, n, puzzle.piece[n]),
    ),
  );
  for (const each of element("cards").querySelectorAll("input, button")) {
    if (each.ariaLabel === focused && each instanceof HTMLElement) each.focus();
  }
  element("area").textContent =
    `Pieces cover ${span(area.pieces)} of ${span(area.board)} cells${area.fits ? " ✓" : ""}`;
  element("area").className = area.fits ? "good" : "";
  button("go").className = area.fits ? "primary" : "";
  button("board").ariaPressed = String(!piece);
  button("undo").disabled = !history.past.length;
  button("redo").disabled = !history.future.length;
  select("tool").hidden = Boolean(piece);
  select("sets").replaceChildren(
    make("option", { value: "", hidden: true }, "+ A set"),
    ...sets.map((/** @type {string} */ name) => make("option", {}, name)),
  );
  if (document.activeElement !== input("box"))
    input("box").value = puzzle.board.box?.join(" x ") ?? "";
  input("flips").checked = flips;
  input("gaps").checked = Boolean(puzzle.gaps);
  const what = piece ? `piece ${piece.name ?? cards[target].names[0]}` : "the board";
  element("hint").textContent = `Click or drag to paint ${what}${solid ? ", layer by layer" : ""}.`;
}

/**
 * @param {Card} card
 * @param {number} n
 * @param {Puzzle} piece
 */
function entry({ drawable, names, shapes }, n, piece) {
  const name = drawable ? (piece.name ?? names[0]) : (piece.set ?? `size ${piece.size}`);
  const changed = (/** @type {Puzzle[]} */ ...pieces) =>
    set(({ piece: all }) => ({ piece: all.toSpliced(n, 1, ...pieces) }));
  const chosen = make(
    "button",
    {
      className: "pick",
      disabled: !drawable,
      ariaLabel: `Piece ${name}`,
      ariaPressed: String(n === target),
    },
    name,
    ...shapes.map(picture),
  );
  chosen.onclick = () => pick(n);
  const copies = make("input", {
    type: "text",
    value: [piece.count ?? 1].flat().join("-"),
    ariaLabel: `Copies of ${name}`,
    title: "Copies: 2, 0-3 or any",
  });
  copies.onchange = () => {
    const parts = copies.value
      .split("-")
      .map((part) => (/^\s*\d+\s*$/.test(part) ? Number(part) : part));
    changed({ ...history.now.piece[n], count: parts.length > 1 ? parts : parts[0] });
  };
  const remove = make(
    "button",
    { className: "quiet", ariaLabel: `Remove ${name}`, onclick: () => changed() },
    "✕",
  );
  return make("div", { className: "entry" }, chosen, "×", copies, remove);
}

/** @param {number} n */
function paint(n) {
  if (n < 0) return;
  const tool = target < 0 ? select("tool").value : "required";
  const { cell, state } = sheet.cells[n];
  stroke ??= { tool: state === tool ? "erase" : tool, cells: new Map() };
  stroke.cells.set(cell.join(), cell);
  sheet.cells[n].state = stroke.tool === "erase" ? "none" : stroke.tool;
  sheet.paths[n].setAttribute("class", `cell ${sheet.cells[n].state}`);
}

/**
 * Paints every cell on the way, since a quick drag reports only a few points.
 * @param {PointerEvent} to
 */
function sweep(to) {
  const [dx, dy] = [to.clientX - last.clientX, to.clientY - last.clientY];
  const steps = Math.ceil(Math.hypot(dx, dy) / Math.max(4, sheet.scale / 5));
  for (let n = 1; n <= steps; n++) {
    const share = n / steps;
    paint(sheet.under({ clientX: last.clientX + share * dx, clientY: last.clientY + share * dy }));
  }
  last = to;
}

function finish() {
  const done = stroke;
  stroke = null;
  if (done) edit(() => ({ tool: done.tool, cells: [...done.cells.values()] }));
}

function paintCursor() {
  paint(sheet.cells.findIndex((cell) => cell === sheet.cursor));
  finish();
}

/** @param {"undo" | "redo"} way */
const travel = (way) => () =>
  send(() => (history[way](), { puzzle: history.now }), false).catch(toast);

button("board").onclick = () => pick(-1);
button("add").onclick = () => edit(() => ({ tool: "new" }));
button("undo").onclick = travel("undo");
button("redo").onclick = travel("redo");
input("flips").onchange = () => set(() => ({ flips: input("flips").checked }));
input("gaps").onchange = () => set(() => ({ gaps: input("gaps").checked }));
input("box").onchange = () => {
  const sides = input("box")
    .value.trim()
    .split(/\s*(?:[x×*,]|by|\s)\s*/i);
  if (!sides.every((side) => /^\d+$/.test(side))) return toast("Give whole numbers, as in 6 x 4.");
  const box = sides.map(Number);
  edit((puzzle) => ({ puzzle: { ...puzzle, board: { box } }, target: -1 }));
};
select("sets").onchange = () => {
  const added = { set: select("sets").value };
  set(({ piece = [] }) => ({
    piece: [...piece.filter((/** @type {Puzzle} */ each) => each.cells?.length !== 0), added],
  }));
};

/** @type {import("./state.js").Tab} */
export const draw = {
  enter: () => send(() => ({}), false),
  keys: () => ({
    ...sheet.arrows(),
    Enter: paintCursor,
    " ": paintCursor,
    "^z": travel("undo"),
    "^+z": travel("redo"),
    "^y": travel("redo"),
  }),
  press: (event) => paint(sheet.under((last = event))),
  move: (event) => stroke && sweep(event),
  release: finish,
};
