// The bench's dialog for an answer that is no solution.
import { button, element, find, say } from "../frame/dom.js";
import { Job } from "../frame/job.js";

export const dialog = find("#cover", HTMLDialogElement);
/** It stops when the dialog closes. */
export const job = new Job();
button("cover-close").onclick = () => dialog.close();
dialog.onclose = () => {
  job.cancel();
  document.body.append(element("toast"), element("outage"));
};

/**
 * @param {string} title
 * @param {string} words
 * @param {Node[]} body
 */
export function show(title, words, ...body) {
  say(element("cover-title"), title);
  say(element("cover-words"), words);
  element("cover-body").replaceChildren(...body);
  if (!dialog.open) dialog.showModal();
}
