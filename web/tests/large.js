// A player who has seen 2,000 rooms and has 5,000 lines of log, for a test and for the benchmark.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Player } from "./player.js";
import { owner, scratch, serve } from "./rig.js";

const COLUMNS = 50;
const ROWS = 40;

function field() {
  const parts = ['format = 1\n[area]\nname = "The Field"\nvnums = [1000, 2999]\nlevels = [1, 1]'];
  for (let index = 0; index < COLUMNS * ROWS; index++) {
    const vnum = 1000 + index;
    const column = index % COLUMNS;
    parts.push(`[[room]]\nvnum = ${vnum}\nname = "Plot ${index}"\ndescription = "Mud, as far as one can see."`);
    if (column > 0) parts.push(`exits.west = ${vnum - 1}`);
    if (column < COLUMNS - 1) parts.push(`exits.east = ${vnum + 1}`);
    if (index >= COLUMNS) parts.push(`exits.north = ${vnum - COLUMNS}`);
    if (index < COLUMNS * (ROWS - 1)) parts.push(`exits.south = ${vnum + COLUMNS}`);
  }
  return parts.join("\n");
}

export async function wellTravelled(t, size) {
  const folder = scratch(t);
  mkdirSync(join(folder, "areas"));
  writeFileSync(join(folder, "areas/field.toml"), field());
  const server = await serve(t, folder, ["--set", "start_room=1000"]);
  const bob = await owner(t, server);
  const ann = await Player.open(t, size, `http://127.0.0.1:${server.webPort}/`);
  await ann.create("Ann");
  await bob.ask("grant ann admin", "admin");
  // The last of them is near the middle.
  const vnums = [...Array.from({ length: COLUMNS * ROWS }, (_, index) => 1000 + index), 2025];
  await ann.page.evaluate(async (all) => {
    const { send } = await import("./session.js");
    for (const vnum of all) send(`goto ${vnum}`);
    send("say done");
  }, vnums);
  await ann.page.locator("#log .speech", { hasText: "done" }).waitFor({ timeout: 120_000 });
  return ann;
}
