// The fields that describe a problem of the user's own.

/** @import { Field, Kept } from "./keeper.js" */
/** @import { Listener } from "./editor.js" */
/** @import { Problem } from "./problem.js" */
import { html, label } from "../dom.js";
import { ask, errorView, sending } from "./api.js";
import { Editor } from "./editor.js";
import { textField } from "./problem.js";

/** Milliseconds from a keystroke to new examples. */
const PREVIEW_DELAY = 120;
const SHAPE_GUIDE = [
  ["n: 1..1000, k: 1..n", "guide-numbers"],
  ["a[n]: -10^9..10^9 distinct", "guide-array"],
  ["s: [a-z]{1..100}", "guide-word"],
  ["grid[h][w]: [.#]", "guide-grid"],
  ["repeat q { l: 1..n, r: l..n }", "guide-repeat"],
  ["repeat n-1 { u, v: 1..n } as tree", "guide-tree"],
  ["where sum(a) >= k", "guide-where"],
  ["root[n]: 0..9 as binary tree", "guide-nodes"],
  ["repeat q { one of { push x: 1..9; pop } }", "guide-calls"],
];

export class OwnProblem {
  #name = html("input", { id: "own-name", autocomplete: "off" });
  #shape = html("textarea", {
    id: "shape",
    rows: 3,
    spellcheck: "false",
    placeholder: "n: 1..1000; a[n]: 1..10^9",
  });
  #examples = html("div", { id: "examples", "aria-live": "polite" });
  #judge = html("select", { id: "judge" }, html("option", { value: "" }, label("no-judge")));
  #timeLimit = html("input", { id: "time-limit", inputmode: "decimal", size: 6 });
  #tolerance = html("input", { id: "tolerance", inputmode: "decimal", size: 6 });
  #ignoreCase = html("input", { id: "ignore-case", type: "checkbox" });
  #anyOrder = html(
    "select",
    { id: "any-order" },
    html("option", { value: "" }, label("order-counts")),
    html("option", { value: "outer" }, label("order-outer")),
    html("option", { value: "all" }, label("order-all")),
  );
  #inFile = html("p", { id: "reference-in-file", class: "card" }, label("reference-in-file"));
  #timer = 0;
  #previewing = new AbortController();

  /**
   * @param {Problem} problem
   * @param {Kept["draft"]} draft
   * @param {Listener} listener
   * @param {() => void} onValidShape
   */
  constructor({ command = "", judges = [] }, draft, listener, onValidShape) {
    this.onValidShape = onValidShape;
    const changed = (/** @type {string} */ name) => {
      listener.changed(name);
      if (name === "shape" || name === "reference") this.#previewSoon();
    };
    this.reference = new Editor("reference", label("reference"), draft.reference, {
      ...listener,
      changed,
    });
    this.#judge.append(...judges.map(({ id, name }) => html("option", { value: id }, name)));
    const texts = {
      name: this.#name,
      shape: this.#shape,
      judge: this.#judge,
      timeLimit: this.#timeLimit,
      tolerance: this.#tolerance,
      anyOrder: this.#anyOrder,
    };
    /** @type {Record<string, Field>} */
    this.fields = {};
    for (const [name, element] of Object.entries(texts))
      this.fields[name] = textField(element, draft[name], () => changed(name));
    this.#ignoreCase.checked = draft.ignoreCase !== "";
    this.#ignoreCase.addEventListener("change", () => changed("ignoreCase"));
    this.fields.ignoreCase = {
      get: () => (this.#ignoreCase.checked ? "true" : ""),
      set: (value) => {
        this.#ignoreCase.checked = value !== "";
        changed("ignoreCase");
      },
    };
    this.card = this.#shapeCard();
    const file = html(
      "section",
      { id: "problem-file", class: "card" },
      html("div", { class: "fields" }, html("label", {}, label("own-name"), this.#name)),
      html("p", { class: "hint" }, label("own-is-a-file")),
      html("pre", { class: "command" }, command),
    );
    this.elements = [this.card, this.reference.element, this.#inFile, file];
    this.#preview();
  }

  /** @param {Kept["fixed"]} fixed */
  showFixed(fixed) {
    const isWhole = fixed.includes("shape");
    this.card.hidden = this.#name.disabled = isWhole;
    this.reference.element.hidden = fixed.includes("reference");
    this.#inFile.hidden = isWhole || !this.reference.element.hidden;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#previewing.abort();
  }

  #shapeCard() {
    const guide = SHAPE_GUIDE.flatMap(([code, id]) => [
      html("code", {}, code),
      html("span", {}, label(id)),
    ]);
    return html(
      "section",
      { id: "inputs", class: "card" },
      html("h2", {}, html("label", { for: "shape" }, label("shape"))),
      html("p", { class: "hint" }, label("shape-is")),
      this.#shape,
      this.#examples,
      html(
        "details",
        {},
        html("summary", {}, label("guide")),
        html("div", { class: "guide" }, ...guide),
      ),
      html(
        "div",
        { class: "fields" },
        html("label", {}, label("judge-field"), this.#judge),
        html("label", {}, label("time-limit-field"), this.#timeLimit),
        html("label", {}, label("tolerance"), this.#tolerance),
        html("label", {}, label("any-order"), this.#anyOrder),
        html("label", {}, this.#ignoreCase, label("ignore-case")),
      ),
    );
  }

  /** The work for the last shape ends now, and what it gave is shown as outdated. */
  #previewSoon() {
    this.stop();
    this.#examples.ariaBusy = "true";
    this.#timer = window.setTimeout(() => this.#preview(), PREVIEW_DELAY);
  }

  async #preview() {
    const { signal } = (this.#previewing = new AbortController());
    const draft = { shape: this.#shape.value, reference: this.reference.code };
    try {
      /** @type {string[]} */
      const inputs = await ask("examples", sending(draft, { signal }));
      const title = inputs.length ? [html("h3", {}, label("examples"))] : [];
      this.#examples.replaceChildren(
        ...title,
        ...inputs.map((it) => html("pre", { class: "scrolls" }, it)),
      );
      this.onValidShape();
    } catch (error) {
      if (signal.aborted) return;
      this.#examples.replaceChildren(errorView(error));
    }
    this.#examples.ariaBusy = null;
  }
}
