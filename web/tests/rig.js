// A server on loopback, a telnet player, and Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export async function serve(folder, flags) {
  const program = process.env.MUDLARK ?? project("target/debug/mudlark");
  const server = spawn(
    program,
    ["serve", "--port", "0", "--seed", "1", "--set", "passwords.memory_kib=64", "--set", "log=error", ...flags],
    { cwd: folder, stdio: ["ignore", "pipe", "inherit"] },
  );
  let said = "";
  for await (const line of createInterface(server.stdout)) {
    said += `${line}\n`;
    if (line.startsWith("web listening")) break;
  }
  const find = (pattern) => said.match(pattern)?.[1];
  return {
    code: find(/claim (\w+)/),
    port: Number(find(/telnet listening on .*:(\d+)/)),
    webPort: find(/web listening on .*:(\d+)/),
    stop: () => server.kill("SIGKILL") && once(server, "exit"),
  };
}

export function telnet(port) {
  const socket = connect(port, "127.0.0.1").on("error", () => {});
  let unread = "";
  socket.on("data", (bytes) => (unread += bytes.toString("latin1").replace(/\s+/g, " ")));
  return {
    close: () => socket.destroy(),
    async ask(line, answer) {
      socket.write(`${line}\r\n`);
      for (let tries = 0; tries < 600 && !unread.includes(answer); tries++) await sleep(25);
      if (!unread.includes(answer)) throw new Error(`no "${answer}" in: ${unread}`);
      unread = unread.slice(unread.indexOf(answer) + answer.length);
    },
  };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath });
}
