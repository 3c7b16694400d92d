// Time: which moment is shown, how far its motion has got, and whether the next one follows.

import { clamp } from "./dom.js";

/** Milliseconds at normal speed: a step's motion, and then time to read its sentence. */
const [MOTION, READING] = [1500, 1500];

export class Player {
  position = 0;
  isPlaying = false;
  speed = 1;
  #request = 0;
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  /**
   * @param {number} length How many moments there are.
   * @param {(position: number) => (time: number) => void} show Draws one, and gives its pose.
   * @param {(isPlaying: boolean) => void} onPlaying
   */
  constructor(length, show, onPlaying) {
    this.last = length - 1;
    this.show = show;
    this.onPlaying = onPlaying;
  }

  /**
   * Stops, and shows where a moment ends.
   * @param {number} position
   */
  jumpTo(position) {
    this.#setPlaying(false);
    this.#start(position, MOTION);
  }

  /**
   * Stops, and shows a moment's motion.
   * @param {number} position
   */
  stepTo(position) {
    this.#setPlaying(false);
    this.#start(position, position > this.last ? MOTION : 0);
  }

  toggle() {
    this.#setPlaying(!this.isPlaying);
    if (this.isPlaying) this.#start(this.position < this.last ? this.position + 1 : 0, 0);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.onPlaying(isPlaying);
  }

  /**
   * @param {number} position
   * @param {number} elapsed
   */
  #start(position, elapsed) {
    cancelAnimationFrame(this.#request);
    this.position = clamp(position, 0, this.last);
    const pose = this.show(this.position);
    let then = performance.now();
    const tick = () => {
      const now = performance.now();
      elapsed += (now - then) * this.speed;
      then = now;
      pose(this.#reducedMotion.matches ? 1 : Math.min(1, elapsed / MOTION));
      if (elapsed >= MOTION && this.position === this.last) this.#setPlaying(false);
      if (this.isPlaying && elapsed >= MOTION + READING) this.#start(this.position + 1, 0);
      else if (this.isPlaying || elapsed < MOTION) this.#request = requestAnimationFrame(tick);
    };
    tick();
  }
}
