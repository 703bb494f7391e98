// Building the page. Strings only ever become text nodes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A control that sends an ordinary command.
 * @param {string} command
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child[]} children
 */
export function button(command, attributes, ...children) {
  return html("button", { type: "button", "data-command": command, ...attributes }, ...children);
}

/**
 * Draws a panel anew, or hides it if there is nothing in it. The keyboard keeps its place.
 * @param {HTMLElement} panel
 * @param {Child[]} children
 */
export function redraw(panel, ...children) {
  const controls = () =>
    [...panel.querySelectorAll("button:enabled, input")].filter((each) => each instanceof HTMLElement);
  const focused = document.activeElement;
  const index = controls().findIndex((control) => control === focused);
  panel.replaceChildren();
  fill(panel, {}, children);
  if (panel.tagName === "SECTION") panel.hidden = !panel.hasChildNodes();
  if (index < 0) return;
  // Never another button in the same place: a second Enter would press what the player has not seen.
  const same = controls().find(
    (each) =>
      each === focused ||
      (each.dataset.command ?? each.textContent) === (focused?.getAttribute("data-command") ?? focused?.textContent),
  );
  (same ?? panel.closest("dialog")?.querySelector("button") ?? byId("line")).focus();
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {number} now
 * @param {number} most
 */
export function gauge(kind, label, now, most, text = `${now}/${most}`) {
  const level = html("span", { class: "fill" });
  level.style.width = `${(100 * now) / Math.max(most, 1)}%`;
  const meter = { role: "meter", "aria-label": label, "aria-valuenow": now, "aria-valuemin": 0, "aria-valuemax": most };
  return html(
    "div",
    { class: `gauge ${kind}`, ...meter },
    level,
    html("span", { class: "label" }, html("span", {}, label), html("span", {}, text)),
  );
}
