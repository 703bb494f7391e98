// What the server sends. docs/protocols.md describes it.

/** @typedef {"name" | "yes-or-no" | "password" | "new-password" | "race" | "class" | "text" | "command"} Asks */
/**
 * @typedef {{ kind: "line", spans: [style: string, text: string][] }
 *   | { kind: "prompt", text: string, asks: Asks, choices?: string[] }
 *   | { kind: "data", name: string, data: unknown }
 *   | { kind: "goodbye", mayReturn: boolean }} ServerEvent
 */
/** @typedef {{ hp: number, maxhp: number, mp: number, maxmp: number, mv: number, maxmv: number, enemy?: string, enemypct?: number }} Vitals */
/** @typedef {{ name: string, level: number, class: string, race?: string, gold: number, xp: number, next_xp: number }} Status */
/** @typedef {{ words: Record<string, string>, commands: string[] }} Game */
/** @typedef {{ key: number, name: ?string, symbol: ?string, mana: ?number, moves: number, ready_in: number, state: string }} Slot */
/** @typedef {{ num: number, name: string, environment: string, coords: string, exits: Record<string, number>, floor: number }} Room */
/** @typedef {{ id: string, name: string, attrib: string, pooled: boolean }} Item */
/** @typedef {{ id: string, name: string, contents: Thing[] }} Thing */
/** @typedef {{ name: string, members: { name: string, level: number, hp: ?[number, number] }[], xp: number, gold: number, items: Thing[] }} Party */
/** @typedef {{ number: number, question: string, answers: string[] }} Vote */
/** @typedef {{ number: number, name: string, count: number, points_each: number, picked: number }} Lot */
/** @typedef {{ party: string, points: number, spent: number, done: boolean, lots: Lot[] }} Share */
/** @typedef {{ name: string, items: Thing[], gold: number, offered: boolean, dealt: boolean }} TradeSide */
/** @typedef {{ mine: TradeSide, theirs: TradeSide }} Trade */
/** @typedef {{ ability: string, about: string, cost: number, needs: string[], state: string }} TreeNode */
/** @typedef {{ name: string, lore: string, insight: number, tree: TreeNode[] }} Family */
/** @typedef {{ name: string, family: string, percent: number, lore: string, facts: [string, string][] }} Creature */
/** @typedef {{ creatures: Creature[], families: Family[] }} Bestiary */
/**
 * @typedef {{
 *   "Char.Vitals": Vitals, "Char.Status": Status, "Char.Login.Result": { success: boolean },
 *   "Char.Items.List": { location: "inv" | "room", items: Item[] },
 *   "Char.Items.Add": { location: "inv" | "room", item: Item },
 *   "Char.Items.Update": { location: "inv" | "room", item: Item },
 *   "Char.Items.Remove": { location: "inv" | "room", item: Item },
 *   "Room.Info": Room, "Mudlark.Hud": Slot[], "Mudlark.Party": ?Party, "Mudlark.Votes": Vote[],
 *   "Mudlark.Share": ?Share, "Mudlark.Trade": ?Trade, "Mudlark.Bestiary": Bestiary, "Mudlark.Game": Game,
 *   line: [string, string][], prompt: { text: string, asks: Asks, choices?: string[] }, sent: string, closed: null, items: null,
 * }} Events
 */

export {};
