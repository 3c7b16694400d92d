// The player: buttons, keys, links, time, and how the page fits its reader.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, step } from "./harness.js";

const BALLOONS = ["explain", "balloons"];
const NOTES = "5 3 2 1 -3 -1";

test("buttons, scrubber and list go to their steps", async (t) => {
  const page = await open(t, BALLOONS, NOTES);
  const seen = [await step(page)];
  for (const button of ["previous", "next", "next", "previous", "last", "next", "first"]) {
    await page.click(`#${button}`);
    seen.push(await step(page));
  }
  assert.deepEqual(seen, [0, 0, 1, 2, 1, 5, 5, 0]);
  await page.fill("#scrubber", "4");
  assert.equal(await step(page), 4);
  await page.click("text=Balloon 4 pops");
  assert.match(await page.innerText("figcaption"), /^The note in balloon 1 is 3/);
  assert.match(await page.innerText("[aria-current]"), /Balloon 4 pops/);
});

test("keys work whatever has the focus, and never scroll the page", async (t) => {
  const page = await open(t, BALLOONS, NOTES, { viewport: { width: 900, height: 400 } });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.evaluate(() => {
    addEventListener("keydown", (event) => event.defaultPrevented || console.error(event.key));
  });
  for (const focus of ["#last", "#scrubber", "#speed"]) {
    await page.focus(focus);
    const seen = [];
    for (const key of ["End", "ArrowLeft", "ArrowUp", "Home", "ArrowRight", "ArrowDown"]) {
      await page.keyboard.press(key);
      seen.push(await step(page));
    }
    assert.deepEqual(seen, [5, 4, 3, 0, 1, 2]);
    const scrolled = await page.evaluate(() => scrollY);
    for (const name of ["Pause (Space)", "Play (Space)"]) {
      await page.keyboard.press("Space");
      assert.equal(await page.getAttribute("#play", "aria-label"), name);
    }
    assert.deepEqual([await step(page), await page.evaluate(() => scrollY)], [3, scrolled]);
  }
});

test("playing goes on at the chosen speed, pauses, and stops at the end", async (t) => {
  const page = await open(t, BALLOONS, NOTES);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const after = async (/** @type {string} */ key, /** @type {number} */ milliseconds) => {
    await page.keyboard.press(key);
    await page.clock.runFor(milliseconds);
    return step(page);
  };
  assert.equal(await after("Space", 3500), 2);
  assert.equal(await after("Space", 9000), 2);
  for (const key of ["+", "+", "+", "-"]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#speed"), "4");
  assert.equal(await after("Space", 1000), 4);
  assert.equal(await after("Shift", 9000), 5);
  assert.equal(await page.getAttribute("#play", "aria-label"), "Play (Space)");
});

test("gears turn opposite ways, at once if motion is reduced", async (t) => {
  for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce"])) {
    const gears = "10101111 01111101 11001110 00000010 1 3 -1";
    const page = await open(t, ["explain", "gears"], gears, { reducedMotion });
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await page.keyboard.press("ArrowRight");
    await page.clock.runFor(900);
    const toGo = await page.$$eval(".rim", (rims) =>
      rims.map((rim) => -parseFloat(rim.getAttribute("transform")?.slice("rotate(".length) ?? "")),
    );
    const expected = reducedMotion === "reduce" ? [0, 0, 0, 0] : [0, 0, -1, 1];
    assert.deepEqual(
      toGo.map((angle) => Math.sign(angle) || 0),
      expected,
    );
    assert.ok(toGo[2] + toGo[3] === 0 && toGo[3] < 45);
  }
});

test("the address links to a step, in any test case", async (t) => {
  const boards = `2 9 9 9 ${"12 ".repeat(13)} 6 6 6 ${"12 ".repeat(13)}`;
  const page = await open(t, ["explain", "algospot-clocksync"], boards);
  await page.keyboard.press("End");
  await page.waitForURL(/#case=2&step=2$/);
  await page.reload();
  assert.equal(await page.innerText("#counter"), "2 / 2");
  await page.evaluate(() => (location.hash = "#case=1&step=1"));
  await page.waitForSelector("#counter:text('1 / 1')");
});

test("language and theme follow the reader, and can be switched", async (t) => {
  const page = await open(t, [...BALLOONS, "--lang=ko"], NOTES, { colorScheme: "dark" });
  const isDark = () =>
    page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128);
  await page.click("#next");
  assert.match(await page.innerText("figcaption"), /1번 풍선/);
  await page.click("#language");
  assert.match(await page.innerText("figcaption"), /^Balloon 1 pops/);
  assert.equal(await isDark(), true);
  await page.click("#theme");
  assert.equal(await isDark(), false);
});
