// A board of lights, or the part of a large one around the press.

/** @import { DialsScene, Frame, LightsDrawing, Picture } from "./trace.js" */
import { clamp, classes, ease, label, svg, text } from "./dom.js";

const CELL = 60;
/** Room for the numbers of the rows and columns. */
const MARGIN = 44;
const LONGEST_SIDE = 40;
const LONGEST_ROW = 16;

/**
 * @param {DialsScene} scene
 * @param {Frame<LightsDrawing>[]} frames Those up to the one to draw.
 * @returns {Picture}
 */
export function drawLights({ columns: width, goal, weights }, frames) {
  const position = [...(frames[0].drawing.board ?? [])];
  for (const { drawing } of frames) {
    for (const [cell, value] of drawing.changes) position[cell] = value;
  }
  const { pressed, changes } = frames[frames.length - 1].drawing;
  const flipped = new Map(changes);
  width ??= position.length;
  const height = position.length / width;
  const focus = pressed ?? Math.max(0, weights?.indexOf(1) ?? 0);
  const rows = around(Math.floor(focus / width), height, LONGEST_SIDE);
  const columns = around(focus % width, width, height > 1 ? LONGEST_SIDE : LONGEST_ROW);
  const cells = rows.flatMap((row, y) =>
    columns.map((column, x) => ({ cell: row * width + column, x, y })),
  );
  const board = svg("g", { class: "board", transform: `translate(${MARGIN} ${MARGIN})` });
  for (const { cell, x, y } of cells) {
    const states = {
      on: position[cell],
      flipping: flipped.has(cell),
      pressed: cell === pressed,
      marked: weights?.[cell],
    };
    board.append(light(x, y, states));
  }
  const number = (/** @type {number} */ index, /** @type {number[]} */ point) =>
    text(index + 1, point, Math.min(22, 80 / String(index + 1).length), "faint");
  board.append(...columns.map((column, x) => number(column, [(x + 0.5) * CELL, -20])));
  if (height > 1) board.append(...rows.map((row, y) => number(row, [-22, (y + 0.5) * CELL])));
  const shapes = [board];
  let bottom = MARGIN + rows.length * CELL;
  if (goal?.includes(1)) {
    const wanted = cells.map(({ cell, x, y }) => light(x, y, { on: goal[cell] }));
    const title = text(label("goal"), [(columns.length * CELL) / 2, -20], 22, "faint");
    shapes.push(svg("g", { transform: `translate(${MARGIN} ${bottom + CELL})` }, title, ...wanted));
    bottom += (rows.length + 1) * CELL;
  }
  return {
    width: columns.length * CELL + 2 * MARGIN,
    height: bottom + 6,
    shapes,
    pose: (time) => board.style.setProperty("--flipped", String(ease(time, 0.3, 0.8))),
    hint: cells.length < position.length ? "part-shown" : weights ? "hint-marked" : undefined,
  };
}

/**
 * Up to `most` indices below `length`, with `focus` near their middle.
 * @param {number} focus
 * @param {number} length
 * @param {number} most
 */
function around(focus, length, most) {
  const first = clamp(focus - most / 2, 0, length - most);
  return Array.from({ length: Math.min(most, length) }, (_, index) => first + index);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {Record<string, unknown>} states
 */
function light(x, y, states) {
  const square = { x: -26, y: -26, width: 52, height: 52, rx: 11 };
  const transform = `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL})`;
  const shape = svg(
    "g",
    { class: classes({ light: true, ...states }), transform },
    svg("rect", square),
  );
  if (states.on || states.flipping) {
    shape.append(svg("g", { class: "glow" }, svg("rect", square), svg("circle", { r: 11 })));
  }
  if (states.flipping || states.marked) shape.append(svg("rect", { ...square, class: "outline" }));
  if (states.pressed) shape.append(svg("circle", { r: 17, class: "outline" }));
  return shape;
}
