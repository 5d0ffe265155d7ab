// Placing pieces by hand. The server says how each can lie, and checks every position.
import { button, element, make, toast } from "../frame/dom.js";
import { History } from "../frame/history.js";
import { ask } from "../frame/server.js";
import { recall, remember } from "../frame/store.js";
import { picture, sheet } from "./sheet.js";
import { fresh, history, jobs } from "./state.js";

/**
 * @typedef {[string, number[][]]} Placed
 * @typedef {{shape: import("./sheet.js").Shape, places: number[][], turn: number, flip: number, tilt?: number}} Pose
 * @typedef {{name: string, left: number | null, shape: import("./sheet.js").Shape}} Spare
 */

const NEAR = 1.6; // how far a piece jumps to a free place
let moves = new History(/** @type {Placed[]} */ ([]));
/** @type {{pieces: import("./sheet.js").Piece[], tray: Spare[]}} */
let board = { pieces: [], tray: [] };
/** @type {{name: string, poses: Pose[], pose: number} | null} */
let held = null;
/** @type {number[] | undefined} */
let place;
/** @type {PointerEvent | null} */
let pointer = null;
/** @type {PointerEvent | null} */
let pressed = null;
let taking = Promise.resolve();
const carried = make("div", { className: "carried" });
document.body.append(carried);

/** The puzzle under any name. */
const identity = () => JSON.stringify({ ...history.now, name: undefined });

/** @param {Placed[]} placed */
async function become(placed, recorded = true) {
  const request = { puzzle: history.now, placed };
  jobs.find.cancel(); // a hint for the last position
  const answer = await fresh(ask("board", request));
  if (recorded) moves.push(placed);
  remember("bench.play", { puzzle: identity(), placed });
  board = answer;
  sheet.show(answer);
  sheet.lay(answer.pieces);
  button("tilt").hidden = !answer.solid;
  button("take-back").disabled = !moves.past.length;
  showHand();
  say(answer.solved ? "Solved!" : "Counting the solutions from here…", answer.solved ? "good" : "");
  let counted = false;
  button("hint-button").disabled = answer.solved;
  if (answer.solved) return jobs.count.cancel();
  jobs.count
    .run("remaining", request, ({ remaining }) => {
      counted ||= Boolean(remaining);
      if (remaining === "0") say("No solution from here. Take a piece back.", "bad");
      else if (remaining) say(`${remaining} solution${remaining === "1" ? "" : "s"} from here`);
    })
    .catch((error) => {
      if (!counted && board === answer) say("The solutions from here were not counted.");
      toast(error);
    });
}

/** @param {string} words */
function say(words, mood = "") {
  Object.assign(element("remaining"), { textContent: words, className: mood });
}

function showHand() {
  const focused = document.activeElement?.closest("#tray") && document.activeElement.ariaLabel;
  const buttons = board.tray.map(({ name, left, shape }) => {
    const own = held?.name === name ? held : null;
    const count = left === null || left > 1 ? ` ×${left ?? "∞"}` : "";
    const made = make(
      "button",
      { disabled: left === 0, ariaLabel: `Take ${name}`, ariaPressed: String(Boolean(own)) },
      picture(own?.poses[own.pose].shape ?? shape),
      name + count,
    );
    made.onpointerdown = (event) => {
      made.releasePointerCapture(event.pointerId);
      pressed = event;
      taking = take(name).then(() => sheet.element.focus({ preventScroll: true }), toast);
    };
    made.onclick = ({ detail }) => detail || take(name).then(() => sheet.element.focus(), toast);
    return made;
  });
  element("tray").replaceChildren(...buttons);
  buttons.find((each) => each.ariaLabel === focused)?.focus();
  for (const key of /** @type {const} */ (["turn", "flip", "tilt"])) {
    button(key).disabled = !held || held.poses[held.pose][key] === held.pose;
  }
  element("hint").textContent = held
    ? `Put ${held.name} on the board. Turn or flip it first if you like.`
    : "Drag a piece onto the board, or off it.";
  aim();
}

/**
 * @param {string} name
 * @param {number[][]} cells Where it lay, if it was on the board.
 */
async function take(name, cells = []) {
  if (held?.name === name && !cells.length) return;
  held = null;
  /** @type {{poses: Pose[]}} */
  const { poses } = await fresh(ask("poses", { puzzle: history.now, piece: name }));
  const lay = (/** @type {number[]} */ numbers) =>
    String(numbers.map((n) => sheet.cells[n].cell)) === String(cells);
  held = {
    name,
    poses,
    pose: Math.max(
      0,
      poses.findIndex(({ places }) => places.some(lay)),
    ),
  };
  showHand();
}

