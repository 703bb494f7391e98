// A server on loopback, a link to it that can go silent, and a telnet player.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const PASSWORD = "secret-word";
const SETTINGS = ["passwords.memory_kib=64", "log=error", "limits.commands_per_second=0", "limits.per_address=0"];

export const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const program = process.env.MUDLARK ?? project("target/debug/mudlark");

/** An empty folder, which goes when the test ends. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "mudlark-"));
  t.after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

/** Makes a certificate in the folder, and returns the flags that serve with it. */
export function tlsFlags(folder) {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost";
  execFileSync("openssl", `${request} -keyout key.pem -out cert.pem`.split(" "), { cwd: folder, stdio: "ignore" });
  return ["tls.certificate=cert.pem", "tls.key=key.pem", "tls.port=0", "tls.web_port=0"].flatMap((each) => [
    "--set",
    each,
  ]);
}

export async function serve(t, folder, flags = []) {
  const settings = SETTINGS.flatMap((setting) => ["--set", setting]);
  const server = spawn(program, ["serve", "--port", "0", "--seed", "1", ...settings, ...flags], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
    signal: t.signal,
    killSignal: "SIGKILL",
  });
  server.on("error", () => {});
  const last = flags.includes("tls.port=0") ? "https listening" : "web listening";
  let said = "";
  for await (const line of createInterface(server.stdout)) {
    said += `${line}\n`;
    if (line.startsWith(last)) break;
  }
  const find = (pattern) => said.match(pattern)?.[1];
  return {
    code: find(/claim (\w+)/),
    port: Number(find(/telnet listening on .*:(\d+)/)),
    webPort: find(/web listening on .*:(\d+)/),
    httpsPort: find(/https listening on .*:(\d+)/),
    kill: () => server.kill("SIGKILL") && once(server, "exit"),
  };
}

/** Stands between the browser and the server, as a phone's network does. */
export async function network(t, port) {
  const sockets = new Set();
  const silent = new WeakSet();
  let isDown = false;
  const relay = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      if (isDown) silent.add(from);
      from.on("data", (bytes) => silent.has(from) || to.write(bytes));
      from.on("close", () => silent.has(from) || to.destroy());
      from.on("error", () => {});
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    port: relay.address().port,
    /** From now on nothing passes, not even a close. */
    goSilent() {
      isDown = true;
      for (const socket of sockets) silent.add(socket);
    },
    /** New connections work again. Those that went silent stay so. */
    comeBack: () => (isDown = false),
  };
}

/** The game's owner, on telnet, who sets scenes and plays the other part. */
export async function owner(t, server, name = "Bob") {
  const socket = connect(server.port, "127.0.0.1").on("error", () => {});
  t.after(() => socket.destroy());
  let unread = "";
  socket.on("data", (bytes) => (unread += bytes.toString("latin1").replace(/\s+/g, " ")));
  const player = {
    unread: () => unread,
    async hear(answer) {
      for (let tries = 0; tries < 1600 && !unread.includes(answer); tries++) await sleep(25);
      if (!unread.includes(answer)) throw new Error(`no "${answer}" in: ${unread}`);
      unread = unread.slice(unread.indexOf(answer) + answer.length);
    },
    async ask(line, answer) {
      socket.write(`${line}\r\n`);
      await player.hear(answer);
    },
  };
  await player.ask(`${name}\ny\n${PASSWORD}\n${PASSWORD}\nwarrior\nclaim ${server.code}\nsave`, "Saved.");
  return player;
}
