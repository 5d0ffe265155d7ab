// Finding and making elements. Text always goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`${selector} is missing`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(`#${id}`, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(`#${id}`, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * A group of radio buttons. Returns a function that sets it.
 * @param {string} name
 * @param {(value: string) => void} changed
 */
export function choice(name, changed) {
  const radios = [...document.querySelectorAll("input")].filter((radio) => radio.name === name);
  for (const radio of radios) radio.onchange = () => changed(radio.value);
  return (/** @type {string} */ value) => {
    for (const radio of radios) radio.checked = radio.value === value;
  };
}

let toastTimer = 0;

/** @param {unknown} news A message, or an error. */
export function toast(news) {
  if (news instanceof DOMException && news.name === "AbortError") return;
  const text = news instanceof Error ? news.message : String(news);
  find("#toast span", HTMLElement).textContent = text;
  element("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element("toast").hidden = true), 4000 + 60 * text.length);
}

/**
 * A colour of the theme, for a canvas.
 * @param {string} name
 */
export function themed(name) {
  const probe = element("toast").appendChild(make("i"));
  probe.style.color = `var(--${name})`;
  const colour = getComputedStyle(probe).color;
  probe.remove();
  return colour;
}

/**
 * Runs a key's action, unless a form field has the key. Ctrl and Cmd are both written "^".
 * @param {() => Record<string, () => void>} actions
 */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const key = command ? `^${event.shiftKey ? "+" : ""}${event.key.toLowerCase()}` : event.key;
    const target = event.target instanceof Element ? event.target : document.body;
    const typing = target.matches("select, input:not([type=radio], [type=checkbox])");
    const pressing = /^(Enter| |Arrow.*)$/.test(key) && target.matches("button, a, input, summary");
    const action = actions()[key];
    if (!action || typing || pressing || event.altKey) return;
    event.preventDefault();
    // Someone who has turned to the keys means the next Enter for the stage too.
    if (!command && target.matches("button, input")) /** @type {HTMLElement} */ (target).blur();
    action();
  });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
