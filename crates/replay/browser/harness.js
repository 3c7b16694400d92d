// Opens what the program writes in headless Chromium. `cargo test` says where the two are.

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "turnwise-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
let pages = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * What the program prints.
 * @param {string[]} words
 * @param {string} input
 */
export function turnwise(words, input) {
  const env = { ...process.env, LANGUAGE: "en", LC_ALL: "C.UTF-8" };
  const ran = spawnSync(process.env.TURNWISE ?? "turnwise", words, {
    input,
    env,
    encoding: "utf8",
  });
  assert.ok(ran.status === 0 || ran.status === 1, ran.stderr);
  return ran.stdout;
}

/**
 * Opens the page that a command writes. The test fails if the page logs or requests anything.
 * @param {TestContext} test
 * @param {string[]} words
 * @param {string} input
 * @param {BrowserContextOptions} [options]
 */
export async function open(test, words, input, options = {}) {
  const file = join(folder, `${pages++}.html`);
  turnwise([...words, "--html", file], input);
  const address = pathToFileURL(file).href;
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/**
 * The number of the step that is shown.
 * @param {Page} page
 */
export async function step(page) {
  return parseInt(await page.innerText("#counter"));
}

/**
 * An attribute of every element that matches.
 * @param {Page} page
 * @param {string} selector
 * @param {string} name
 */
export function attributes(page, selector, name) {
  return page.$$eval(selector, (all, key) => all.map((one) => one.getAttribute(key)), name);
}
