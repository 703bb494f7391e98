// What the page keeps over a reload: the token, the log and the open window. It never keeps a password.

const PREFIX = "mudlark.";

/** A browser may forbid storage. The page then works, and forgets all at a reload. */
function available() {
  try {
    return [sessionStorage, localStorage];
  } catch {
    return [];
  }
}

const storages = available();
/** It is the tab's own unless the player has chosen to stay signed in. */
let storage = storages.find((each) => each.getItem(`${PREFIX}sign-in`) !== null);
let mayWrite = true;

/**
 * @param {string} key
 * @returns {any} What was saved, or `undefined`.
 */
export function load(key) {
  try {
    return JSON.parse(storage?.getItem(PREFIX + key) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * Returns whether there was room.
 * @param {string} key
 * @param {unknown} value It is removed if this is `undefined`.
 */
export function save(key, value) {
  if (!mayWrite) return true;
  try {
    if (value === undefined) storage?.removeItem(PREFIX + key);
    else storage?.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Stops saving, so that a tab which has lost the character cannot spoil the log of the one that has it. */
export function stopWriting() {
  mayWrite = false;
}

/** Removes all that was saved, and saves nothing more. */
export function wipe() {
  for (const key of Object.keys(storage ?? {})) {
    if (key.startsWith(PREFIX)) storage?.removeItem(key);
  }
  stopWriting();
}

/**
 * Starts afresh, for someone who has just signed in.
 * @param {boolean} isLasting
 */
export function begin(isLasting) {
  const [ofTab, ofBrowser] = storages;
  storage = isLasting ? ofBrowser : ofTab;
  wipe();
  mayWrite = true;
}

/**
 * Calls back when another tab signs this browser out.
 * @param {() => void} listener
 */
export function onSignedOutElsewhere(listener) {
  addEventListener("storage", ({ key, newValue, storageArea }) => {
    if (storageArea === storage && key === `${PREFIX}sign-in` && newValue === null) listener();
  });
}

/**
 * Leaves a line for the first screen to show after a reload.
 * @param {string} news
 */
export const leaveNews = (news) => storages.at(0)?.setItem("news", news);

export function takeNews() {
  const news = storages.at(0)?.getItem("news") ?? "";
  storages.at(0)?.removeItem("news");
  return news;
}

/** Whether anyone has played in this browser, who is likelier to sign in than to make a character. */
export const hasVisited = () => Boolean(storages.at(1)?.getItem("visited"));

export function noteVisit() {
  if (storage && storage === storages.at(1)) storage.setItem("visited", "yes");
}
