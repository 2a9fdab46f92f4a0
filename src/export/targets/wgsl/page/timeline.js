import { CATCH_UP, CLOCK_PERIOD } from "../../three/runtime/steps.js";
import { find } from "./dom.js";

/** @import { Description } from "./description.js" */

/** How long a one-shot's end shows before it plays again, in seconds. */
const REPEAT_PAUSE = 1;

/** The effect's time, with the buttons and the scrub bar that move it. */
export class Timeline {
  /** @param {Description} description */
  constructor({ duration, playback }) {
    this.duration = duration ?? 0;
    this.playsOnce = playback === "once";
    this.time = 0;
    this.isPlaying = true;
    this.bar = /** @type {HTMLInputElement} */ (find("#scrub input"));
    this.repeat = /** @type {HTMLInputElement} */ (find("#repeat input"));
    this.bar.max = String(this.duration);
    find("#scrub").hidden = find("#restart").hidden = !duration;
    find("#repeat").hidden = !this.playsOnce;

    this.bar.oninput = () => {
      // A loop's very end is its start.
      this.time = Math.min(this.bar.valueAsNumber, this.duration * (this.playsOnce ? 1 : 0.9999));
      this.setPlaying(false);
    };
    find("#restart").onclick = () => this.restart();
    find("#play").onclick = () => {
      if (!this.isPlaying && this.hasEnded()) this.restart();
      else this.setPlaying(!this.isPlaying);
    };
  }

  hasEnded() {
    return this.playsOnce && this.time >= this.duration;
  }

  restart() {
    this.time = 0;
    this.setPlaying(true);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    find("#play").textContent = isPlaying ? "Pause" : "Play";
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (this.isPlaying) {
      // A hidden tab gets no frames, and buffers would race through the time that it has missed.
      this.time = (this.time + Math.min(seconds, CATCH_UP)) % CLOCK_PERIOD;
      if (this.hasEnded() && !this.repeat.checked) {
        this.time = this.duration;
        this.setPlaying(false);
      } else if (this.playsOnce && this.time > this.duration + REPEAT_PAUSE) this.time = 0;
    }
    if (!this.duration) return;
    const shown = this.playsOnce ? Math.min(this.time, this.duration) : this.time % this.duration;
    this.bar.value = String(shown);
    find("#scrub span").textContent = `${shown.toFixed(2)} / ${this.duration.toFixed(2)} s`;
  }
}
