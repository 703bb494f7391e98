// The WebSocket: its heartbeat, and the lines that the server has not yet confirmed.

/** @import { FromPage, Packages, ToPage } from "../types.js" */
/** @typedef {ToPage | { kind: "data", name: keyof Packages, data: any }} ServerEvent */
import { emit } from "./bus.js";

/** The server beats every three seconds. */
const LONGEST_SILENCE_MS = 8000;
/** It tells this tab from another that has the same token. */
export const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {?WebSocket} */
let socket = null;
let heardAt = 0;
let mayReturn = true;
/** @type {{ line: string, shown: string }[]} */
let unconfirmed = [];

/**
 * Returns whether there was a link to put it on.
 * @param {FromPage} message
 */
export function post(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

/**
 * Sends a line. The log shows it only once the server has it.
 * @param {string} line
 * @param {string} shown What the log is to show for it, if anything.
 */
export function postLine(line, shown) {
  const isPosted = post({ line });
  if (isPosted) unconfirmed.push({ line: shown ? line : "", shown });
  return isPosted;
}

/** Opens a new socket, in place of any other. */
export function connect() {
  drop();
  const address = new URL(`ws?page=${TAB}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  heardAt = Date.now();
  mayReturn = true;
  socket.onopen = () => emit("opened", null);
  socket.onmessage = (message) => take(JSON.parse(message.data));
  socket.onclose = lose;
}

/** @param {ServerEvent[]} events */
function take(events) {
  heardAt = Date.now();
  // The state comes first, so that the text can be matched with what is in the room.
  for (const event of events) {
    if (event.kind === "data") emit(event.name, event.data);
  }
  for (const event of events) {
    if (event.kind === "line" || event.kind === "table") emit("output", event);
    else if (event.kind === "prompt") emit("prompt", event);
    else if (event.kind === "beat") post({ beat: {} });
    else if (event.kind === "goodbye") mayReturn = event.mayReturn;
    else if (event.kind === "got") confirmOldest();
  }
}

function confirmOldest() {
  const shown = unconfirmed.shift()?.shown;
  if (shown) emit("sent", shown);
}

/** A dead link may never answer a close, so it is not waited for. */
function drop() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  const lost = unconfirmed.filter(({ shown }) => shown);
  unconfirmed = [];
  for (const each of lost) emit("unsent", each);
}

function lose() {
  drop();
  emit("closed", { mayReturn });
}

// The wall clock goes on while a phone sleeps, so the first look after waking finds the silence.
setInterval(() => {
  if (socket && Date.now() - heardAt > LONGEST_SILENCE_MS) lose();
}, 500);
