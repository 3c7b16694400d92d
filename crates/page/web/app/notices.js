// What the user must know about saving, and the choice between two versions. The notices stay on
// the screen however far the page is scrolled.

/** @import { Child, Words } from "../dom.js" */
/** @import { Keeper, Typed, Version } from "./keeper.js" */
import { button, html, label } from "../dom.js";
import { Refusal, errorView } from "./api.js";
import { textOf } from "./keeper.js";

/** @type {Record<string, string>} */
const FIELD_LABELS = {
  solution: "your-code",
  input: "own-input",
  name: "own-name",
  reference: "reference",
  shape: "shape",
  judge: "judge-field",
  timeLimit: "time-limit-field",
  tolerance: "tolerance",
  ignoreCase: "ignore-case",
  anyOrder: "any-order",
};

export class Notices {
  #unsaved = noticeCard("unsaved");
  #versions = noticeCard("versions");
  #fault = noticeCard("fault");
  #damage = noticeCard("damage");
  #choices = html("div", {});
  #dialog = html("dialog", { class: "card", "aria-label": label("versions") });
  /** What each part was last drawn from, as drawing it again would take away the focus. */
  #drawn = new Map();
  element = html("div", {}, this.#unsaved, this.#versions, this.#fault, this.#damage, this.#dialog);

  /**
   * @param {Keeper} keeper
   * @param {() => void} onChosen The last choice has been made.
   */
  constructor(keeper, onChosen) {
    this.keeper = keeper;
    this.onChosen = onChosen;
    const compare = button({ class: "compare primary" }, label("compare"), () =>
      this.#dialog.showModal(),
    );
    this.#versions.append(html("p", {}, label("versions")), compare);
    const later = button({ class: "later" }, label("choose-later"), () => this.#dialog.close());
    const head = html("div", { class: "toolbar" }, html("h2", {}, label("versions")), later);
    this.#dialog.append(head, this.#choices);
    this.show();
  }

  show() {
    const { failure, kept, rivals, fields } = this.keeper;
    const download = button({}, label("download"), () => this.#download());
    const unsaved = () => [
      html("div", {}, html("b", {}, label("unsaved")), errorView(failure)),
      download,
    ];
    this.#draw(this.#unsaved, failure && String(failure), unsaved);
    const { fault, damage } = kept;
    this.#draw(this.#fault, fault, () => [errorView(new Refusal(fault ?? []))]);
    if (damage) {
      const close = button({}, label("close"), () => (this.#damage.hidden = true));
      this.#draw(this.#damage, damage, () => [errorView(new Refusal(damage)), close]);
    }
    const pairs = rivals.map((it) => [it.digest, fields[it.field].get()]);
    this.#draw(this.#choices, pairs, () => rivals.map((it) => this.#choice(it)));
    this.#versions.hidden = rivals.length === 0;
    if (rivals.length || !this.#dialog.open) return;
    this.#dialog.close();
    this.onChosen();
  }

  /**
   * @param {HTMLElement} part
   * @param {unknown} subject With none, the part is hidden.
   * @param {() => Node[]} draw
   */
  #draw(part, subject, draw) {
    part.hidden = !subject;
    const key = JSON.stringify(subject);
    if (subject && this.#drawn.get(part) !== key) part.replaceChildren(...draw());
    this.#drawn.set(part, key);
  }

  /** @param {Version} rival */
  #choice(rival) {
    const shown = this.keeper.fields[rival.field].get();
    const choose = (/** @type {boolean} */ isTaken) =>
      button({ class: isTaken ? "take" : "keep" }, label("keep-this"), () =>
        this.keeper.choose(rival, isTaken),
      );
    const when = (/** @type {string} */ lang) =>
      new Date(rival.time).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
    /** @type {Child[]} */
    const origin = rival.writer
      ? [label("other-version"), " · ", /** @type {Words} */ ([when("en"), when("ko")])]
      : [label("file-version")];
    return html(
      "section",
      { class: "choice" },
      html("h3", {}, label(FIELD_LABELS[rival.field])),
      versionView([label("this-version")], shown, rival.value, choose(false)),
      versionView(origin, rival.value, shown, choose(true)),
    );
  }

  #download() {
    const filled = Object.entries(this.keeper.draft).filter(([, it]) => textOf(it).trim());
    const parts = filled.map(([name, value]) => `===== ${name}\n${textOf(value)}\n`);
    const href = URL.createObjectURL(new Blob(parts, { type: "text/plain;charset=utf-8" }));
    html("a", { href, download: "turnwise.txt" }).click();
  }
}

/** @param {string} name */
function noticeCard(name) {
  return html("div", { class: `card notice ${name}`, role: "alert", hidden: "" });
}

/**
 * One side of a choice. The lines that the other side lacks are marked.
 * @param {Child[]} title
 * @param {Typed} value
 * @param {Typed} other
 * @param {HTMLElement} choose
 */
function versionView(title, value, other, choose) {
  const shared = new Set(textOf(other).split("\n"));
  const lines = textOf(value)
    .split("\n")
    .map((line) => html("span", shared.has(line) ? {} : { class: "differs" }, `${line}\n`));
  const language = typeof value === "string" ? [] : [" · ", value.language];
  return html(
    "div",
    {},
    html("div", { class: "toolbar" }, html("p", {}, ...title, ...language), choose),
    html("pre", { class: "scrolls", tabindex: 0 }, ...lines),
  );
}
