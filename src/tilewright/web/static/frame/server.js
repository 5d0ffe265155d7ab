// Asking the server, and moving files to and from it.
import { make } from "./dom.js";

/**
 * @param {string} path
 * @param {unknown} data
 * @param {AbortSignal} [signal]
 */
export async function post(path, data, signal) {
  const body = JSON.stringify(data);
  const response = await fetch(`/api/${path}`, { method: "POST", body, signal }).catch((error) => {
    throw signal?.aborted
      ? error
      : new Error("The server is not running. Start it with: tilewright serve");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @param {string} path
 * @param {unknown} data
 * @returns {Promise<any>}
 */
export async function ask(path, data = {}) {
  return (await post(path, data)).json();
}

/**
 * @param {string} path
 * @param {unknown} data
 * @param {string} name
 */
export async function download(path, data, name) {
  saveAs(await (await post(path, data)).blob(), name);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Lets the user choose a file, and has the server read it.
 * @param {string} path
 * @param {string} accept
 * @returns {Promise<any>}
 */
export async function upload(path, accept) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept });
  await new Promise((chosen) => {
    chooser.onchange = chosen;
    chooser.click();
  });
  const [file] = chooser.files ?? [];
  if (file.size > 5e6)
    throw new Error(`${file.name} is larger than 5 MB, the most that the page takes`);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (x) => String.fromCharCode(x));
  return ask(path, { name: file.name, data: btoa(bytes.join("")) });
}
