// The view of one problem: the code on one side, and the problem and the results on the other.

/** @import { Recording } from "../replay/trace.js" */
/** @import { Report } from "../report/types.js" */
/** @import { Field } from "./keeper.js" */
/** @import { Problem } from "./problem.js" */
import { button, html, label, named } from "../dom.js";
import { replayView } from "../replay/view.js";
import { suspects } from "../report/report.js";
import { Editor } from "./editor.js";
import { Keeper } from "./keeper.js";
import { Notices } from "./notices.js";
import { OwnProblem } from "./own.js";
import { problemView, textField } from "./problem.js";
import { Results } from "./results.js";

/** @typedef {"check" | "run"} Kind */

/**
 * @param {string} id
 * @param {Record<string, string>} options The label of each value.
 */
function choiceOf(id, options) {
  const all = Object.entries(options).map(([value, it]) => html("option", { value }, label(it)));
  return html("select", { id, ...named(label(id)) }, ...all);
}

export class Desk {
  #input = html("textarea", { id: "own-input", rows: 3, spellcheck: "false" });
  #timeLimit = html("input", { id: "time-limit", inputmode: "decimal", size: 6 });
  #check = button({ id: "check", class: "primary", title: "Ctrl+Enter" }, label("check"), () =>
    this.#start("check"),
  );
  #run = button({ id: "run" }, label("run"), () => this.#start("run"));
  #undo = button({ id: "undo", hidden: "" }, label("undo"), () => this.#undoFix());
  #reveal = choiceOf("reveal", { fix: "reveal-fix", line: "reveal-line", input: "reveal-input" });
  #budget = choiceOf("budget", { 10: "budget-usual", 30: "budget-long", 120: "budget-longest" });
  #replay = html("div", {});
  /** @type {Recording | null} */
  #replayed = null;
  /**
   * The code just after a fix.
   * @type {string | null}
   */
  #fixed = null;
  /** The code that each kind of job was last started on. */
  #sent = { check: "", run: "" };

  /**
   * @param {Problem} problem
   * @param {object} page
   * @param {string | null} page.reveal
   * @param {(reveal: string) => void} page.onReveal
   * @param {(name: string) => void} page.onName
   */
  constructor(problem, { reveal, onReveal, onName }) {
    const { keptAs = null, own, kept } = problem;
    const listener = {
      changed: (/** @type {string} */ name) => this.#changed(name),
      failed: (/** @type {unknown} */ it) => this.results.check.fail(it),
    };
    this.problem = problem;
    this.onName = onName;
    this.editor = new Editor("solution", label("your-code"), kept.draft.solution, listener);
    this.own = own
      ? new OwnProblem(problem, kept.draft, listener, () => this.#dropOldErrors())
      : null;
    this.reference = problem.hasAnswers
      ? this.own?.reference
      : new Editor("reference", label("reference"), kept.draft.reference, listener);
    const field = (/** @type {HTMLInputElement | HTMLTextAreaElement} */ element, name = "") =>
      textField(element, kept.draft[name], () => this.#changed(name));
    const lacksLimit = !own && !problem.limits;
    /** @type {Record<string, Field>} */
    const fields = {
      solution: this.editor.field,
      input: field(this.#input, "input"),
      ...this.own?.fields,
    };
    if (this.reference) fields.reference = this.reference.field;
    if (lacksLimit) fields.timeLimit = field(this.#timeLimit, "timeLimit");
    /** @type {Keeper} */
    this.keeper = new Keeper({ problem: keptAs, own }, kept, fields, () => this.#showKept());
    this.notices = new Notices(this.keeper, () => this.editor.view.focus());
    this.results = { check: this.#results("check"), run: this.#results("run") };
    this.#reveal.value = reveal ?? "fix";
    this.#reveal.addEventListener("change", () => onReveal(this.#reveal.value));
    const about = problemView(
      problem,
      (input) => this.#try(input),
      lacksLimit ? this.#timeLimit : null,
    );
    const given = this.own?.elements ?? (this.reference ? [this.reference.element] : []);
    this.element = this.#layOut([...given, ...about]);
    this.#showKept();
  }

  /** Ends its work, and saves what has been typed. */
  close() {
    Object.values(this.results).forEach((it) => it.stop());
    this.own?.stop();
    return this.keeper.save();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, code, ctrlKey, metaKey, shiftKey, target } = event;
    if (!(ctrlKey || metaKey) || document.querySelector("dialog[open]")) return;
    if (key === "Enter") this.#start(target === this.#input ? "run" : "check");
    // With a Korean keyboard the key has another letter.
    const isUndo =
      !shiftKey && (/^[a-z]$/i.test(key) ? key.toLowerCase() === "z" : code === "KeyZ");
    const isTyping = target instanceof Element && target.closest(".cm-editor, input, textarea");
    if (!isUndo || isTyping || this.#undo.hidden) return;
    event.preventDefault();
    this.#undoFix();
  }

  /** @param {Node[]} about */
  #layOut(about) {
    const hint = html("p", { class: "hint" }, label("editor-keys"));
    this.editor.element.append(
      html("div", { class: "toolbar" }, this.#check, this.#reveal, this.#budget, this.#undo, hint),
    );
    const replay = button({ id: "replay-input" }, label("replay-input"), () => this.#replayInput());
    const title = html("h2", {}, html("label", { for: "own-input" }, label("own-input")));
    const buttons = [this.#run, ...(this.problem.hasReplay ? [replay] : [])];
    const input = html(
      "section",
      { class: "card" },
      html("div", { class: "toolbar" }, title, ...buttons),
      this.#input,
    );
    const { check, run } = this.results;
    const close = button({ id: "run-close" }, label("close"), () => run.clear());
    run.element.prepend(
      html("div", { class: "toolbar" }, html("h2", {}, label("run-result")), close),
    );
    const work = html("div", { id: "work" }, this.editor.element, input);
    const side = html("div", { id: "side" }, run.element, check.element, ...about);
    return html("div", {}, html("div", { id: "desk" }, work, side), this.#replay);
  }

  /** @param {Kind} kind */
  #results(kind) {
    const isCheck = kind === "check";
    return new Results({
      prefix: isCheck ? "" : "run-",
      stale: isCheck ? label("stale") : label("run-stale"),
      home: isCheck ? this.#check : this.#run,
      actions: { goTo: (line) => this.editor.goTo(line), apply: (it) => this.#apply(it) },
      onChange: () => this.#showResults(kind),
    });
  }

  /**
   * All that a verdict depends on.
   * @param {Kind} kind
   */
  #subject(kind) {
    const input = kind === "run" ? this.#input.value : "";
    return JSON.stringify({ ...this.keeper.draft, name: "", input });
  }

  /** @param {string} name */
  #changed(name) {
    this.keeper.typed(name);
    this.#undo.hidden = this.editor.code.text !== this.#fixed;
    if (name === "name") this.onName(String(this.keeper.draft.name));
    // An error may hold a shape to start from, which must stay while that is copied.
    if (name !== "shape") this.#dropOldErrors();
    this.#markStale();
  }

  #dropOldErrors() {
    this.results.check.dropOldError(this.#subject("check"));
    this.results.run.dropOldError(this.#subject("run"));
  }

  #markStale() {
    this.results.check.markStale(this.#subject("check"));
    this.results.run.markStale(this.#subject("run"));
  }

  #showKept() {
    this.notices.show();
    this.own?.showFixed(this.keeper.kept.fixed);
  }

  /** @param {Kind} kind */
  #showResults(kind) {
    /** @type {Report | null} */
    const report = this.results[kind].report;
    // A line that has moved since the code was sent is not marked.
    const isThere = this.editor.code.text === this.#sent[kind];
    if (!report || isThere) this.editor.mark(kind, report ? suspects(report) : []);
    this.#markStale();
    const recording = this.results.run.recording ?? this.results.check.recording;
    if (recording === this.#replayed) return;
    this.#replay.replaceChildren();
    this.#replayed = recording;
    if (recording) replayView(this.#replay, recording, false);
  }

  /**
   * A sample is not saved, as no one has typed it.
   * @param {string} input
   */
  #try(input) {
    this.#input.value = input;
    if (this.editor.code.text.trim() || !this.problem.hasReplay) this.#start("run");
    else this.#replayInput();
  }

  /** @param {string} source */
  #apply(source) {
    this.editor.replace(source);
    this.#fixed = this.editor.code.text;
    this.#undo.hidden = false;
    this.#undo.focus();
    this.#start("check");
  }

  #undoFix() {
    this.editor.undo();
    this.editor.view.focus();
  }

  async #replayInput() {
    await this.#start("run", "replay");
    if (this.results.run.recording) this.#replay.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Kind} kind
   * @param {string} path
   */
  async #start(kind, path = kind) {
    await Promise.all([this.editor.settled, this.reference?.settled]);
    // Its file may have been edited by hand since.
    if (this.own) await this.keeper.save();
    if (!this.element.isConnected) return;
    const options = { reveal: this.#reveal.value, budget: Number(this.#budget.value) };
    const { id: problem, own } = this.problem;
    const job = { problem, own, draft: this.keeper.draft, ...options };
    if (kind === "check") this.results.run.clear();
    this.#sent[kind] = this.editor.code.text;
    await this.results[kind].start(path, job, this.#subject(kind));
  }
}
