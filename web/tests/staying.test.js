// Signing in, staying in and signing out, over TLS and over a link that goes silent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Player, TIMEOUT, atBothSizes } from "./player.js";
import { PASSWORD, network, owner, scratch, serve, tlsFlags } from "./rig.js";

const stored = ({ page }) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

atBothSizes("over TLS, a silent link is noticed and nothing is missed", async (t, size) => {
  const folder = scratch(t);
  const server = await serve(t, folder, tlsFlags(folder));
  const bob = await owner(t, server);
  const link = await network(t, server.httpsPort);
  const ann = await Player.open(t, size, `https://127.0.0.1:${link.port}/`);
  await ann.create("Ann");

  link.goSilent();
  await ann.press("north", "#compass");
  await bob.ask("say Are you there?", "You say");
  await ann.shows("The link is lost", "#link");
  await ann.sees("before the game confirmed this: north");
  assert.equal(await ann.lines("› north").count(), 0);
  await ann.press("south", "#compass");
  await ann.sees("Not sent, since there is no link: south");
  await ann.inspect("offline");

  // The server must notice too, which leaves it with only the owner's connection.
  const metrics = async () => (await fetch(`http://127.0.0.1:${server.webPort}/metrics`)).text();
  while (!/connections 1$/m.test(await metrics())) await sleep(200, null, { signal: t.signal });
  link.comeBack();
  await ann.sees("Are you there?");
  await ann.go("north", "Hammer Street");
  await bob.hear("Ann leaves north");
  assert.equal(await ann.lines("Welcome").count(), 1);
});

test("a reload, a new tab and a restart each put the player back, until they sign out", TIMEOUT, async (t) => {
  const folder = scratch(t);
  const server = await serve(t, folder);
  const ann = await Player.open(t, "desktop", `http://127.0.0.1:${server.webPort}/`);
  await ann.create("Ann");
  await ann.go("north", "Hammer Street");
  await ann.type("recovery");
  await ann.page.getByLabel("Password:").fill(PASSWORD);
  await ann.press("Send");
  await ann.sees("Keep those somewhere safe");
  const code = (
    await ann
      .lines(/^ +(\w{4}-){3}\w{4}$/)
      .first()
      .textContent()
  ).trim();
  await ann.open("Pack");

  await ann.page.reload();
  await ann.shows("a parish loaf");
  await ann.sees("Welcome, Ann");
  await ann.page.getByRole("img", { name: "A map of 2 rooms" }).waitFor();
  for (const secret of [PASSWORD, code]) assert.ok(!(await stored(ann)).includes(secret));

  const tab = await ann.anotherTab();
  await tab.sees("› north");
  await ann.button("Play here").waitFor();
  await tab.type("save");
  await tab.sees("Saved.");
  await server.kill();
  await tab.shows("Reconnecting", "#link");
  await serve(t, folder, ["--web-port", server.webPort]);
  await tab.sees("Welcome back, Ann");
  await tab.page.getByRole("img", { name: "A map of 2 rooms" }).waitFor();

  await tab.press(/^More/, "#windows");
  await tab.press("Sign out");
  await tab.press("Sign out", "#popup");
  await tab.shows("You have signed out.", "#welcome");
  await ann.button("Sign in").waitFor();
  for (const { page } of [ann, tab]) assert.ok(!(await page.content()).includes("Hammer Street"));
  assert.ok(!(await stored(tab)).includes("mudlark."));

  await tab.signIn("Ann", code);
  await tab.page.getByLabel("New password").fill("another secret");
  await tab.press("Sign in");
  await tab.sees("Your password is changed");
  assert.deepEqual([...ann.errors, ...tab.errors], []);
});

test("the forms say what is wrong, and wait for a slow reader", TIMEOUT, async (t) => {
  const server = await serve(t, scratch(t), ["--set", "limits.login_seconds=6"]);
  await owner(t, server);
  const ann = await Player.open(t, "desktop", `http://127.0.0.1:${server.webPort}/`);
  await sleep(6500);
  await ann.signIn("Ann");
  await ann.shows("There is no character of that name", "#sign-in");
  await ann.signIn("Bob", "a wrong one");
  await ann.shows("Wrong password.", "#sign-in");
  await ann.inspect("sign-in");

  await ann.press("New character");
  const form = ann.page.locator("#create");
  const fields = form.locator("input:not([type=radio], [type=checkbox])");
  assert.deepEqual(await fields.evaluateAll((all) => all.map((field) => field.autocomplete)), [
    "username",
    "new-password",
    "new-password",
  ]);
  for (const [name, again, error] of [
    ["Ann", "something else", "do not match"],
    ["Bob", PASSWORD, "That name is taken"],
    ["R2D2", PASSWORD, "letters"],
  ]) {
    for (const [index, value] of [name, PASSWORD, again].entries()) await fields.nth(index).fill(value);
    await ann.press("Begin");
    await ann.shows(error, "#create");
  }
  await ann.create("Ann");
});

test("a page that has been taken over waits, and its signing out ends the token", TIMEOUT, async (t) => {
  const server = await serve(t, scratch(t));
  const address = `http://127.0.0.1:${server.webPort}/`;
  const phone = await Player.open(t, "phone", address);
  await phone.create("Ann");
  const desk = await Player.open(t, "desktop", address);
  await desk.signIn("Ann");
  await desk.sees("You take over");
  await phone.button("Play here").waitFor();
  await phone.inspect("elsewhere");
  await phone.press("Sign out");
  await phone.shows("You have signed out.", "#welcome");
  await desk.type("browsers forget");
  await desk.sees("No other browser stays signed in as you.");
});
