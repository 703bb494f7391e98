// The creature or player at whom the ability bar is aimed.

import { emit, latest, on } from "./bus.js";

let targetId = "";

const people = () => latest["Page.Here"]?.entries.filter(({ kind }) => kind !== "item") ?? [];

export const target = () => people().find(({ id }) => id === targetId);

/** @param {string} subject */
export function pickTarget(subject) {
  const picked = people().find(({ id, name }) => id === subject || `@${name}` === subject);
  if (!picked) return;
  targetId = picked.id;
  emit("target", null);
}

let foeId = "";

on("Page.Here", () => {
  const foe = people().find((entry) => entry.is_foe)?.id ?? "";
  // A new fight is what matters most, unless the player is looking after someone.
  if (foe && foe !== foeId && target()?.kind !== "player") targetId = foe;
  foeId = foe;
  if (!target()) targetId = "";
  emit("target", null);
});
