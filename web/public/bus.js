// The events that the page's parts tell each other, and the latest state that the server has sent.

/** @import { Packages, ToPage } from "../types.js" */

/**
 * @typedef {Extract<ToPage, { kind: "line" | "table" }>} Output
 * @typedef {Extract<ToPage, { kind: "prompt" }>} Prompt
 * @typedef {Packages & {
 *   opened: null,
 *   output: Output,
 *   prompt: Prompt,
 *   closed: { mayReturn: boolean },
 *   entered: null,
 *   shown: Output,
 *   sent: string,
 *   unsent: { line: string, shown: string },
 *   notice: string,
 *   suggested: string[],
 *   target: null,
 *   window: null,
 *   pack: null,
 * }} Events
 */

const bus = new EventTarget();

/** @type {Partial<Events>} */
export const latest = {};

/** @type {Partial<Record<keyof Events, number>>} */
const arrivals = {};

/**
 * @template {keyof Events} K
 * @param {K} name
 * @param {(data: Events[K]) => void} listener
 */
export function on(name, listener) {
  bus.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/**
 * @param {(keyof Events)[]} names
 * @param {() => void} listener
 */
export function onAny(names, listener) {
  for (const name of names) on(name, () => listener());
}

/**
 * @template {keyof Events} K
 * @param {K} name
 * @param {Events[K]} detail
 */
export function emit(name, detail) {
  latest[name] = detail;
  arrivals[name] = Date.now();
  bus.dispatchEvent(new CustomEvent(name, { detail }));
}

/**
 * When a time that a package gave in seconds runs out.
 * @param {keyof Events} name
 * @param {number} seconds
 */
export const deadline = (name, seconds) => (arrivals[name] ?? 0) + seconds * 1000;
