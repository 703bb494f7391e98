// What builders meet in a browser: the report on an area, and the editor of a text that is there already.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { Player, TIMEOUT, launch } from "./player.js";
import { program, project, scratch, serve } from "./rig.js";

test("the report needs no server, and shows a room's contents and findings on a click", TIMEOUT, async (t) => {
  const file = join(scratch(t), "yard.html");
  execFileSync(program, ["map", project("tests/fixtures/tinkers"), "--area", "yard", "--out", file]);
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  const panel = page.locator(".panel:visible");
  assert.equal(await panel.count(), 0);

  await page.getByRole("link", { name: "room 101" }).click();
  assert.match(await panel.innerText(), /a goat 101\s+a mallet 100[^]*warning\[mobile-hp\]: a goat has hp 4d20\+120/);
  await panel.getByRole("link", { name: "a mallet" }).click();
  assert.match(await panel.innerText(), /Damage 12.5 \(3d6, \+2 damroll\), of at most 6.5/);
  await panel.getByRole("link", { name: "Close" }).click();
  assert.equal(await panel.count(), 0);
  await page.locator(".chart .found").first().click();
  assert.match(await panel.innerText(), /Hit points 162/);

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  assert.deepEqual(fetched, [pathToFileURL(file).href]);
});

test("the page's editor opens on the text that is there, and sends any line as text", TIMEOUT, async (t) => {
  const server = await serve(t, scratch(t));
  const ann = await Player.open(t, "desktop", `http://127.0.0.1:${server.webPort}/`);
  await ann.create("Ann", "warrior");
  await ann.type("description Tall and muddy.");
  await ann.sees("Others now see that");
  await ann.type("description edit");
  const box = ann.page.getByLabel("Your text");
  assert.equal(await box.inputValue(), "Tall and muddy.");
  await box.fill("Short.\n.q\n@\nAnd clean.");
  await ann.page.reload();
  await ann.press("Send it");
  await box.waitFor({ state: "detached" });
  await ann.type("description edit");
  assert.equal(await box.inputValue(), "Short.\n.q\n@\nAnd clean.");
});
