// What a problem is: its limits, its samples and its statement.

/** @import { Words } from "../dom.js" */
/** @import { Field, Kept, Typed } from "./keeper.js" */
import { button, html, label } from "../dom.js";
import { rules } from "../frame.js";

/**
 * @typedef {object} Problem
 * @property {string | null} id Null for the user's own.
 * @property {string} [keptAs] The id that a listed problem's draft is saved under.
 * @property {string} [own] The id of one of the user's own, which has no title, limits, shape or link.
 * @property {string} [command] It checks one of the user's own in a terminal.
 * @property {{id: string, name: Words}[]} [judges] Those that one of the user's own can name.
 * @property {Words} title
 * @property {Words[]} statement
 * @property {Words | null} limits Null if it states no time limit.
 * @property {string | null} shape
 * @property {string | null} link
 * @property {{input: string, output: string}[]} samples
 * @property {boolean} hasReplay
 * @property {boolean} hasAnswers
 * @property {Kept} kept
 */

/**
 * @param {Problem} problem
 * @param {(input: string) => void} tryInput
 * @param {HTMLElement | null} timeLimit The field for a limit that it does not state.
 */
export function problemView(problem, tryInput, timeLimit) {
  const { statement, limits, shape, link, samples, hasAnswers } = problem;
  const pairs = samples.map(({ input, output }) => {
    const box = (/** @type {string} */ id, /** @type {string} */ text) =>
      html("div", {}, html("h3", {}, label(id)), html("pre", { class: "scrolls" }, text.trimEnd()));
    return html(
      "div",
      { class: "pair" },
      box("sample-input", input),
      box("sample-output", output),
      button({ class: "sample" }, label("try-sample"), () => tryInput(input)),
    );
  });
  const card = html("section", { id: "about", class: "card" }, ...pairs);
  if (limits) card.prepend(html("p", { id: "limits" }, limits));
  if (timeLimit)
    card.prepend(
      html("div", { class: "fields" }, html("label", {}, label("time-limit-field"), timeLimit)),
    );
  if (!hasAnswers)
    card.prepend(html("p", { id: "no-answers", role: "status" }, label("no-answers")));
  if (link)
    card.append(
      html(
        "p",
        {},
        html("a", { href: link, target: "_blank", rel: "noreferrer" }, label("at-the-judge")),
      ),
    );
  const more = shape ? [html("h3", {}, label("shape")), html("pre", {}, shape)] : [];
  return statement.length || shape ? [card, rules(statement, ...more)] : [card];
}

/**
 * Puts a text into an element, and makes that a field of the draft.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} element
 * @param {Typed} text
 * @param {() => void} changed
 * @returns {Field}
 */
export function textField(element, text, changed) {
  element.value = String(text);
  element.addEventListener("input", changed);
  const set = (/** @type {string} */ value) => {
    element.value = value;
    changed();
  };
  return { get: () => element.value, set };
}
