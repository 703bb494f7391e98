// The page without a mouse.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Player, TIMEOUT } from "./player.js";
import { PASSWORD, scratch, serve } from "./rig.js";

test("the keyboard alone signs in, types, and works the menus and windows", TIMEOUT, async (t) => {
  const server = await serve(t, scratch(t));
  const ann = await Player.open(t, "desktop", `http://127.0.0.1:${server.webPort}/`);
  const { keyboard } = ann.page;
  const focused = () => ann.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const tabTo = async (name) => {
    for (let presses = 0; presses < 80 && !(await focused()).startsWith(name); presses++) await keyboard.press("Tab");
    assert.match(await focused(), new RegExp(`^${name}`));
  };
  await ann.shows("Nobody is playing", "#welcome");
  await tabTo("I have one");
  for (const answer of ["Ann", PASSWORD, PASSWORD]) {
    await keyboard.press("Tab");
    await keyboard.type(answer);
  }
  await keyboard.press("Enter");
  await ann.sees("Welcome, Ann");

  await keyboard.type("sco");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await ann.sees("› score");
  await keyboard.press("ArrowUp");
  assert.equal(await ann.page.locator("#line").inputValue(), "score");
  await keyboard.press("ArrowDown");

  await tabTo("up");
  await keyboard.press("Enter");
  await ann.isIn("The Schoolroom");
  await tabTo("Miss Thrupp");
  await keyboard.press("Enter");
  await ann.button("Talk", "#popup").waitFor();
  await keyboard.press("ArrowDown");
  assert.match(await focused(), /^Accept/);
  await keyboard.press("Enter");
  await ann.sees("You take on");
  assert.match(await focused(), /^Miss Thrupp/);

  await tabTo("Pack");
  await keyboard.press("Enter");
  await ann.shows("a parish loaf");
  await tabTo("Worn");
  await keyboard.press("Space");
  await tabTo("Remove: a patched canvas smock");
  await keyboard.press("Enter");
  await ann.sees("smock");
  await keyboard.press("Escape");
  await ann.page.locator("#window").waitFor({ state: "hidden" });
  assert.equal(await focused(), "Pack");

  await ann.type("bind 1 kick");
  await ann.sees("Slot 1 is now kick");
  await keyboard.press("Alt+1");
  await ann.sees("› kick: Miss Thrupp");
  await ann.inspect("keyboard");
});
