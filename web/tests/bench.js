// Times the page with 5,000 lines of log and 2,000 mapped rooms, on a phone's screen. It asserts nothing.

import { test } from "node:test";
import { wellTravelled } from "./large.js";

/** It runs in the page, and gives the median time from an act to the end of the frame that shows it. */
async function timeFrames(what) {
  const { emit } = await import("./bus.js");
  const acts = {
    line: () => emit("shown", { kind: "line", spans: [["plain", "A gull goes over, and takes no notice of you."]] }),
    pan: (index) => {
      const key = index % 2 ? "ArrowLeft" : "ArrowRight";
      document.querySelector("#window .chart").dispatchEvent(new KeyboardEvent("keydown", { key }));
    },
  };
  const times = [];
  for (let index = 0; index < 51; index++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    acts[what](index);
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  }
  times.sort((one, other) => one - other);
  return `median ${times[25].toFixed(0)} ms, worst ${times[50].toFixed(0)} ms`;
}

test("the page's speed", { timeout: 600_000 }, async (t) => {
  const ann = await wellTravelled(t, "phone");
  const { page } = ann;
  await page.reload();
  await page.locator("#compass button").first().waitFor();
  console.log(`reload: ${await page.evaluate(() => performance.now().toFixed(0))} ms`);
  console.log(`a new line: ${await page.evaluate(timeFrames, "line")}`);
  await ann.open("Map");
  console.log(`moving the map, with names: ${await page.evaluate(timeFrames, "pan")}`);
  for (let presses = 0; presses < 8; presses++) await ann.button("Zoom out").tap();
  console.log(`moving the map, zoomed right out: ${await page.evaluate(timeFrames, "pan")}`);
});
