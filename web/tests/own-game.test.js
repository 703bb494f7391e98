// The page of someone else's game.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Player, TIMEOUT } from "./player.js";
import { project, scratch, serve } from "./rig.js";

test("the page has the game's title, colours, races, words and commands", TIMEOUT, async (t) => {
  const folder = scratch(t);
  cpSync(project("tests/fixtures/own-game"), folder, { recursive: true });
  writeFileSync(join(folder, "data/page.toml"), 'about = "Air is <extra>."\ncolours.background = "#100820"\n');
  const server = await serve(t, folder);
  const ann = await Player.open(t, "desktop", `http://127.0.0.1:${server.webPort}/`);
  const { page } = ann;
  assert.equal(await page.title(), "Halfway Station");
  assert.equal(await page.locator("h1").textContent(), "Halfway Station");
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(16, 8, 32)");
  await ann.shows("Air is <extra>.", "#welcome");
  await ann.inspect("own-welcome");

  await ann.create("Ann", "belter", "marine");
  await ann.shows("Ann, level 1 belter marine · 100 credits", "header");
  await ann.shows("Charge", "#gauges");
  const line = page.locator("#line");
  for (const [typed, completed] of Object.entries({ stat: "status", bur: "burst", kic: "kic" })) {
    await line.fill(typed);
    await line.press("End");
    await line.press("Tab");
    assert.equal(await line.inputValue(), completed);
  }
  await ann.inspect("own-game");
});
