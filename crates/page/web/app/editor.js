// A code editor, with its choice of language and its button to open a file.

/** @import { DecorationSet } from "@codemirror/view" */
/** @import { Child, Words } from "../dom.js" */
/** @import { Line } from "../report/types.js" */
/** @import { Code } from "./api.js" */
/** @import { Field, Typed } from "./keeper.js" */
import { button, data, html, label, named, say } from "../dom.js";
import { ask } from "./api.js";
import * as cm from "./codemirror.js";

/** @type {Record<string, typeof cm.c>} */
const GRAMMARS = {
  C: cm.c,
  "C++": cm.cpp,
  Java: cm.java,
  Python: cm.python,
  PyPy: cm.python,
  JavaScript: cm.javascript,
  TypeScript: cm.typescript,
  Rust: cm.rust,
  Kotlin: cm.kotlin,
  Go: cm.go,
};

/** @typedef {{changed: (field: string) => void, failed: (error: unknown) => void}} Listener */

/** Marks that move with the text. */
function markLayer() {
  /** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
  const replace = cm.StateEffect.define();
  const state = cm.StateField.define({
    create: () => cm.Decoration.none,
    update: (old, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? old.map(changes),
    provide: (field) => cm.EditorView.decorations.from(field),
  });
  return { replace, state };
}

/** A run's marks come and go, and leave the check's. */
const MARKS = { check: markLayer(), run: markLayer() };

/** The evidence against a line, shown below it. */
class Reason extends cm.WidgetType {
  /** @param {Words} words */
  constructor(words) {
    super();
    this.words = words;
  }

  toDOM() {
    return html("div", { class: "reason" }, this.words);
  }
}

export class Editor {
  /** Settles once a paste or a file has chosen the language. */
  settled = Promise.resolve();
  #grammar = new cm.Compartment();

  /**
   * @param {string} id Also the name of its field.
   * @param {Words} title
   * @param {Typed} code
   * @param {Listener} listener
   */
  constructor(id, title, code, listener) {
    const { text, language } = /** @type {Code} */ (code);
    this.id = id;
    this.listener = listener;
    const options = /** @type {string[]} */ (data.content.languages).map((it) =>
      html("option", {}, it),
    );
    this.languages = html("select", { class: "language", ...named(label("language")) }, ...options);
    this.languages.value = language in GRAMMARS ? language : "Python";
    this.languages.addEventListener("change", () => this.#setLanguage(this.languages.value));
    this.view = new cm.EditorView({ doc: text, extensions: this.#extensions(title) });
    this.toolbar = html(
      "div",
      { class: "toolbar" },
      html("h2", {}, title),
      this.languages,
      ...this.#opener(),
    );
    this.element = html("section", { id, class: "card editor" }, this.toolbar, this.view.dom);
  }

  /** @returns {Code} */
  get code() {
    return { text: this.view.state.doc.toString(), language: this.languages.value };
  }

  /** @returns {Field} */
  get field() {
    const set = (/** @type {Code} */ { text, language }) => {
      this.replace(text);
      this.#setLanguage(language);
    };
    return { get: () => this.code, set };
  }

  /**
   * As one step that can be undone.
   * @param {string} text
   */
  replace(text) {
    const { view } = this;
    const old = view.state.doc.toString();
    // Only what differs is replaced, so that the editor stays where it is.
    const shorter = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      annotations: cm.isolateHistory.of("full"),
      effects: Object.values(MARKS).map((it) => it.replace.of(cm.Decoration.none)),
    });
  }

  undo() {
    cm.undo(this.view);
  }

  /**
   * @param {keyof typeof MARKS} layer
   * @param {Line[]} lines
   */
  mark(layer, lines) {
    const { doc } = this.view.state;
    const present = lines.filter(({ number }) => number <= doc.lines);
    const ranges = present.flatMap(({ number, text }) => [
      cm.Decoration.line({ class: "suspect" }).range(doc.line(number).from),
      cm.Decoration.widget({ widget: new Reason(text), block: true, side: 1 }).range(
        doc.line(number).to,
      ),
    ]);
    this.view.dispatch({ effects: MARKS[layer].replace.of(cm.Decoration.set(ranges, true)) });
    if (present.length === 0) return;
    const { top } = this.view.lineBlockAt(doc.line(present[0].number).from);
    this.view.scrollDOM.scrollTop = top - this.view.scrollDOM.clientHeight / 3;
  }

  /** @param {number} number */
  goTo(number) {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(number, doc.lines)).from;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }

  /** @param {Words} title */
  #extensions(title) {
    return [
      cm.lineNumbers(),
      cm.EditorView.lineWrapping,
      cm.history(),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.placeholder(() => html("span", {}, label("paste-here"))),
      this.#grammar.of(cm.StreamLanguage.define(GRAMMARS[this.languages.value])),
      Object.values(MARKS).map((it) => it.state),
      // The page takes Ctrl+Enter.
      cm.keymap.of([{ key: "Mod-Enter", run: () => true }, cm.indentWithTab]),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorView.contentAttributes.of(() => ({ "aria-label": say(title) })),
      cm.EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged) this.listener.changed(this.id);
        if (transactions.some((it) => it.isUserEvent("input.paste")))
          this.#read(this.code.text, "");
      }),
    ];
  }

  /** @returns {Child[]} */
  #opener() {
    const input = html("input", { type: "file", hidden: "" });
    input.addEventListener("change", async () => {
      const file = input.files?.[0];
      if (file) await this.#read(file, file.name);
      input.value = "";
    });
    return [button({ class: "open" }, label("open-file"), () => input.click()), input];
  }

  /**
   * The program decodes a file as it does on the command line, and tells the language.
   * @param {File | string} body
   * @param {string} name
   */
  #read(body, name) {
    const query = new URLSearchParams({ name, language: this.languages.value });
    const take = (/** @type {Code} */ { text, language }) => {
      if (name) this.replace(text);
      this.#setLanguage(language);
    };
    return (this.settled = ask(`code?${query}`, { method: "POST", body }).then(
      take,
      this.listener.failed,
    ));
  }

  /** @param {string} language */
  #setLanguage(language) {
    this.languages.value = language;
    this.view.dispatch({
      effects: this.#grammar.reconfigure(cm.StreamLanguage.define(GRAMMARS[language])),
    });
    this.listener.changed(this.id);
  }
}
