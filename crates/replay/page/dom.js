// Making elements, and a little geometry. Text only ever enters the page as text nodes.

/** @import { Trace, Words } from "./trace.js" */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Trace} */
export const trace = JSON.parse(byId("trace").textContent);

/** @param {Words} words */
export function say([english, korean]) {
  return document.documentElement.lang === "ko" ? korean : english;
}

/** @param {string} id */
export function label(id) {
  return say(trace.labels[id]);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function set(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  return set(document.createElement(tag), attributes, ...children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  return set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
}

/**
 * Text centred on a point.
 * @param {string | number} content
 * @param {number[]} point
 * @param {number} size
 * @param {string} [style]
 */
export function text(content, [x, y], size, style = "") {
  return svg("text", { x, y, "font-size": size, class: style }, String(content));
}

/**
 * The class names whose conditions hold.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/**
 * The point at an angle in degrees, clockwise from the top.
 * @param {number} radius
 * @param {number} angle
 */
export function polar(radius, angle) {
  const radians = (angle * Math.PI) / 180;
  return [radius * Math.sin(radians), -radius * Math.cos(radians)];
}

/**
 * A path along a circle, of up to one turn either way.
 * @param {number} radius
 * @param {number} from
 * @param {number} to
 */
export function arc(radius, from, to) {
  const end = from + clamp(to - from, -359.9, 359.9);
  const flags = `${Number(Math.abs(end - from) > 180)} ${Number(end > from)}`;
  return `M${polar(radius, from)} A${radius} ${radius} 0 ${flags} ${polar(radius, end)}`;
}

/**
 * @param {number} value
 * @param {number} least Wins if it is above `most`.
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * How far along a motion from `start` to `end` is at a time, speeding up and slowing down.
 * @param {number} time
 * @param {number} start
 * @param {number} end
 */
export function ease(time, start, end) {
  const part = clamp((time - start) / (end - start), 0, 1);
  return part * part * (3 - 2 * part);
}
