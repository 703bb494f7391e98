// Finds, in a line of the log, the names of what the player can point at.

/** @import { Span } from "../types.js" */
import { latest, on, onAny } from "./bus.js";
import { belongings } from "./game.js";
import { DIRECTIONS } from "./directions.js";

/**
 * A stretch of a line. A link has a command, and a mention has a subject and a name.
 * @typedef {{ style: string, text: string, command?: string, subject?: string, name?: string }} Part
 * @typedef {{ words: string, subject: string, name: string }} Known
 */

const MOST_TALKERS = 50;
/** In talk, only the talker is a mention. */
const TALK = ["speech", "tell", "channel"];
/** An old line must not agree to whatever is being asked now, so these are left to their windows. */
const BLIND_CONSENT = /^(yes|no|equal|proportional|trade deal|duel accept|pick \d+)$/;
/** @type {string[]} */
let talkers = [];
/** @type {?Known[]} */
let known = null;

on("Comm.Channel.Text", ({ talker }) => {
  if (/^[A-Z][a-z]+$/.test(talker) && talker !== "Someone" && !talkers.includes(talker)) {
    talkers = [talker, ...talkers].slice(0, MOST_TALKERS);
    known = null;
  }
});
onAny(["Page.Here", "pack"], () => (known = null));

/** @param {string} text */
const folded = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/\n/g, " ");

/** All that has a name, the longest first. */
function allKnown() {
  if (known) return known;
  const { entries = [], within = [], companions = [] } = latest["Page.Here"] ?? {};
  const things = [...entries, ...belongings(), ...within];
  const others = [...companions.map(({ name }) => name), ...talkers];
  known = [
    ...entries.filter(({ line }) => line).map(({ id, name, line }) => ({ words: folded(line), subject: id, name })),
    ...things.map(({ id, name }) => ({ words: folded(name), subject: id, name })),
    ...others.map((name) => ({ words: folded(name), subject: `@${name}`, name })),
  ];
  known = known.filter(({ words }) => words && words !== folded(latest["Char.Status"]?.name ?? ""));
  return known.sort((one, other) => other.words.length - one.words.length);
}

/**
 * Where the words first stand whole in the text, or -1.
 * @param {string} text
 * @param {string} words
 */
function findWhole(text, words) {
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    if (!/\w/.test(text[at - 1] ?? "") && !/\w/.test(text[at + words.length] ?? "")) return at;
  }
  return -1;
}

/**
 * @param {string} style
 * @param {string} text
 * @returns {Part[]}
 */
function withMentions(style, text) {
  if (!text) return [];
  const plain = folded(text);
  for (const { words, subject, name } of allKnown()) {
    const at = findWhole(plain, words);
    const mention = text.slice(at, at + words.length);
    // A player called Will is not meant by "will".
    const isOtherWord = /^[A-Z][a-z]+$/.test(name) && mention.length === name.length && mention !== name;
    if (at < 0 || isOtherWord || (TALK.includes(style) && at > 0)) continue;
    const rest = text.slice(at + words.length);
    const after = TALK.includes(style) ? [{ style, text: rest }] : withMentions(style, rest);
    return [...withMentions(style, text.slice(0, at)), { style, text: mention, subject, name }, ...after];
  }
  return [{ style, text }];
}

/**
 * @param {string} text
 * @returns {Part[]}
 */
function withExits(text) {
  return text.split(/\b/).map((word) => {
    const subject = DIRECTIONS.find(({ short, name }) => word === short || word === name)?.name;
    return { style: "exits", text: word, subject };
  });
}

/**
 * @param {Span[]} spans
 * @returns {Part[]}
 */
export function partsOf(spans) {
  return spans.flatMap(([style, text, command]) => {
    if (command !== undefined && BLIND_CONSENT.test(command)) return [{ style: "notice", text }];
    if (command !== undefined) return [{ style, text, command }];
    if (style === "exits" && /^(\[Exits: .*| +\w+)$/.test(text)) return withExits(text);
    if (style === "heading" && text === latest["Page.Here"]?.room.name) return [{ style, text, subject: "room" }];
    return withMentions(style, text);
  });
}

/**
 * What an old mention means now: the very thing if it is still here, or else its like.
 * @param {string} subject
 * @param {string | undefined} name
 */
export function subjectOf(subject, name) {
  if (!name || allKnown().some((each) => each.subject === subject)) return subject;
  const like = allKnown().find((each) => each.name === name);
  if (like) return like.subject;
  return subject.startsWith("m") && /^[A-Z][a-z]+$/.test(name) ? `@${name}` : subject;
}