/** Shows the held piece at the free place nearest to the pointer, or to the keyboard's cursor. */
function aim() {
  const pose = held?.poses[held.pose];
  const [x, y] = pointer ? sheet.pointAt(pointer) : (sheet.cursor?.at ?? [0, 0]);
  const taken = new Set(board.pieces.flatMap((piece) => piece.cells.map(String)));
  const free = sheet.cells.map(({ cell }) => !taken.has(String(cell)));
  const gap = (/** @type {number[]} */ numbers) => {
    const spots = numbers.map((n) => [sheet.cells[n].at[0] - x, sheet.cells[n].at[1] - y]);
    const middle = [0, 1].map(
      (axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length,
    );
    const nearest = Math.min(...spots.map((spot) => Math.hypot(...spot)));
    return nearest < NEAR ? Math.hypot(...middle) : Infinity;
  };
  const choices = (pose?.places ?? []).filter(
    (numbers) => numbers.every((n) => free[n]) && gap(numbers) < Infinity,
  );
  place = choices.sort((a, b) => gap(a) - gap(b))[0];
  sheet.haunt(place ?? [], pose?.shape.colour);
  carried.hidden = !pose || !pointer || !pressed;
  if (!pose || !pointer || carried.hidden) return;
  carried.replaceChildren(picture(pose.shape));
  Object.assign(carried.style, {
    left: `${pointer.clientX}px`,
    top: `${pointer.clientY}px`,
    width: `${pose.shape.box[2] * sheet.scale * 0.6}px`,
  });
}

function put() {
  if (!held || !place) return;
  /** @type {Placed} */
  const piece = [held.name, place.map((n) => sheet.cells[n].cell)];
  held = null;
  become([...moves.now, piece]).catch((error) => (toast(error), showHand()));
}

/** @param {import("./sheet.js").Cell | undefined} at */
function lift(at) {
  const piece = moves.now.find(([, cells]) =>
    cells.some((cell) => String(cell) === String(at?.cell)),
  );
  if (piece)
    taking = become(moves.now.filter((other) => other !== piece))
      .then(() => take(...piece))
      .catch(toast);
  return Boolean(piece);
}

/** @param {"turn" | "flip" | "tilt"} key */
const reorient = (key) => () => {
  if (held) held.pose = held.poses[held.pose][key] ?? held.pose;
  showHand();
};

function undo() {
  moves.undo();
  held = null;
  become(moves.now, false).catch(toast);
}

for (const key of /** @type {const} */ (["turn", "flip", "tilt"]))
  button(key).onclick = reorient(key);
button("take-back").onclick = undo;
button("clear").onclick = () => become([]).catch(toast);
button("hint-button").onclick = () => {
  jobs.find
    .run("hint", { puzzle: history.now, placed: moves.now }, ({ hint }) => {
      if (hint === null)
        toast("No solution has all the pieces where they are. Take one back first.");
      if (!hint) return;
      held = null;
      become([...moves.now, hint]).catch(toast);
    })
    .catch(toast);
};

/** @type {import("./state.js").Tab} */
export const play = {
  enter() {
    const kept = recall("bench.play", { puzzle: "", placed: [] });
    moves = new History(/** @type {Placed[]} */ (kept.puzzle === identity() ? kept.placed : []));
    held = null;
    return become(moves.now, false);
  },
  solution: () =>
    element("remaining").className === "good"
      ? board.pieces.map(({ name, cells }) => [name, cells])
      : [],
  keys: () => ({
    ...sheet.arrows(() => {
      pointer = null;
      aim();
    }),
    Enter: () => (held ? put() : lift(sheet.cursor)),
    r: reorient("turn"),
    f: reorient("flip"),
    t: reorient("tilt"),
    Escape: () => ((held = null), showHand()),
    "^z": undo,
  }),
  press(event) {
    pointer = event;
    pressed = lift(sheet.cells[sheet.under(event)]) ? event : null;
    if (!pressed && held) pressed = new PointerEvent("pointerdown", { clientX: -99 });
    aim();
  },
  move(event) {
    pointer = event;
    if (held) aim();
  },
  // A tap on a piece only takes it up. A drag, or a tap on the board, puts it down.
  async release(event) {
    const from = pressed;
    pressed = null;
    if (!from) return;
    await taking;
    pointer = event;
    aim();
    if (Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > 8) put();
  },
};
