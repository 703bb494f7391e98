// The page of someone else's game. With SCREENSHOTS set to a folder, it leaves a picture there.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { launch, serve } from "./rig.js";

test("the page has the game's title, colours, races, words and commands", { timeout: 120_000 }, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "mudlark-"));
  cpSync(new URL("../../tests/fixtures/own-game", import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, "data/page.toml"), 'colours.background = "#100820"\n');
  const server = await serve(folder, []);
  const browser = await launch();
  t.after(async () => {
    await Promise.all([browser.close(), server.stop()]);
    rmSync(folder, { recursive: true });
  });
  const page = await browser.newPage();
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  const answer = async (label, line) => {
    const field = page.getByLabel(label, { exact: true }).and(page.locator(":focus"));
    await field.fill(line);
    await field.press("Enter");
  };
  const press = (name) => page.getByRole("button", { name, exact: true }).click();

  await page.goto(`http://127.0.0.1:${server.webPort}/`);
  assert.equal(await page.title(), "Halfway Station");
  assert.equal(await page.locator("h1").textContent(), "Halfway Station");
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(16, 8, 32)");

  await answer("Name:", "Ann");
  await press("yes");
  await answer("Password:", "correct horse");
  await answer("Repeat password:", "correct horse");
  await press("belter");
  await press("marine");
  await page.getByText("Ann, level 1 belter marine · 100 credits").waitFor();
  await page.locator("#gauges").getByText("Charge").waitFor();

  const line = page.locator("#line");
  for (const [typed, completed] of Object.entries({ stat: "status", bur: "burst", kic: "kic" })) {
    await line.fill(typed);
    await line.press("End");
    await line.press("Tab");
    assert.equal(await line.inputValue(), completed);
  }
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "own-game.png") });
  assert.deepEqual(errors, []);
});
