// Polycubes in the round. Cubes of one size can be painted from the back to the front.

/** @typedef {import("./sheet.js").Piece} Piece */

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const FACES = [1, -1].flatMap((sign) =>
  AXES.map((axis, n) => [axis.map((x) => sign * x), AXES[(n + 1) % 3], AXES[(n + 2) % 3]]),
);
const CORNERS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

/**
 * @param {number[]} a
 * @param {number[]} b
 */
const plus = (a, b, times = 1) => a.map((x, n) => x + times * b[n]);
/** @param {number[][]} points */
const mean = (points) =>
  points.reduce((sum, point) => plus(sum, point, 1 / points.length), [0, 0, 0]);

export class Solid {
  yaw = -0.6;
  pitch = 0.5;
  explode = 0;
  /** @type {Piece[]} */ #pieces = [];
  #shown = 0;
  #drop = 0; // how far above its place the newest piece still is

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    let last = [0, 0];
    canvas.onpointerdown = ({ pointerId, clientX, clientY }) => {
      canvas.setPointerCapture(pointerId);
      last = [clientX, clientY];
    };
    canvas.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (canvas.hasPointerCapture(pointerId))
        this.turn((last[0] - clientX) / 100, (clientY - last[1]) / 100);
      last = [clientX, clientY];
    };
    new ResizeObserver(() => this.paint()).observe(canvas);
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    this.yaw -= yaw;
    this.pitch = Math.max(-1.5, Math.min(1.5, this.pitch + pitch));
    this.paint();
  }

  /**
   * @param {Piece[]} pieces
   * @param {number} shown How many of them.
   */
  show(pieces, shown) {
    const added = pieces === this.#pieces && shown === this.#shown + 1;
    [this.#pieces, this.#shown] = [pieces, shown];
    const still = !added || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const began = performance.now();
    const fall = () => {
      this.#drop = still ? 0 : 2.5 * Math.max(0, 1 - (performance.now() - began) / 600) ** 2;
      this.paint();
      if (this.#drop) requestAnimationFrame(fall);
    };
    fall();
  }

  /**
   * Across, down, and towards the eye. A layer's y runs towards the viewer, as it does on the page.
   * @param {number[]} point
   */
  #seen([x, y, z]) {
    const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    const [across, near] = [x * cos + y * sin, y * cos - x * sin];
    const [level, tilt] = [Math.cos(this.pitch), Math.sin(this.pitch)];
    return [across, near * tilt - z * level, near * level + z * tilt];
  }

  paint() {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) =>
      Math.round(n * devicePixelRatio),
    );
    Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    if (!pen || !width || !this.#pieces.length) return;
    const middle = mean(this.#pieces.flatMap((piece) => piece.cells));
    const cubes = this.#pieces.flatMap((piece, n) => {
      const own = new Set(piece.cells.map(String));
      const shift = plus(
        plus([0, 0, 0], middle, -1),
        plus(mean(piece.cells), middle, -1),
        this.explode,
      );
      return piece.cells.map((cell, k) => ({ piece, n, k, own, cell, at: plus(cell, shift) }));
    });
    const radius = cubes.reduce((most, { at }) => Math.max(most, Math.hypot(...at)), 0) + 1;
    const scale = Math.min(width, height - 110 * devicePixelRatio) / 2 / radius;
    pen.setTransform(scale, 0, 0, scale, width / 2, height / 2 - 12 * devicePixelRatio);
    Object.assign(pen, {
      lineCap: "round",
      lineJoin: "round",
      font: "700 16px system-ui",
      textAlign: "center",
      textBaseline: "middle",
    });
    const placed = cubes
      .filter(({ n }) => n < this.#shown)
      .map((cube) => {
        return { ...cube, at: plus(cube.at, AXES[2], cube.n === this.#shown - 1 ? this.#drop : 0) };
      });
    for (const cube of placed.sort((a, b) => this.#seen(a.at)[2] - this.#seen(b.at)[2])) {
      for (const face of FACES) this.#face(pen, cube, face);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {{piece: Piece, own: Set<string>, cell: number[], at: number[]}} cube
   * @param {number[][]} face Its normal, and two directions along it.
   */
  #face(pen, { piece, own, cell, at }, [normal, u, v]) {
    const [across, down, facing] = this.#seen(normal);
    const has = (/** @type {number[]} */ other) => own.has(String(other));
    if (facing <= 0 || has(plus(cell, normal))) return;
    const centre = plus(at, normal, 0.5);
    const points = CORNERS.map(([a, b]) => this.#seen(plus(plus(centre, u, a / 2), v, b / 2)));
    const shade = `color-mix(in srgb, ${piece.colour}, #000 ${Math.max(0, 16 + 8 * across + 17 * down)}%)`;
    Object.assign(pen, { fillStyle: shade, strokeStyle: "#23262f30", lineWidth: 0.012 });
    const square = new Path2D(`M${points.map(([x, y]) => [x, y]).join("L")}Z`);
    pen.fill(square);
    pen.stroke(square);
    // A heavy line goes only where the piece's surface ends or bends.
    Object.assign(pen, { strokeStyle: "#23262f", lineWidth: 0.045 });
    [plus(cell, v), plus(cell, u, -1), plus(cell, v, -1), plus(cell, u)].forEach((beside, n) => {
      if (has(beside) && !has(plus(beside, normal))) return;
      pen.stroke(new Path2D(`M${points[n].slice(0, 2)}L${points[(n + 1) % 4].slice(0, 2)}`));
    });
    if (facing < 0.3) return;
    const [x, y] = this.#seen(centre);
    pen.save();
    pen.transform(0.014, 0, 0, 0.014, x, y);
    Object.assign(pen, { fillStyle: piece.ink, globalAlpha: 0.75 });
    pen.fillText(piece.name.slice(0, 4), 0, 0);
    pen.restore();
  }
}
