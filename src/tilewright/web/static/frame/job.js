// Long work on the server. It stops when it is cancelled, or when the page closes.
import { post, saveAs } from "./server.js";

/** @typedef {{stage: string, fraction: number | null, solutions: string, seconds: number}} Progress */

/** One job at a time: starting another cancels the last. */
export class Job {
  /** @type {AbortController | null} */ #running = null;
  /** @type {Progress | null} */ progress = null;
  /** Called when it starts, reports progress or ends. */
  onChange = () => {};

  get busy() {
    return this.#running !== null;
  }

  cancel() {
    this.#running?.abort();
    this.#running = null;
    this.onChange();
  }

  /**
   * @param {string} path
   * @param {unknown} data
   * @param {(message: any) => void} heard
   */
  async run(path, data, heard) {
    this.#running?.abort();
    const own = (this.#running = new AbortController());
    this.progress = null;
    this.onChange();
    try {
      for await (const message of messages(await post(path, data, own.signal))) {
        own.signal.throwIfAborted();
        if (message.error) throw new Error(message.error);
        this.progress = message.progress ?? this.progress;
        heard(message);
        if (message.progress) this.onChange();
      }
    } finally {
      if (this.#running === own) this.cancel();
    }
  }
}

/** @param {Response} response */
async function* messages(response) {
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/**
 * Shows jobs in an element with a progress bar, a paragraph and a Cancel button.
 * @param {HTMLElement} panel
 * @param {Job[]} jobs
 * @param {() => void} changed
 */
export function watch(panel, jobs, changed = () => {}) {
  const [bar, words, cancel] = ["progress", "p", "button"].map(
    (tag) => /** @type {HTMLElement} */ (panel.querySelector(tag)),
  );
  cancel.onclick = () => jobs.forEach((job) => job.cancel());
  for (const job of jobs) {
    job.onChange = () => {
      const active =
        jobs.find((each) => each.busy && each.progress) ?? jobs.find((each) => each.busy);
      const {
        stage = "working",
        fraction = null,
        solutions = "0",
        seconds = 0,
      } = active?.progress ?? {};
      panel.hidden = !active;
      if (fraction) bar.setAttribute("value", String(fraction));
      else bar.removeAttribute("value");
      const found = solutions === "0" ? "" : `, ${solutions} so far`;
      words.textContent = `${stage[0].toUpperCase()}${stage.slice(1)}${found}, ${Math.round(seconds)} s`;
      changed();
    };
  }
}

/**
 * @param {string} encoded In base 64.
 * @param {string} type
 */
export function blobOf(encoded, type = "application/octet-stream") {
  return new Blob([Uint8Array.from(atob(encoded), (x) => x.charCodeAt(0))], { type });
}

/**
 * Runs a job that makes a file, and downloads that. Returns the job's notes.
 * @param {Job} job
 * @param {string} path
 * @param {unknown} data
 * @param {string} name
 */
export async function fetchFile(job, path, data, name) {
  /** @type {string[]} */
  const notes = [];
  await job.run(path, data, ({ file, note }) => {
    if (note) notes.push(note);
    if (file) saveAs(blobOf(file), name);
  });
  return notes;
}
