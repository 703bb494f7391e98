// Being signed in, and getting back in by the token after a reload, a lost link or a restart.

/** @import { Output } from "./bus.js" */
import { emit, latest, on } from "./bus.js";
import { button, byId } from "./dom.js";
import { TAB, connect, post, postLine } from "./link.js";
import * as store from "./store.js";

const LONGEST_WAIT_MS = 5000;

/** @type {{ name: string, token: string } | undefined} */
let signIn = store.load("sign-in");
/** @type {number} */
let seen = store.load("seen") ?? 0;
/** Whether this socket has a character. */
let isIn = false;
let hasPlayed = false;
let isSignedOut = false;
/** The socket is open only to end the token. */
let isForgetting = false;
let failures = 0;
let retry = 0;
/**
 * What the server has said since its last question, while this socket had no character.
 * @type {Output[]}
 */
let unshown = [];
/**
 * The windows that were open when the link was lost, and that have not been sent again.
 * @type {Set<"Mudlark.Trade" | "Mudlark.Share">}
 */
const doubtful = new Set();

export const isOutside = () => !signIn && !hasPlayed;

/** What the server has said since its last question, as plain text. */
export function lastWords() {
  const lines = unshown.map((output) => (output.kind === "line" ? output.spans.map(([, text]) => text).join("") : ""));
  return lines.join(" ").trim();
}

/** How much of the server's text the log has. */
export const seenSoFar = () => seen;

/**
 * Sends a line of the player's, and returns whether it could.
 * @param {string} line
 */
export function send(line, shown = line) {
  if (isIn && postLine(line, shown)) return true;
  emit("notice", `Not sent, since there is no link${shown ? `: ${shown}` : "."}`);
  return false;
}

export function start() {
  if (!signIn) return connect();
  document.body.classList.remove("outside");
  store.onSignedOutElsewhere(leave);
  say("Connecting…");
  // A tab that is opened in the background must not take the character from the one in use.
  // What it has loaded may be out of date by the time that it is looked at.
  if (document.hidden) document.addEventListener("visibilitychange", leave, { once: true });
  else connect();
}

/** Forgets the token, and all that the screen has of the character. */
export function signOut(news = "You have signed out.") {
  store.wipe();
  store.leaveNews(news);
  leave();
}

function leave() {
  document.body.replaceChildren();
  location.reload();
}

/** @param {(string | Node)[]} news */
function say(...news) {
  byId("link").replaceChildren(...news);
  byId("link").hidden = news.length === 0;
  document.body.classList.toggle("offline", news.length > 0);
}

/**
 * @param {string} label
 * @param {() => void} listener
 */
function choice(label, listener) {
  const control = button({}, label);
  control.addEventListener("click", listener);
  return control;
}

on("opened", () => {
  unshown = [];
  if (signIn && isForgetting) post({ forget: signIn });
  else if (signIn) post({ resume: { ...signIn, seen, is_automatic: hasPlayed } });
});

on("output", (output) => (isIn ? emit("shown", output) : unshown.push(output)));

on("prompt", () => {
  if (isIn) {
    for (const name of [...doubtful]) emit(name, null);
  } else {
    // The forms read the last words as they hear of this prompt.
    const read = unshown.length;
    queueMicrotask(() => unshown.splice(0, read));
  }
});

on("Mudlark.Trade", () => doubtful.delete("Mudlark.Trade"));
on("Mudlark.Share", () => doubtful.delete("Mudlark.Share"));
on("Page.Seen", (count) => {
  if (isIn) seen = count;
});

on("Char.Status", ({ name }) => {
  // The staff may rename a character while it plays.
  if (signIn && signIn.name !== name) keep(name, signIn.token);
  if (isIn) return;
  if (isOutside()) store.onSignedOutElsewhere(leave);
  isIn = hasPlayed = true;
  failures = 0;
  document.body.classList.remove("outside");
  say();
  emit("entered", null);
  store.save("tab", TAB);
  for (const output of unshown.splice(0)) emit("shown", output);
});

/**
 * @param {string} name
 * @param {string} token
 */
function keep(name, token) {
  signIn = { name, token };
  store.save("sign-in", signIn);
}

function giveUpToken() {
  const hasNewer = store.load("sign-in")?.token !== undefined && store.load("sign-in").token !== signIn?.token;
  if (hasNewer) leave();
  else signOut("This browser is no longer signed in. Please sign in again.");
}

function endToken() {
  isForgetting = true;
  signIn = store.load("sign-in") ?? signIn;
  connect();
}

on("Page.SignIn", (news) => {
  if (news.state === "stale") post({ remember: {} });
  else if (news.state === "issued") keep(latest["Char.Status"]?.name ?? "", news.token);
  else if (news.state === "refused") giveUpToken();
  else if (isForgetting) signOut();
  else {
    // The screen is cleared at the close, which says that the character is saved.
    isSignedOut = true;
    store.wipe();
  }
});

on("closed", ({ mayReturn }) => {
  const why = isIn ? "" : lastWords();
  isIn = false;
  if (isOutside()) return;
  if (isSignedOut || isForgetting) return signOut();
  if (!signIn) return signOut("The link was lost. Please sign in again.");
  doubtful.add("Mudlark.Trade").add("Mudlark.Share");
  if (mayReturn && !isSuperseded()) {
    say("The link is lost. Reconnecting…");
    retry = setTimeout(reconnect, Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS) * (1 + Math.random() / 2));
    return;
  }
  standBy(why);
});

/** Whether another tab has played since this one did, and so has a newer log. */
const isSuperseded = () => hasPlayed && (store.load("tab") ?? TAB) !== TAB;

/**
 * After an idle logout, or a login from elsewhere, only the player may bring the character back.
 * @param {string} why
 */
function standBy(why) {
  say(
    why || "You are not playing here just now.",
    choice("Play here", () => location.reload()),
    choice("Sign out", endToken),
  );
  if (isSuperseded()) store.stopWriting();
  else queueMicrotask(store.stopWriting);
}

function reconnect() {
  retry = 0;
  if (isSuperseded()) standBy("");
  else connect();
}

/** A phone that wakes, or finds its network again, need not wait out the delay. */
function hurry() {
  if (!retry || document.hidden) return;
  clearTimeout(retry);
  reconnect();
}

addEventListener("online", hurry);
document.addEventListener("visibilitychange", hurry);
