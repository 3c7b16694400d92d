// The page of `turnwise ui`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { code, focused, marked, paste, saved } from "./editing.js";
import { PHONE, folder, serve, step, turnwise, visit, write } from "./harness.js";
import { FIRST_DIGIT_ONLY, LAST_RUN_LOST, RISING_RUN, SHAPE } from "./solutions.js";

test("a problem is found by its title, and a collection is explained until there is one", async (t) => {
  const page = await visit(t, (await serve(t)).address);
  assert.match(await page.innerText("#advice pre"), /^turnwise collections add /);
  await page.fill("#search", "2346");
  await page.press("#search", "Enter");
  assert.match(await page.innerText("#limits"), /2 s.*4 MB/);
  assert.match(await page.innerText("#about pre"), /^5\n/);

  write("judge/boj/7/metadata.yaml", 'title: "<img src=x> runs"');
  write("judge/boj/7/correct.py", RISING_RUN);
  write("judge/boj/7/sample_1.in", "2\n1 2\n");
  write("judge/boj/7/sample_1.out", "2\n");
  await page.click("#back");
  assert.equal(await page.inputValue("#search"), "2346");
  await page.fill("#search", "runs");
  await page.waitForSelector("#remark:has-text('No problem')");
  turnwise(["collections", "add", join(folder, "judge")], "");
  await page.press("#search", "Enter");
  await paste(page, "solution", "print('<img src=y>')");
  await page.click(".sample");
  assert.equal(await page.innerText("#run-actual pre"), "<img src=y>");
  assert.equal(await page.innerText("#title"), "<img src=x> runs");
  assert.equal(await page.locator("img[src]").count(), 0);

  write("judge/boj/1920/metadata.yaml", "title: no answers");
  write("judge/boj/1920/sample_1.in", "1\n");
  write("judge/boj/1920/validator.cpp", "int main() {}");
  turnwise(["collections", "update"], "");
  await page.evaluate(() => history.back());
  assert.equal(await page.inputValue("#search"), "runs");
  await page.fill("#search", "백준 1920번");
  await page.click("#problems a:has-text('boj/1920')");
  await paste(page, "solution", "print(42)");
  await page.fill("#own-input", "4");
  await page.click("#run");
  assert.equal(await page.innerText("#run-actual pre"), "42");

  await page.evaluate(() => (location.hash = "problem=nothing"));
  assert.match(await page.innerText(".error"), /no problem 'nothing'/);
  assert.match(await page.innerText("h1"), /cannot be opened/);
  assert.match(await page.title(), /cannot be opened/);
});

test("a problem with no right solution takes a pasted one, and keeps it", async (t) => {
  write("bare/boj/8/metadata.yaml", "title: squares");
  write("bare/boj/8/sample_1.in", "1\n");
  write("bare/boj/8/sample_1.out", "1\n");
  write("bare/boj/8/generator.py", "import sys\nprint(int(sys.argv[1]) % 3)");
  const { address } = await serve(t);
  turnwise(["collections", "add", join(folder, "bare")], "");
  const page = await visit(t, `${address}#problem=boj/8`);
  await page.waitForSelector("#no-answers");
  await paste(page, "solution", "print(1 // int(input()))");
  await page.click("#check");
  await page.waitForSelector("#results:has-text('ZeroDivisionError')");
  await paste(page, "solution", "print(input())");
  await paste(page, "reference", "print(int(input()) ** 2)");
  await page.reload();
  await page.click("#check");
  assert.equal(await page.innerText("#expected pre"), "4");
});

test("by keyboard: a shape, a check, the marked line, its fix, and undoing that", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#other`);
  await page.fill("#shape", "n: 1..50; a[m]: 1..9");
  assert.match(await page.innerText("#examples .error"), /column 13/);
  await paste(page, "reference", RISING_RUN);
  await paste(page, "solution", LAST_RUN_LOST);
  await page.keyboard.press("Control+Enter");
  assert.match(await page.innerText("#results .error"), /the shape, line 1, column 13/);
  await page.fill("#shape", SHAPE);
  await page.waitForSelector("#examples > pre");
  assert.equal(await page.locator(".error").count(), 0);
  await page.keyboard.press("Control+Enter");
  await page.press("#fix summary", "Enter");
  assert.match((await marked(page)).join(), /range\(1, n - 1\)/);
  assert.notEqual(await page.locator("#solution .tok-keyword").count(), 0);

  await page.fill("#own-input", "1\n1");
  await page.press("#own-input", "Control+Enter");
  await page.waitForSelector("#run-verdict [data-verdict=passed]");
  assert.match((await marked(page)).join(), /range\(1, n - 1\)/, "a run leaves the report");
  await page.press("#apply", "Enter");
  assert.equal(await code(page), RISING_RUN);
  await page.keyboard.press("Control+z");
  assert.equal(await code(page), LAST_RUN_LOST);
  await page.keyboard.press("Control+y");
  await page.fill("#own-input", "1\n2");
  assert.equal(await code(page), RISING_RUN);
  await page.press("#undo", "Enter");
  assert.equal(await code(page), LAST_RUN_LOST);
});

test("a check can be cancelled, and the next one runs", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#problem=boj-2346`, PHONE);
  await paste(page, "solution", "while True: pass");
  for (let round = 0; round < 3; round++) {
    await page.click("#check");
    await page.waitForSelector("#progress:has-text('compiling'), #progress:has-text('so far')");
    await page.click("#cancel");
    await page.waitForSelector("#cancelled");
    assert.equal(await focused(page), "check");
  }
  await paste(page, "solution", "print(7)");
  await page.selectOption("#reveal", "input");
  await page.click("#check");
  await page.waitForSelector("[data-verdict=wrong-answer]");
  assert.equal(await step(page), 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
});

