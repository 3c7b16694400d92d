// Calls a function-style solution, and prints its result. src/build/harness/mod.rs has the rules.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const { createRequire } = require("module");
const process = require("process");
const vm = require("vm");

const [owner, name] = (process.env.TURNWISE_CALL ?? "").split(" ");
const target = name === "-" ? owner : owner === "-" ? name : `(...all) => new ${owner}().${name}(...all)`;

/** What follows a source, so that running it gives the function or class, and the nodes that it knows. */
const ENDING = `\n;return { target: ${target}, ListNode, TreeNode };`;
/** @type {Record<string, string[]>} */
const LINKS = { TreeNode: ["left", "right"], ListNode: ["next"] };

/** The globals that LeetCode adds. They are new for each run, since solutions add methods to them. */
function nodeClasses() {
  /** @this {any} */
  function ListNode(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
  /** @this {any} */
  function TreeNode(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
  return { ListNode, TreeNode };
}

/** The place of the first node that is its own ancestor, or 0. One that is only shared is not.
 * @param {any[]} slots @param {number} links */
function cycleIn(slots, links) {
  const [places, seen] = [[...slots.keys()].filter((place) => slots[place] != null), new Set()];
  for (const place of places) {
    for (let above = seen.has(slots[place]) ? place : 0; above > 0; ) {
      above = places[Math.floor((above - 1) / links)];
      if (slots[above] === slots[place]) return place;
    }
    seen.add(slots[place]);
  }
  return 0;
}

/** One call of the function, or one object of the class with all its calls. */
class Call {
  /** @type {any[] | undefined} */
  firstNodes;
  hasNamedNode = false;
  changed = -1;
  areNodes = 0;
  surveys = 0;

  /** @param {Record<string, any>} loaded @param {string} request @param {(text: string) => any} parse */
  constructor(loaded, request, parse) {
    this.loaded = loaded;
    const read = (/** @type {string} */ line) => (line.includes("{") ? this.withNodes(parse(line)) : parse(line));
    const [header, ...all] = request.split("\n").map(read);
    [this.changed, this.areNodes, this.surveys] = header;
    this.arguments = all;
  }

  /** @param {any} value @returns {any} */
  withNodes(value) {
    if (Array.isArray(value)) return value.map((item) => this.withNodes(item));
    if (value === null || typeof value !== "object") return value;
    const [[kind, values]] = Object.entries(value);
    if (!Array.isArray(values)) {
      this.hasNamedNode = true;
      return this.firstNodes?.find((node) => node.val === values) ?? null;
    }
    const [links, nodes, Node] = [LINKS[kind], /** @type {any[]} */ ([]), this.loaded[kind]];
    values.forEach((val, place) => {
      if (val === null) return;
      const node = new Node(val);
      if (place > 0) nodes[Math.floor((place - 1) / links.length)][links[(place - 1) % links.length]] = node;
      nodes.push(node);
    });
    this.firstNodes ??= nodes;
    return nodes[0] ?? null;
  }

  /** A walk that ends has met no cycle, so that is looked for only when it grows long.
   * @param {any} first @param {string[]} links */
  levelOrder(first, links) {
    const slots = [first];
    let [likelyLength, cycle] = [4 * (this.firstNodes?.length ?? 0), 0];
    for (let place = 0; place < slots.length && !cycle; place++) {
      if (slots[place] == null) continue;
      for (const link of links) slots.push(slots[place][link]);
      if (slots.length > likelyLength) [cycle, likelyLength] = [cycleIn(slots, links.length), 4 * slots.length];
    }
    slots.length = cycle || slots.length;
    while (!cycle && slots.at(-1) == null) slots.pop();
    const values = slots.map((node) => (node == null ? "null" : this.spell(node.val)));
    return cycle ? [...values, "cycle"] : values;
  }

  /** JSON, but with every digit of a BigInt, and with NaN as itself.
   * @param {any} value @returns {string} */
  spell(value) {
    if (value === null) return this.areNodes && !this.hasNamedNode ? "[]" : "null";
    if (typeof value === "number" || typeof value === "bigint" || value === undefined) return String(value);
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      return `[${Array.from(/** @type {any} */ (value), (item) => this.spell(item)).join(",")}]`;
    }
    const isNode = typeof value === "object" && "val" in value;
    const links = isNode && Object.values(LINKS).find((links) => links[0] in value);
    if (!links) return JSON.stringify(value);
    return this.hasNamedNode ? this.spell(value.val) : `[${this.levelOrder(value, links).join(",")}]`;
  }

  ofClass() {
    const [names, calls] = this.arguments.splice(-2);
    const [made, results] = [new this.loaded.target(...this.arguments), ["null"]];
    for (const call of calls) {
      try {
        const result = made[names[call[0]]](...call.slice(2));
        results.push(call[1] ? this.spell(result) : "null");
      } catch (error) {
        if (!this.surveys || Object(error).message === "Maximum call stack size exceeded") throw error;
        results.push("thrown");
      }
    }
    return `[${results.join(",")}]`;
  }

  result() {
    if (name === "-") return this.ofClass();
    const { target } = this.loaded;
    const result = target(...this.arguments);
    return this.spell(this.changed < 0 ? result : this.arguments[this.changed]);
  }
}

/** @param {Record<string, any>} loaded what `ENDING` gives
 * @param {(text: string) => any} parse @param {(text: string) => void} write */
function callAll(loaded, parse, write) {
  for (const request of fs.readFileSync(0, "utf8").trimEnd().split("\n\n")) {
    write(`${new Call(loaded, request, parse).result()}\n`);
  }
}

function main() {
  const filename = process.argv[2];
  const source = fs.readFileSync(filename, "utf8").replace(/^#!.*/, "");
  const names = ["require", "module", "exports", "console"];
  const load = vm.compileFunction(source + ENDING, names, { filename });
  process.stdout.write = process.stderr.write.bind(process.stderr);
  Object.assign(globalThis, nodeClasses());
  const module = { exports: {} };
  const loaded = load(createRequire(filename), module, module.exports, new Console(process.stderr));
  callAll(loaded, JSON.parse, (text) => fs.writeFileSync(1, text));
}

module.exports = { ENDING, callAll, nodeClasses };
if (require.main === module) main();
