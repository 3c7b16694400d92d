// Running a solution inside a host, as if it were the main program.
//
// A case gets its own stand-ins for the parts of Node that solutions use, so it can change nothing
// that the next one sees. Input events and timers are tasks in a queue, and it ends with the last.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const process = require("process");
const util = require("util");
const vm = require("vm");
const { STDIN } = require("./as-on-linux.cjs");
const { Realm } = require("./turnwise_realm.cjs");
const { Stdin } = require("./turnwise_stdin.cjs");

const [REQUESTS, REPLIES] = [3, 4];
const filename = process.argv[2];
const requireReal = createRequire(filename);
const call = process.env.TURNWISE_CALL ? require("./turnwise_call.cjs") : undefined;
/** Runs the callbacks of `nextTick` and of promises, and reports unhandled rejections.
 * @type {() => void} */
const runTicks = Object(process)._tickCallback.bind(process);

const MODULE_NAMES = ["exports", "require", "module", "__filename", "__dirname"];
const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis);
/** Each takes a millisecond in Node, and no time here. */
const MOST_TIMERS = 20;
/** Unwinds the stack of a case that is over. */
const OVER = Object.freeze(new Error("the case is over"));

/** The members of each module that hold no state, and so serve every case as they are.
 * @type {Record<string, string[] | undefined>} */
const STATELESS = {
  assert: ["equal", "notEqual", "notStrictEqual", "ok", "strictEqual"],
  Buffer: ["alloc", "allocUnsafe", "byteLength", "concat", "from", "isBuffer"],
  events: ["once"],
  fs: ["existsSync"],
  os: ["EOL"],
  path: ["basename", "dirname", "join", "resolve", "sep"],
  process: ["cwd", "hrtime", "nextTick", "platform", "version"],
  readline: ["createInterface"],
  util: ["format"],
};

/** @type {Case} */
let current;
process.on("unhandledRejection", (error) => current.crash(error));

class Case {
  /** @type {(() => void)[]} */
  tasks = [];
  /** What the queued tasks wait for. */
  awaited = "";
  timers = 0;
  /** @type {number | undefined} */
  status = undefined;
  /** Whether it has done nothing that a process of its own might do otherwise. */
  isFaithful = true;
  /** What it crashed with. @type {unknown} */
  error = undefined;
  /** @type {Record<string, any>} */
  modules = {};

  /** @param {boolean} isRough whether to go on with Node's own where there is no stand-in */
  constructor(isRough) {
    this.isRough = isRough;
    this.stdin = new Stdin((task) => this.later("input", task), this.onUnsupported);
    this.process = this.newProcess();
  }

  onUnsupported = () => {
    if (this.status !== undefined) throw OVER;
    this.isFaithful = false;
    if (!this.isRough) this.exit(1);
  };

  /** @param {number} status @returns {never} */
  exit(status) {
    this.status ??= status;
    throw OVER;
  }

  /** @param {unknown} error */
  crash(error) {
    if (this.status !== undefined) return;
    this.status = 1;
    this.error = error;
  }

  /** @param {unknown} code */
  statusOf(code = this.process.exitCode ?? 0) {
    if (!Number.isInteger(code)) this.onUnsupported();
    return Number(code) & 0xff;
  }

  /** @param {string} awaited @param {() => void} task */
  later(awaited, task) {
    // In Node, the order of input, timers and immediates is a race.
    if (this.tasks.length && awaited !== this.awaited) this.onUnsupported();
    this.awaited = awaited;
    this.tasks.push(task);
  }

  /** Notices the use of whatever the real object has and its stand-in lacks.
   * @param {object} own @param {() => any} real @returns {any} */
  standIn(own, real) {
    return new Proxy(own, {
      get: (_, key, receiver) => {
        if (key in own || typeof key === "symbol" || !(key in real())) return Reflect.get(own, key, receiver);
        this.onUnsupported();
        return real()[key];
      },
    });
  }

  /** A stand-in with a module's stateless members, and these of its own.
   * @param {string} name @param {any} real */
  limited(name, real, own = {}) {
    const copy = typeof real === "function" ? real.bind(null) : own;
    for (const member of STATELESS[name] ?? []) copy[member] = real[member];
    return this.standIn(copy, () => real);
  }

  /** @param {number} fd @param {any} data @param {any[]} rest */
  write(fd, data, ...rest) {
    if (this.status !== undefined) throw OVER;
    if (fd !== 1 && fd !== 2) this.onUnsupported();
    // The error output of a rough run is its probes'.
    return fd === 2 && this.isRough ? data.length : fs.writeSync(fd, data, ...rest);
  }

  /** @param {number} fd */
  newOutput(fd) {
    /** @param {any} data @param {unknown[]} rest */
    const write = (data, ...rest) => {
      if (rest.length || (typeof data !== "string" && !util.types.isUint8Array(data))) this.onUnsupported();
      this.write(call ? 2 : fd, data);
      return true;
    };
    return this.standIn({ fd, write }, () => process.stderr);
  }

