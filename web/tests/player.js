// A player in Chromium, who uses a mouse or a thumb. With SCREENSHOTS set to a folder, `inspect` leaves pictures there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { PASSWORD } from "./rig.js";

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
};
/** Two presses in one place are a double click unless they are this far apart. */
const BETWEEN_PRESSES_MS = 480;
export const TIMEOUT = { timeout: 240_000 };

/** Runs a scenario once at each size. */
export function atBothSizes(name, scenario) {
  for (const size of Object.keys(DEVICES)) test(`${name}, on a ${size}`, TIMEOUT, (t) => scenario(t, size));
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath });
}

export class Player {
  errors = [];
  #last = { at: 0, x: 0, y: 0 };

  static async open(t, size, address) {
    const browser = await launch();
    t.after(async () => {
      const path = join(process.env.SCREENSHOTS ?? "", `end of ${t.name}.png`);
      if (process.env.SCREENSHOTS) await browser.contexts()[0].pages().at(-1).screenshot({ path });
      await browser.close();
    });
    const context = await browser.newContext({ ...DEVICES[size], ignoreHTTPSErrors: true });
    context.setDefaultTimeout(15_000);
    return Player.#inTab(t, context, size, address);
  }

  static async #inTab(t, context, size, address) {
    const player = Object.assign(new Player(), { t, size, address, page: await context.newPage() });
    player.page.on("console", (message) => {
      const isLostLink = message.text().startsWith("WebSocket connection");
      if (message.type() === "error" && !isLostLink) player.errors.push(message.text());
    });
    player.page.on("pageerror", (error) => player.errors.push(String(error)));
    await player.page.goto(address);
    return player;
  }

  anotherTab() {
    return Player.#inTab(this.t, this.page.context(), this.size, this.address);
  }

  async create(name, ...choices) {
    const form = this.page.locator("#create");
    await this.press("New character");
    await form.getByLabel("Name").fill(name);
    await form.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await form.getByLabel("Repeat password").fill(PASSWORD);
    for (const choice of choices) await form.locator(`input[value=${choice}]`).check();
    await this.press("Begin");
    await this.sees(`Welcome, ${name}`);
    await this.page.waitForFunction(() => Object.keys(localStorage).includes("mudlark.sign-in"));
  }

  async signIn(name, password = PASSWORD) {
    const form = this.page.locator("#sign-in");
    await this.press("I have one");
    await form.getByLabel("Name").fill(name);
    await form.getByLabel("Password", { exact: true }).fill(password);
    await this.press("Sign in");
  }

  /** A string must be the button's whole name. */
  button(name, within = "body") {
    const all = this.page.locator(within).getByRole("button", { name, exact: true });
    return within === "#log" ? all.last() : all.and(this.page.locator("button")).first();
  }

  async touch(locator) {
    await locator.click({ trial: true });
    const { x, y, width, height } = await locator.boundingBox();
    const point = { x: x + width / 2, y: y + height / 2 };
    if (Math.hypot(point.x - this.#last.x, point.y - this.#last.y) < 40) {
      await sleep(Math.max(0, this.#last.at + BETWEEN_PRESSES_MS - Date.now()));
    }
    await (this.size === "phone" ? locator.tap() : locator.click());
    this.#last = { at: Date.now(), ...point };
  }

  press(name, within) {
    return this.touch(this.button(name, within));
  }

  /** Presses a name in the list of what is here, and then a choice of its menu. */
  async choose(name, choice) {
    await this.touch(this.page.locator("#here .thing", { hasText: name }).first());
    await this.press(choice, "#popup");
  }

  async go(direction, room) {
    await this.press(direction, "#compass");
    await this.isIn(room);
  }

  isIn(room) {
    return this.page.locator("#place", { hasText: room }).waitFor({ state: "attached" });
  }

  /** Opens a window by its button, which may be under More. */
  async open(name) {
    const isMain = await this.button(new RegExp(`^${name}`), "#windows").isVisible();
    if (!isMain) await this.press(/^More/, "#windows");
    await this.press(new RegExp(`^${name}`), isMain ? "#windows" : "#window");
  }

  /** Enters a number on the keypad, and agrees to it. */
  async keyIn(number, verb) {
    for (const digit of String(number)) await this.press(digit, "#popup");
    await this.press(verb, "#popup");
  }

  lines(text) {
    return this.page.locator("#log .chunk > div", { hasText: text });
  }

  sees(text, times = 1) {
    return this.lines(text)
      .nth(times - 1)
      .waitFor({ state: "attached" });
  }

  shows(text, within = "#window") {
    return this.page.locator(within).getByText(text).first().waitFor();
  }

  async type(line) {
    await this.page.keyboard.type(line);
    await this.page.keyboard.press("Enter");
  }

  /** Holds the screen as it is now to all that every screen must be. */
  async inspect(name) {
    const { page, size } = this;
    await page.locator("[role=group][aria-disabled]").first().waitFor({ state: "detached" });
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${size}.png`) });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    faults.push(...(await page.evaluate(layoutFaults, size === "phone")), ...this.errors);
    this.t.after(() => assert.deepEqual(faults, [], `${name}, on a ${size}`));
    for (const fault of faults) this.t.diagnostic(`${name}: ${fault}`);
  }
}

/** It runs in the page. */
function layoutFaults(isPhone) {
  const faults = [];
  const log = document.getElementById("log");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  for (const table of log.querySelectorAll("table")) {
    if (table.getBoundingClientRect().right > log.getBoundingClientRect().right) faults.push("a table is too wide");
  }
  for (const control of isPhone ? document.querySelectorAll("button, select, input:not(.choice *), .choice") : []) {
    const { width, height } = control.getBoundingClientRect();
    if (control.checkVisibility() && Math.min(width, height) < 44) faults.push(`too small: ${control.outerHTML}`);
  }
  if (document.body.classList.contains("outside")) return faults;
  for (const selector of [".gauge.health:not(#party *)", "#compass [aria-label^=north]", "#who strong"]) {
    const element = document.querySelector(selector);
    const { x, y, width, height } = element.getBoundingClientRect();
    if (!element.contains(document.elementFromPoint(x + width / 2, y + height / 2))) faults.push(`hidden: ${selector}`);
  }
  return faults;
}
