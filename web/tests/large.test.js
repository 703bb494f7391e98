// A long log and a large map. `npm run bench` times them.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import { wellTravelled } from "./large.js";
import { TIMEOUT } from "./player.js";
import { project } from "./rig.js";

test("all the page's files come to under 300 KB", () => {
  const sizes = readdirSync(project("web/public")).map((name) => statSync(project(`web/public/${name}`)).size);
  assert.ok(sizes.length > 10);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 300_000);
});

test(
  "5,000 lines and 2,000 rooms come back after a reload, and the map can be moved and clicked",
  TIMEOUT,
  async (t) => {
    const ann = await wellTravelled(t, "desktop");
    const { page } = ann;
    await page.reload();
    await ann.isIn("Plot 1025");
    const lines = await page.locator("#log .chunk > div").count();
    assert.ok(lines >= 5000 && lines <= 5250, `${lines} lines`);

    await ann.open("Map");
    const chart = page.locator("#window .chart");
    const { x, y, width, height } = await chart.boundingBox();
    const middle = [x + width / 2, y + height / 2];
    // Rooms are 84 pixels apart, so this brings the one three to the east and one to the south to the middle.
    await page.mouse.move(...middle);
    await page.mouse.down();
    await page.mouse.move(middle[0] - 3 * 84, middle[1] - 84, { steps: 5 });
    await page.mouse.up();
    await page.mouse.click(...middle);
    await ann.isIn("Plot 1078");

    for (let presses = 0; presses < 8; presses++) await ann.button("Zoom out").click();
    await chart.getByRole("img", { name: "A map of 2000 rooms" }).waitFor();
    assert.ok((await chart.locator("*").count()) < 20);
  },
);
