// Remembers how the other side of a trade has changed, so that a swap cannot pass unseen.

/** @import { Thing, Trade, TradeSide } from "../types.js" */
import * as store from "./store.js";

/**
 * @typedef {object} Changes
 * @property {TradeSide} last Their side as it was last shown.
 * @property {boolean} isWatched Until someone has made an offer or taken something back, an addition is no news.
 * @property {Record<string, string>} marks By the id of each thing.
 * @property {Thing[]} removed
 * @property {?number} goldBefore
 */

/** @type {Changes | undefined} */
let changes = store.load("trade");

export const theirChanges = () => changes;

/** @param {TradeSide} side */
const goods = ({ items, gold }) => JSON.stringify([items, gold]);

/**
 * Returns whether their goods are not as they were.
 * @param {?Trade} trade
 */
export function noteChanges(trade) {
  const before = changes?.last.name === trade?.theirs.name ? changes : undefined;
  changes = trade ? compared(before, trade) : undefined;
  store.save("trade", changes);
  return Boolean(before && trade && goods(before.last) !== goods(trade.theirs));
}

/**
 * @param {Changes | undefined} before
 * @param {Trade} trade
 * @returns {Changes}
 */
function compared(before, { mine, theirs, is_with_keeper: isWithKeeper }) {
  const hasOffer = mine.offered || theirs.offered;
  if (!before || isWithKeeper) return { last: theirs, isWatched: hasOffer, marks: {}, removed: [], goldBefore: null };
  const isGone = (/** @type {Thing} */ { id }) => theirs.items.every((thing) => thing.id !== id);
  const removed = [...before.removed, ...before.last.items].filter(isGone);
  const isWatched = before.isWatched || removed.length > 0 || theirs.gold < before.last.gold;
  const marks = { ...before.marks };
  for (const thing of theirs.items) {
    const old = [...before.last.items, ...before.removed].find(({ id }) => id === thing.id);
    if (old && JSON.stringify(old) !== JSON.stringify(thing)) marks[thing.id] = "changed";
    else if (!old && isWatched) marks[thing.id] = "new";
  }
  let goldBefore = before.goldBefore;
  // The most that was ever on the table is what the player may still be counting on.
  if (isWatched && theirs.gold !== before.last.gold) goldBefore = Math.max(goldBefore ?? 0, before.last.gold);
  return { last: theirs, isWatched: isWatched || hasOffer, marks, removed, goldBefore };
}
