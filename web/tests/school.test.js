// A newcomer goes through the whole school, and on to the first paid work, without typing a command.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Player, atBothSizes } from "./player.js";
import { owner, scratch, serve } from "./rig.js";

atBothSizes("the school is played by pointing", async (t, size) => {
  const server = await serve(t, scratch(t), ["--set", "pulse_ms=20"]);
  const bob = await owner(t, server);
  await bob.ask("invis\nsave", "Saved.");
  const ann = await Player.open(t, size, `http://127.0.0.1:${server.webPort}/`);
  await ann.shows("Nobody is playing", "#welcome");
  await ann.inspect("welcome");
  await ann.create("Ann", "mage");
  await ann.inspect("start");
  const compass = await ann.page.locator("#compass").boundingBox();
  let kills = 0;
  // The owner keeps her whole, unseen, so that the dice cannot lose her a fight.
  const win = async () => {
    kills += 1;
    while ((await ann.lines("is dead!").count()) < kills) {
      await bob.ask("restore ann", "Ann");
      await sleep(100, null, { signal: t.signal });
    }
  };
  const attack = async (name) => {
    await ann.press(`Attack: ${name}`);
    await win();
  };
  let lessons = 0;
  const takeLesson = async () => {
    await ann.press("quest accept", "#doing");
    await ann.sees("You take on", ++lessons);
  };

  await ann.go("up", "The Schoolroom");
  await ann.sees("Press Talk beside Miss Thrupp");
  await ann.touch(ann.page.locator("#here .thing"));
  await ann.shows("Accept: Eyes", "#popup");
  assert.equal(await ann.button(/Attack|Consider/, "#popup").count(), 0);
  await ann.inspect("teacher");
  await ann.press("Talk", "#popup");
  await takeLesson();
  await ann.go("north", "The Nature Table");
  await ann.press("Room");
  await ann.press("Look at the jar", "#popup");
  await ann.sees("SPECIMEN 9");
  await ann.go("east", "The Cloakroom");
  await ann.press(/^Get: .*cap/);
  await ann.open("Pack");
  await ann.shows(/armour/);
  await ann.inspect("pack");
  await ann.press(/^Wear: .*cap/);
  await ann.sees("Very smart");
  await ann.press("Close");
  await ann.go("south", "The Boot Hole");
  await ann.press(/^A blacking beetle trundles/, "#log");
  await ann.inspect("creature");
  await ann.press("Consider", "#popup");
  await ann.sees("Always ask first");
  await attack("a blacking beetle");
  await attack("a blacking beetle");
  await ann.go("west", "The Schoolroom");
  await ann.press("Talk: Miss Thrupp");
  await takeLesson();

  await ann.go("south", "The Larder");
  await attack("a larder mouse");
  await ann.press("Loot", "#doing");
  await ann.sees("That is the chalk");
  await ann.go("west", "The Sick Bay");
  await ann.press(/^rest$/i, "#doing");
  await ann.sees("Resting mends");
  await ann.press("Stand", "#doing");
  await ann.go("north", "The Drill Room");
  await ann.choose("spider", /^Zap with/);
  await win();
  await ann.go("east", "The Schoolroom");
  await ann.press("Talk: Miss Thrupp");
  await takeLesson();

  await ann.go("up", "The School Museum");
  await ann.open("Bestiary");
  await ann.press(/^Learn for .*gnaw/);
  await ann.press("Put on the bar: gnaw");
  await ann.shows("Learnt, on key 1");
  await ann.inspect("bestiary");
  await ann.press("Close");
  await ann.touch(ann.page.locator(".slot.empty").first());
  await ann.press("Put on the bar: fire bolt");
  await ann.shows("Take off key 2");
  await ann.inspect("abilities");
  await ann.press("Close");
  await ann.go("north", "The Bell Loft");
  await ann.touch(ann.page.locator("#here .thing").last());
  await ann.shows("Target: a fat woodworm", "#states");
  await ann.press(/gnaw/, "#bar");
  await ann.sees("You use gnaw");
  await win();
  await ann.go("east", "The Map Room");
  await ann.go("east", "The Dunce's Corner");
  await ann.press("What next?", "#doing");
  await ann.sees("Full marks");
  await ann.go("south", "The Dinner Table");
  await ann.press("who", "#doing");
  await ann.sees("1 player");
  await ann.go("west", "The Leavers' Beam");

  await ann.open("Map");
  await ann.shows("floor 2 of 2");
  await ann.inspect("map");
  await ann.press("Floor below");
  await ann.page.locator("#map-place").focus();
  await ann.page.locator("#map-place").selectOption({ label: "The Schoolroom (quest)" });
  await ann.press("Walk");
  await ann.isIn("The Schoolroom");
  await ann.press("Close");
  await ann.press("Talk: Miss Thrupp");
  await ann.shows("level 2", "#who");
  await ann.open("Quests");
  await ann.press("Walk there", "#window");
  await ann.press("Talk: Old Nan Tolley");
  await ann.open("Quests");
  await ann.press(/^Offered here \([1-9]/);
  await ann.inspect("quests");
  await ann.press(/^Accept/, "#window");
  await ann.sees("You take on", ++lessons);
  await ann.press("Close");
  await ann.page.locator("#tracker .task").first().waitFor();
  await ann.inspect("tracker");
  assert.deepEqual(await ann.page.locator("#compass").boundingBox(), compass);
});