  newProcess() {
    const own = {
      argv: [process.argv[0], filename],
      exit: (/** @type {unknown} */ code) => this.exit(this.statusOf(code)),
      exitCode: undefined,
      stdin: this.standIn(this.stdin, () => fs.ReadStream.prototype),
      stdout: this.newOutput(1),
      stderr: this.newOutput(2),
    };
    /** @type {object | undefined} */
    let env;
    // Copying it takes longer than a small case.
    Object.defineProperty(own, "env", { get: () => (env ??= { ...process.env }) });
    return this.limited("process", process, own);
  }

  newConsole() {
    /** @param {{write: (text: string) => void}} stream */
    const printer = (stream) => (/** @type {unknown[]} */ ...all) => void stream.write(`${util.format(...all)}\n`);
    const [log, error] = [printer(this.process.stdout), printer(this.process.stderr)];
    const own = { log, info: log, debug: log, error, warn: error };
    return this.standIn(own, () => new globalThis.console.Console(process.stderr));
  }

  newFs() {
    /** @param {(file: any, ...rest: any[]) => unknown} read */
    const reader = (read) => (/** @type {any} */ file, /** @type {any[]} */ ...rest) => {
      // Node's stream reads ahead.
      if ((file !== 0 && !STDIN.has(file)) || this.stdin.readableFlowing !== null) this.onUnsupported();
      return read(file, ...rest);
    };
    const [readFileSync, readSync] = [fs.readFileSync, Object(fs).readSync].map(reader);
    return this.limited("fs", fs, { readFileSync, readSync, writeSync: this.write.bind(this) });
  }

  /** @param {string} name */
  newModule(name) {
    if (name === "process") return this.process;
    if (name === "fs") return this.newFs();
    if (Object.keys(STATELESS).includes(name)) return this.limited(name, requireReal(name));
    this.onUnsupported();
    return requireReal(name);
  }

  /** @param {string} awaited @param {() => void} task */
  newTimer(awaited, task) {
    this.later(awaited, task);
    return this.standIn({}, () => globalThis.setTimeout(() => {}));
  }

  globals() {
    return {
      ...call?.nodeClasses(),
      Buffer: this.limited("Buffer", globalThis.Buffer),
      console: this.newConsole(),
      process: this.process,
      /** @param {Function} task @param {unknown[]} all */
      setImmediate: (task, ...all) => this.newTimer("immediate", () => task(...all)),
      /** @param {Function} task @param {number} delay @param {unknown[]} all */
      setTimeout: (task, delay, ...all) => {
        if (delay > 1 || ++this.timers > MOST_TIMERS) this.onUnsupported();
        return this.newTimer("timer", () => task(...all));
      },
    };
  }

  /** Runs it to its end, and returns its exit status.
   * @param {Solution} solution @param {unknown[]} values for the solution's further names */
  run({ realm, main }, values = []) {
    current = this;
    const module = { exports: new realm.global.Object() };
    /** @param {string} name */
    const load = (name) => (this.modules[name] ??= this.newModule(name));
    const require = (/** @type {string} */ name) => load(name.replace(/^node:/, ""));
    require.main = call ? undefined : module;
    Object.assign(realm.global, this.globals());
    // Arrays must be of the realm's own class.
    const { parse } = realm.global.JSON;
    this.step(() => {
      const { exports } = module;
      const result = main.call(exports, exports, require, module, filename, path.dirname(filename), ...values);
      call?.callAll(result, parse, (text) => this.write(1, text));
    });
    while (this.status === undefined && this.tasks.length) this.step(this.tasks.shift());
    this.step(() => (this.status ??= this.statusOf()));
    return Number(this.status);
  }

  /** Runs a task and all the ticks that it leads to, so that none is left for another case.
   * @param {() => unknown} [task] */
  step(task) {
    for (;;) {
      try {
        task?.();
        return runTicks();
      } catch (error) {
        this.crash(error);
        task = undefined;
      }
    }
  }
}

/** A source, compiled in a realm of its own. */
class Solution {
  realm = new Realm();

  /** @param {string} source @param {string[]} names what it may use beside a module's own */
  constructor(source, names = []) {
    const { context, global } = this.realm;
    for (const name of NODE_GLOBALS.filter((name) => !(name in global))) {
      Object.defineProperty(global, name, {
        configurable: true,
        get: () => (current.onUnsupported(), name === "global" ? global : Object(globalThis)[name]),
        set(value) {
          Object.defineProperty(global, name, { value, writable: true });
        },
      });
    }
    const body = source.replace(/^#!.*/, "") + (call?.ENDING ?? "");
    this.main = vm.compileFunction(body, [...MODULE_NAMES, ...names], { filename, parsingContext: context });
  }
}

/** Speaks the protocol of src/warm.rs. @param {() => string} reply */
function serve(reply) {
  const request = new Uint8Array(1);
  fs.writeSync(REPLIES, "ready\n");
  while (fs.readSync(REQUESTS, request)) fs.writeSync(REPLIES, `${reply()}\n`);
  process.exit();
}

module.exports = { Case, Solution, serve };
