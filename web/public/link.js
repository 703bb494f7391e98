// The WebSocket, which comes back by itself, and the events that the rest of the page listens for.

/** @import { Events, ServerEvent } from "./types.js" */
import { byId, html } from "./dom.js";

const LONGEST_WAIT_MS = 15_000;
const bus = new EventTarget();
/** @type {?WebSocket} */
let socket = null;
let failures = 0;
/**
 * Held only in memory, to log in again after a lost link.
 * @type {?{ account: string, password: string }}
 */
let credentials = null;

/**
 * @template {keyof Events} K
 * @param {K} name
 * @param {(data: Events[K]) => void} listener
 */
export function on(name, listener) {
  bus.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/**
 * @param {string} name
 * @param {unknown} detail
 */
export function emit(name, detail) {
  bus.dispatchEvent(new CustomEvent(name, { detail }));
}

/**
 * Returns whether it could be sent.
 * @param {object} message
 */
export function post(message) {
  const isOpen = socket?.readyState === WebSocket.OPEN;
  if (isOpen) socket?.send(JSON.stringify(message));
  return isOpen;
}

/** @param {string} line */
export function send(line) {
  const isSent = post({ line });
  if (isSent) emit("sent", line);
  return isSent;
}

/** @param {?{ account: string, password: string }} given */
export function remember(given) {
  credentials = given;
}

/** @param {(string | Node)[]} news */
function say(...news) {
  byId("link").replaceChildren(...news);
  byId("link").hidden = news.length === 0;
}

/** @param {() => void} onOpen */
export function connect(onOpen) {
  let mayReturn = true;
  const address = new URL("ws", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.addEventListener("open", () => {
    failures = 0;
    say();
    onOpen();
    if (credentials) post({ login: credentials });
  });
  socket.addEventListener("message", (message) => {
    for (const event of /** @type {ServerEvent[]} */ (JSON.parse(message.data))) {
      if (event.kind === "line") emit("line", event.spans);
      else if (event.kind === "prompt") emit("prompt", event);
      else if (event.kind === "data") emit(event.name, event.data);
      else mayReturn = event.mayReturn;
    }
  });
  socket.addEventListener("close", () => {
    emit("closed", null);
    if (mayReturn) {
      say("The link is lost. Reconnecting…");
      setTimeout(() => connect(onOpen), Math.min(500 * 2 ** failures++, LONGEST_WAIT_MS) * (1 + Math.random() / 2));
      return;
    }
    // After quitting, or a login from elsewhere, only the player may bring the character back.
    credentials = null;
    const again = html("button", { type: "button" }, "Connect again");
    again.addEventListener("click", () => {
      say();
      connect(onOpen);
    });
    say("You are disconnected.", again);
  });
}

on("Char.Login.Result", ({ success }) => success || remember(null));