test("an input of one's own is run, replayed, or refused with its place", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#problem=boj-1158`);
  await page.fill("#own-input", "3 2");
  await page.click("#replay-input");
  assert.equal(await page.innerText("#answer"), "<2, 1, 3>");
  await paste(page, "solution", "print('<2, 1, 3>')");
  await page.click("#run");
  await page.waitForSelector("[data-verdict=passed]");
  assert.match(await page.innerText(".banner"), /nothing of other inputs/);
  await page.fill("#own-input", "3 x");
  assert.ok(await page.isVisible("#run-stale"));
  assert.ok(await page.isHidden("[data-verdict=passed]"));
  await page.click("#run");
  assert.match(await page.innerText("#run-results .error"), /line 1, column 3/);
  assert.equal(await page.innerText("#run-results mark"), "x");
});

test("code in another language gets no verdict, and a new reference makes one stale", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#other`);
  await page.fill("#shape", "n: 1..3");
  await paste(page, "reference", "print(input())");
  await paste(page, "solution", "print(input())");
  await page.click("#check");
  await page.waitForSelector("[data-verdict=passed]");
  await page.fill("#shape", "n: 1..4");
  await page.waitForSelector("#stale");
  await page.press("#solution .cm-content", "Control+a");
  await page.keyboard.type("let n = 1; // typed, so its language is not guessed");
  await page.click("#check");
  assert.match(await page.innerText("#results .error"), /Python.*JavaScript/);
});

test("a compile error and a crash under Run each mark their line", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#problem=boj-1158`);
  await paste(page, "solution", "n = input()\nif n\n    print(n)");
  await page.click("#check");
  assert.match(await page.innerText(".reason"), /SyntaxError/);
  assert.deepEqual(await marked(page), ["if n"]);
  await paste(page, "solution", "n = input()\nprint([][0])\nprint(n)");
  await page.click(".sample");
  await page.waitForSelector("#run-where");
  assert.deepEqual(await marked(page), ["print([][0])"]);
  await page.click("#run-close");
  assert.deepEqual([await marked(page), await focused(page)], [[], "run"]);
});

test("'Input only' is remembered, and keeps the mistake to itself", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#problem=boj-2346`);
  const remembered = page.waitForResponse((it) => it.url().endsWith("/preferences"));
  await page.selectOption("#reveal", "input");
  await remembered;
  await page.reload();
  await paste(page, "solution", FIRST_DIGIT_ONLY);
  assert.equal(await page.inputValue("#reveal"), "input");
  await page.click("#check");
  await page.waitForSelector("#mistake");
  assert.doesNotMatch(await page.innerText("main"), /first digit|With the mistake/);
  await page.click("#mistake summary");
  assert.match(await page.innerText("#mistake"), /first digit/);
});

test("advice names the page's own fields, in both languages", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#other`);
  await page.fill("#shape", "n: 1..3");
  await paste(page, "reference", "print('Yes' * int(input()))");
  await paste(page, "solution", "print('YES' * int(input()))");
  await page.selectOption("#reveal", "input");
  const advises = async (/** @type {string} */ field) => {
    await page.click("#check");
    await page.waitForSelector("#stale", { state: "hidden" });
    for (let turn = 0; turn < 2; turn++) {
      const name = (await page.innerText(`label:has(${field})`)).trim();
      assert.ok((await page.innerText("#notes")).includes(`"${name}"`), name);
      assert.doesNotMatch(await page.innerText("#results"), /--\w/);
      await page.click("#language");
    }
  };
  await advises("#ignore-case");
  await page.check("#ignore-case");
  await advises("#time-limit");
  assert.ok(await page.isVisible("[data-verdict=passed]"));
});

test("an own problem is checked by the rules of the judge that is chosen, and keeps it", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#other`);
  await page.fill("#shape", "n: 1..3");
  await paste(page, "reference", "print(input())");
  await paste(page, "solution", "import math\nprint(math.lcm(int(input())))");
  await saved(page, "programmers", () => page.selectOption("#judge", { label: "Programmers" }));
  await page.reload();
  await page.click("#check");
  await page.waitForSelector("[data-verdict=passed]");
  assert.match(await page.innerText("#results"), /Programmers has Python 3\.8/);
  assert.equal(await page.inputValue("#judge"), "programmers");
});

test("a class to design is checked, and the order of its results can be forgiven", async (t) => {
  const bag = (/** @type {string} */ items) =>
    `class Bag:\n  def __init__(self): self.all = []\n  def add(self, x): self.all.append(x)\n  def items(self): return ${items}`;
  const page = await visit(t, `${(await serve(t)).address}#other`);
  await paste(page, "reference", bag("self.all"));
  await page.fill("#shape", "q: 1..3; repeat q { one of { add x: 1..2; items } }");
  await page.waitForSelector('#examples :text("[\\"Bag\\",")');
  await paste(page, "solution", bag("self.all[::-1]"));
  await page.selectOption("#reveal", "input");
  await page.click("#check");
  await page.waitForSelector("[data-verdict=wrong-answer]");
  assert.match(await page.innerText("#results"), /\["Bag","add","add","items"\]/);
  assert.match(await page.innerText("#notes"), /"Order of the answer"/);
  await saved(page, "outer", () => page.selectOption("#any-order", "outer"));
  await page.reload();
  await page.click("#check");
  await page.waitForSelector("[data-verdict=passed]");
});
