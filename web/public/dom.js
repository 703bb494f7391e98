// Building the page. Strings only ever become text nodes.

/** How long a control that has just appeared or changed takes no click. */
const SETTLING_MS = 700;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @param {Child[]} children */
function nodesOf(children) {
  const present = children.filter((child) => typeof child === "string" || child instanceof Node);
  return present.map((child) => (typeof child === "string" ? new Text(child) : child));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes One that is `false` is left out.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const button = (attributes, ...children) => html("button", { type: "button", ...attributes }, ...children);

/**
 * What tells a node from its siblings. A button that does something else is another button, so neither a finger that
 * is on its way down nor the keyboard's focus passes from one to the other.
 * @param {Node} node
 */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.getAttribute("data-action") ?? ""}`;
}

/**
 * Makes an element's children like these, and keeps the nodes that it can, with their focus and their scrolling.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const old = Map.groupBy(parent.childNodes, keyOf);
  const wanted = nodesOf(children).map((fresh) => {
    const kept = old.get(keyOf(fresh))?.shift();
    if (kept) copy(fresh, kept);
    return kept ?? fresh;
  });
  for (const gone of [...old.values()].flat()) gone.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Node} fresh
 * @param {Node} kept
 */
function copy(fresh, kept) {
  if (!(fresh instanceof Element && kept instanceof Element)) {
    if (kept.nodeValue !== fresh.nodeValue) kept.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of kept.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (kept.getAttribute(name) === value) continue;
    // The page's policy forbids setting a style as an attribute.
    if (name === "style" && kept instanceof HTMLElement) kept.style.cssText = value;
    else kept.setAttribute(name, value);
  }
  patch(kept, ...fresh.childNodes);
}

/** @type {WeakMap<Element, number>} */
const settling = new WeakMap();

/**
 * Has all the controls in an element refuse clicks for a moment, since they have come unasked.
 * @param {Element} element
 */
export function settle(element) {
  clearTimeout(settling.get(element));
  element.ariaDisabled = "true";
  settling.set(
    element,
    setTimeout(() => (element.ariaDisabled = null), SETTLING_MS),
  );
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {number} now
 * @param {number} most
 */
export function gauge(kind, label, now, most, text = `${now}/${most}`) {
  const level = html("span", { class: "fill" });
  level.style.width = `${Math.min(100, (100 * now) / Math.max(most, 1))}%`;
  const meter = { role: "meter", "aria-label": label, "aria-valuenow": now, "aria-valuemin": 0, "aria-valuemax": most };
  return html(
    "div",
    { class: `gauge ${kind}`, "data-key": `${kind} ${label}`, ...meter, "aria-valuetext": text },
    level,
    html("span", { class: "label" }, html("span", {}, label), html("span", {}, text)),
  );
}

/** @param {number} until */
function timeLeft(until) {
  const seconds = Math.max(0, Math.ceil((until - Date.now()) / 1000));
  if (seconds >= 2 * 86_400) return `${Math.floor(seconds / 86_400)} days`;
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * The time that is left, which counts down by itself.
 * @param {number} until
 */
export const countdown = (until) => html("span", { role: "timer", "data-until": until }, timeLeft(until));

setInterval(() => {
  for (const timer of document.querySelectorAll("[data-until]")) {
    patch(timer, timeLeft(Number(timer.getAttribute("data-until"))));
  }
}, 500);
