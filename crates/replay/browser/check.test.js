// The page of a failed solution, from `check --html`.

/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { attributes, folder, open, step } from "./harness.js";

const FIRST_DIGIT_ONLY = `
from collections import deque
input()
ring = deque(enumerate((int(w[:2] if w[0] == "-" else w) for w in input().split()), 1))
while ring:
    number, note = ring.popleft()
    print(number, end=" ")
    ring.rotate(1 - note if note > 0 else -note)
`;

/** Scores one test case; it forgets to clear its directions if they are made outside the turns. */
const PLAY_GEARS = `
import sys
words = iter(sys.stdin.read().split())
def play(gears, turns, kept=None):
    for _ in range(turns):
        way, gear = kept or [0] * 4, int(next(words)) - 1
        way[gear] = int(next(words))
        for left in range(gear, 3):
            if gears[left][2] == gears[left + 1][6]: break
            way[left + 1] = -way[left]
        for right in range(gear, 0, -1):
            if gears[right][6] == gears[right - 1][2]: break
            way[right - 1] = -way[right]
        gears = [teeth[-by:] + teeth[:-by] for teeth, by in zip(gears, way)]
    return sum(int(teeth[0]) << gear for gear, teeth in enumerate(gears))
`;

/**
 * @param {TestContext} t
 * @param {string} problem
 * @param {string} name
 * @param {string} code
 */
function check(t, problem, name, code) {
  writeFileSync(join(folder, name), code);
  return open(t, ["check", problem, join(folder, name), "--seed=1", "--cases=20000"], "");
}

test("it opens at the first wrong pop, with the two runs side by side", async (t) => {
  const page = await check(t, "balloons", "digit.py", FIRST_DIGIT_ONLY);
  const [expected, actual] = await Promise.all(
    ["#expected", "#actual"].map(async (id) => (await page.innerText(id)).split(" ")),
  );
  const index = expected.findIndex((item, at) => item !== actual[at]);
  assert.equal(await step(page), index + 1);
  assert.deepEqual(await page.locator("mark").allInnerTexts(), [expected[index], actual[index]]);
  assert.deepEqual(await attributes(page, ".target", "data-item"), [
    expected[index],
    actual[index],
  ]);
  assert.match(await page.innerText("#mistake"), /first digit/);
});

test("for gears it opens at the turn where the mistaken run departs", async (t) => {
  const main = "print(play([next(words) for _ in range(4)], int(next(words)), [0] * 4))";
  const page = await check(t, "gears", "kept.py", PLAY_GEARS + main);
  assert.equal(await step(page), 2);
  assert.notEqual(await page.locator(".mistaken-run .wrong").count(), 0);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator(".wrong").count(), 0);
});

test("of several test cases it shows the one that is answered wrongly", async (t) => {
  const main = `
score = 0
for case in range(int(next(words))):
    turns = int(next(words))
    score += play([[next(words) for _ in range(8)] for _ in range(4)], turns)
    print(f"#{case + 1}", score)`;
  const page = await check(t, "swea-4013", "total.py", PLAY_GEARS + main);
  assert.deepEqual(await page.locator("#steps h3").allInnerTexts(), ["Test case 2"]);
});

test("a file's name and its output stay text", async (t) => {
  const name = process.platform === "win32" ? "&amp;.py" : "<img src=x>&amp;.py";
  const page = await check(t, "balloons", name, 'print("</script><img>\\x1b[2J")');
  assert.ok((await page.innerText("#verdict")).includes(name));
  assert.equal(await page.innerText("#actual"), "</script><img>␛[2J");
  assert.equal(await page.locator("img").count(), 0);
});
