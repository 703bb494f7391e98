// What this game calls things, and which commands it has.

/** @import { Game } from "./types.js" */
import { on } from "./link.js";

/** @type {Game} */
let game = { words: {}, commands: [] };

// This is imported by all that draws with it, so it hears the news first.
on("Mudlark.Game", (given) => (game = given));

/**
 * The game's word for a thing, by its key in words.toml.
 * @param {string} key
 */
export const word = (key) => game.words[key] ?? key;

/** @param {string} key */
export const label = (key) => word(key).replace(/^./, (first) => first.toUpperCase());

export const commands = () => game.commands;
