// A trade, and a party's vote and share, by pointing alone and with a reload in the middle of each.

import assert from "node:assert/strict";
import { Player, atBothSizes } from "./player.js";
import { owner, scratch, serve } from "./rig.js";

const WAND = 70302;
const FIRST_SUNDRY = 70030;
const NEWT = 70200;
const NEWTS_ROOM = 70201;

async function meet(t, size, flags) {
  const server = await serve(t, scratch(t), flags);
  const bob = await owner(t, server);
  const ann = await Player.open(t, size, `http://127.0.0.1:${server.webPort}/`);
  await ann.create("Ann", "mage");
  return { ann, bob };
}

atBothSizes("a trade shows a swapped wand for what it is", async (t, size) => {
  const { ann, bob } = await meet(t, size);
  await bob.ask(`load obj ${WAND}\nload obj ${WAND}\nget all\ngoto ${NEWTS_ROOM}\nzap pointer newt`, "newt");
  await bob.ask("purge\ngoto ann\nsave", "Saved.");

  if (size === "desktop") await ann.page.locator("#here .thing", { hasText: "Bob" }).click({ button: "right" });
  else await ann.touch(ann.page.locator("#here .thing", { hasText: "Bob" }));
  await ann.shows("Invite to a party", "#popup");
  await ann.inspect("player");
  await ann.press("Trade", "#popup");
  await bob.hear("Ann asks to trade");
  await bob.ask("trade decline\ntrade ann", "wait for an answer");
  await ann.page.locator("#questions [role=timer]").waitFor();
  await ann.inspect("invitation");
  await ann.press("Accept", "#questions");

  await ann.press("Add gold…");
  await ann.keyIn(40, "Add gold");
  if (size === "phone") await ann.press("Add a parish loaf");
  else await ann.button("Add a parish loaf").dragTo(ann.page.getByRole("group", { name: "Your side" }));
  await ann.shows("Food for");
  await bob.ask("trade add 2.pointer\ntrade offer", "That's my offer");
  await ann.shows("offer made");
  assert.ok(await ann.button("Deal!").isDisabled());
  await ann.inspect("trade-choosing");
  await ann.press("That's my offer");
  await ann.shows("Both offers are made");

  await bob.ask("trade remove pointer\ntrade add pointer\ntrade offer", "That's my offer");
  await ann.shows("partly used");
  await ann.page.reload();
  await ann.shows("partly used");
  const theirs = ann.page.getByRole("group", { name: "Bob's side" });
  assert.deepEqual(await theirs.locator("mark").allTextContents(), ["new", "taken back"]);
  await ann.shows("Both offers are made");
  await ann.inspect("trade");
  for (const part of [theirs, ann.page.getByRole("group", { name: "Your side" }), ann.button("Deal!")]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y >= 0 && y + height <= ann.page.viewportSize().height);
  }
  await ann.press("Deal!");
  await bob.hear('Ann says, "Deal!"');
  await bob.ask("trade deal", "The trade is done");
  await ann.shows(/^60 gold/, "#who");
  await ann.page.locator("#window").waitFor({ state: "hidden" });
});

atBothSizes("a party fights, votes and shares", async (t, size) => {
  const { ann, bob } = await meet(t, size, ["--set", "pulse_ms=40"]);
  await bob.ask("advance ann 4\nadvance self 4\nsave", "Saved.");
  await ann.choose("Bob", "Invite to a party");
  await bob.hear("Type 'yes");
  await bob.ask("yes", "You join Anns");
  await bob.ask(`goto ${NEWTS_ROOM}\npurge\nload mob ${NEWT}\nkill newt`, "is dead!");
  await bob.ask("get all corpse\ntransfer ann\nautoassist off\nsave", "Saved.");
  await ann.open("Abilities");
  await ann.press("Put on the bar: fire bolt");
  await ann.press("Close");
  await bob.ask(`load mob ${NEWT}`, "You create");
  await ann.press(/^Attack: .*newt/);
  // The owner keeps the fight going until the window has been looked at.
  let isLookedAt = false;
  const prolong = async () => {
    while (!isLookedAt) await bob.ask("restore newt\nrestore ann\nsave", "Saved.");
  };
  const look = async () => {
    await ann.open("Party");
    await ann.shows("Pooled");
    await ann.inspect("fight");
    assert.ok(await ann.page.locator("#states .foe").isVisible());
  };
  await Promise.all([prolong(), look().finally(() => (isLookedAt = true))]);
  await ann.sees("is dead!");
  await ann.press("Close");
  await ann.press(/^Loot: /);
  await ann.sees("You get");

  await bob.ask("share", "Waiting for Ann");
  await ann.page.locator("#questions [role=timer]").waitFor();
  await ann.inspect("vote");
  // The second half of this must not land on the vote that follows.
  await ann.button("Yes", "#questions").dblclick({ delay: 60 });
  await ann.button("Equal", "#questions").waitFor();
  assert.equal(await ann.lines("You vote").count(), 1);
  await ann.press("Equal", "#questions");
  await ann.shows("Time left");
  await ann.page.reload();
  await ann.shows("Time left");
  await ann.inspect("share");
  await ann.press(/^Pick: /);
  await ann.sees("You pick");
  if (await ann.button("No more").isEnabled()) await ann.press("No more");
  await bob.ask("no more\nsave", "Saved.");
  await ann.page.locator("#window").waitFor({ state: "hidden" });
});

atBothSizes("Deal waits until a long offer has been scrolled through", async (t, size) => {
  const { ann, bob } = await meet(t, size);
  const loads = Array.from({ length: 10 }, (_, index) => `load obj ${FIRST_SUNDRY + index}`);
  await bob.ask(`${loads.join("\n")}\nget all\ntrade ann`, "wait for an answer");
  await ann.press("Accept", "#questions");
  await bob.ask("trade add all\ntrade offer", "That's my offer");
  await ann.press("That's my offer");
  await ann.shows("Scroll both sides");
  assert.ok(await ann.button("Deal!").isDisabled());
  await ann.inspect("trade-long");
  await ann.page.locator("[data-side=theirs] li").last().scrollIntoViewIfNeeded();
  await ann.press("Deal!");
  await bob.hear('Ann says, "Deal!"');
});
