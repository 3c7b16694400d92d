// Judges run on Linux, and solutions count on it: they read "/dev/stdin", or choose between that
// and a local file by `process.platform`. This makes both work on every system.
"use strict";

const fs = require("node:fs");
const process = require("node:process");
const { readFileSync } = fs;
// Baekjoon runs programs in the root folder, so relative paths work there too.
const STDIN = new Set(["/dev/stdin", "dev/stdin", "./dev/stdin"]);

Object.defineProperty(process, "platform", { value: "linux" });
Object.assign(fs, {
  /** @param {Parameters<typeof readFileSync>} parameters */
  readFileSync: (...[path, options]) => readFileSync(STDIN.has(String(path)) ? 0 : path, options),
});
