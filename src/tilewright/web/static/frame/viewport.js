// A canvas that pans and zooms by mouse, touch and keyboard.

/** @typedef {{x: number, y: number, scale: number}} Camera The middle of the view, and pixels to a unit. */

const SLOP = 6; // pixels that a tap may move

export class Viewport {
  /** @type {Map<number, PointerEvent>} */ #down = new Map();
  #travel = 0;
  /** @type {(point: number[]) => void} */
  onHover = () => {};
  /** @type {(point: number[], touch: boolean) => void} */
  onTap = () => {};
  /** @type {() => void} */
  onMove = () => {};

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      this.#travel = this.#down.size ? Infinity : 0;
      this.#down.set(event.pointerId, event);
    };
    canvas.onpointermove = (event) => this.#moved(event);
    canvas.onpointercancel = (event) => this.#down.delete(event.pointerId);
    canvas.onpointerup = (event) => {
      if (this.#down.delete(event.pointerId) && this.#travel < SLOP) {
        this.onTap(this.pointAt(event), event.pointerType === "touch");
      }
    };
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
        this.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 500), this.pointAt(event));
      },
      { passive: false },
    );
    new ResizeObserver(() => this.onMove()).observe(canvas);
  }

  /** @param {{clientX: number, clientY: number}} event */
  pointAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const { x, y, scale } = this.camera;
    return [
      x + (clientX - box.x - box.width / 2) / scale,
      y + (clientY - box.y - box.height / 2) / scale,
    ];
  }

  /**
   * @param {number} right In pixels.
   * @param {number} down
   */
  pan(right, down) {
    const { x, y, scale } = this.camera;
    this.#look({ x: x + right / scale, y: y + down / scale, scale });
  }

  /**
   * @param {number} factor
   * @param {number[]} about
   */
  zoom(factor, about = [this.camera.x, this.camera.y]) {
    const { x, y } = this.camera;
    const scale = Math.max(0.4, Math.min(120, this.camera.scale * factor));
    const kept = this.camera.scale / scale;
    this.#look({ x: about[0] + (x - about[0]) * kept, y: about[1] + (y - about[1]) * kept, scale });
  }

  /**
   * @param {number[][]} points
   * @param {number} margin
   */
  fit(points, margin) {
    const [across, down] = [0, 1].map((axis) => [
      points.reduce((least, point) => Math.min(least, point[axis]), Infinity) - margin,
      points.reduce((most, point) => Math.max(most, point[axis]), -Infinity) + margin,
    ]);
    const { clientWidth, clientHeight } = this.canvas;
    const scale = Math.min(
      30,
      clientWidth / (across[1] - across[0]),
      (clientHeight - 90) / (down[1] - down[0]),
    );
    this.#look({ x: (across[0] + across[1]) / 2, y: (down[0] + down[1]) / 2 + 15 / scale, scale });
  }

  /** @param {number[]} point */
  reveal([x, y]) {
    const { camera, canvas } = this;
    const across = (Math.abs(x - camera.x) * camera.scale) / canvas.clientWidth;
    const down = (Math.abs(y - camera.y) * camera.scale) / canvas.clientHeight;
    if (Math.max(across, down) > 0.38) this.#look({ ...camera, x, y });
  }

  get keys() {
    return {
      ArrowLeft: () => this.pan(-40, 0),
      ArrowRight: () => this.pan(40, 0),
      ArrowUp: () => this.pan(0, -40),
      ArrowDown: () => this.pan(0, 40),
      "+": () => this.zoom(1.25),
      "=": () => this.zoom(1.25),
      "-": () => this.zoom(0.8),
    };
  }

  /** @param {Camera} camera */
  #look(camera) {
    this.camera = camera;
    this.onMove();
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    const before = this.#down.get(event.pointerId);
    if (!before) return this.onHover(this.pointAt(event));
    const [dx, dy] = [before.clientX - event.clientX, before.clientY - event.clientY];
    if (this.#travel < SLOP && Math.hypot(dx, dy) < SLOP) return;
    this.#travel = Infinity;
    this.#down.set(event.pointerId, event);
    const other = [...this.#down.values()].find((each) => each !== event);
    if (!other) return this.pan(dx, dy);
    const span = (/** @type {PointerEvent} */ end) =>
      Math.hypot(end.clientX - other.clientX, end.clientY - other.clientY) || 1;
    this.pan(dx / 2, dy / 2);
    const clientX = (event.clientX + other.clientX) / 2;
    this.zoom(
      span(event) / span(before),
      this.pointAt({ clientX, clientY: (event.clientY + other.clientY) / 2 }),
    );
  }
}
