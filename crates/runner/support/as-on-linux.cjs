// Judges run on Linux, and solutions count on it: they read "/dev/stdin", or choose between that
// and a local file by `process.platform`. This makes both work on every system.
"use strict";

const fs = require("node:fs");
const { readFileSync } = fs;

Object.defineProperty(process, "platform", { value: "linux" });
Object.assign(fs, {
  /** @param {Parameters<typeof readFileSync>} parameters */
  readFileSync: (...[path, options]) => readFileSync(path === "/dev/stdin" ? 0 : path, options),
});
