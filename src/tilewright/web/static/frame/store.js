// What a reload must not lose. Each value is kept with its format's version.
import { toast } from "./dom.js";

const FORMAT = 1;

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  // A tab keeps its own work. A new tab starts from the last that was saved.
  try {
    const text = sessionStorage.getItem(key) ?? localStorage.getItem(key);
    const kept = JSON.parse(text ?? "null");
    return kept?.format === FORMAT ? kept.value : otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    const text = JSON.stringify({ format: FORMAT, value });
    sessionStorage.setItem(key, text);
    localStorage.setItem(key, text);
  } catch {
    toast("The browser has no room to keep this. Save it to a file before you reload.");
  }
}
