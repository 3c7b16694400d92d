// Turns a TypeScript source into JavaScript, in place and line for line. Types are not checked.
"use strict";

const fs = require("fs");
const process = require("process");
const vm = require("vm");
const { transform } = require(require.resolve("./turnwise_sucrase.cjs"));

const filename = process.argv[2];
try {
  const options = { transforms: ["typescript", "imports"], disableESTransforms: true };
  const { code } = transform(fs.readFileSync(filename, "utf8"), options);
  vm.compileFunction(code.replace(/^#!.*/, ""), [], { filename });
  fs.writeFileSync(filename, code);
} catch (/** @type {any} */ error) {
  const line = error.loc?.line ?? parseInt(error.stack.split(":")[1]);
  fs.writeSync(2, `${filename}:${line}: error: ${error.message.replace(/ \(\d+:\d+\)$/, "")}\n`);
  process.exit(1);
}
