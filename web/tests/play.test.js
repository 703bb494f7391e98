// A browser player beside a telnet player. With SCREENSHOTS set to a folder, it leaves pictures there.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { launch, serve, telnet } from "./rig.js";

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 780 };
const NEWT = 70200;
const SIDE_ROOM = 70201;

test("a browser player fights, trades, votes, learns and comes back", { timeout: 240_000 }, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "mudlark-"));
  const flags = ["--set", "pulse_ms=20"];
  let server = await serve(folder, flags);
  const [browser, bob] = [await launch(), telnet(server.port)];
  t.after(async () => {
    bob.close();
    await Promise.all([browser.close(), server.stop()]);
    rmSync(folder, { recursive: true });
  });
  const page = await browser.newPage({ viewport: DESKTOP });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  page.setDefaultTimeout(20_000);

  const type = async (line) => {
    await page.keyboard.type(line);
    await page.keyboard.press("Enter");
  };
  const answer = (label, line) =>
    page
      .getByLabel(label, { exact: true })
      .and(page.locator(":focus"))
      .waitFor()
      .then(() => type(line));
  const seen = (text, nth = 0) => page.locator("#log div", { hasText: text }).nth(nth).waitFor();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const inspect = async (name) => {
    for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
      await page.setViewportSize(viewport);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${name}, ${size}: ${id} ${nodes[0].html}`),
        [],
      );
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        `${name} fits a ${size}`,
      );
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${size}.png`) });
    }
  };

  await page.goto(`http://127.0.0.1:${server.webPort}/`);
  await answer("Name:", "Alice");
  await answer("Create Alice? (y/n)", "y");
  await answer("Password:", "secret-word");
  await answer("Repeat password:", "secret-word");
  await seen("simplest start");
  await inspect("login");
  await press("mage");
  await seen("Welcome, Alice");
  assert.ok(!(await page.locator("#log").textContent()).includes("secret-word"));

  await bob.ask("Bob\ny\nsecret-word\nsecret-word\nwarrior", "<30hp");
  await bob.ask(`claim ${server.code}\nadvance alice 4`, "Alice is now level 4");
  await bob.ask("say <img src=x onerror=alert(1)>", "You say");
  await seen("<img src=x onerror=alert(1)>");
  assert.equal(await page.locator("#log img").count(), 0);

  await page.keyboard.type("sco");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await seen("Gold: 100");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.locator("#line").inputValue(), "score");
  await page.keyboard.press("ArrowDown");

  await type("remove all");
  await bob.ask("trade alice", "wait for an answer");
  await type("trade accept");
  const deal = page.getByRole("button", { name: "Deal!" });
  const chips = page.locator("#trade [draggable]");
  await chips.first().dragTo(page.getByRole("group", { name: "Your side" }));
  await page.getByText("take back").waitFor();
  await bob.ask("trade add 30 gold\ntrade offer", "That's my offer");
  await seen("That's my offer");
  assert.ok(await deal.isDisabled());
  await inspect("trade");
  await press("That's my offer");
  await deal.click();
  await seen('You say, "Deal!"');
  await bob.ask("trade deal", "The trade is done");
  await page.getByText("130 gold").waitFor();

  await type("wear all");
  await type("bind 1 fire bolt");
  await bob.ask("party Eels\ninvite alice", "Waiting for Alice");
  await press("yes");
  // A kill of his own, or the dice could leave him with no claim, and the share with no second vote.
  await seen("You join Eels");
  await bob.ask(`advance self 4\ngoto ${SIDE_ROOM}\nkill newt`, "is dead!");
  await bob.ask("goto alice\nfollow alice", "You now follow");
  for (const way of ["south", "down"]) await press(way);
  await seen("Bob arrives", 1);
  for (let kills = 0; kills < 3; kills++) {
    await bob.ask(`load mob ${NEWT}`, "You create");
    await type("1 newt");
    await seen("is dead!", kills);
    await type("get all corpse");
  }

  await press("Bestiary");
  await page.getByRole("button", { name: /^Learn .* acid spit/ }).click();
  await press("Learnt: bind to 2");
  await page.getByText("Learnt, on key 2").waitFor();
  await inspect("bestiary");
  await page.keyboard.press("Escape");
  await bob.ask(`load obj 70000\nget all\nload mob ${NEWT}`, "You create a");
  await seen("Bob creates", 4);
  await type("2 newt");
  await seen("You use acid spit");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "fight.png") });
  await seen("is dead!", 3);
  await type("get all corpse");

  await bob.ask("share", "Waiting for Alice");
  await press("yes");
  await page.getByRole("button", { name: "equal" }).waitFor();
  await inspect("vote");
  await press("equal");
  await page.getByRole("button", { name: /^Pick/ }).first().waitFor();
  await inspect("share");
  await page.getByRole("button", { name: /^Pick/ }).first().click();
  await seen("You pick");
  await type("no more");
  await bob.ask("no more\nsave", "Saved.");
  await page.locator("#share").waitFor({ state: "hidden" });
  assert.deepEqual(errors, []);

  await server.stop();
  await page.getByText("Reconnecting").waitFor();
  server = await serve(folder, [...flags, "--web-port", server.webPort]);
  await seen("Welcome back, Alice");
  await type("quit");
  await page.getByRole("button", { name: "Connect again" }).waitFor();
});
