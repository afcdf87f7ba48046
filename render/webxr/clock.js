import { AnimationMixer, MathUtils } from "three";

/** The clip's time, which poses everything in it. */
export class Clock {
  time = 0;
  speed = 1;
  playing = true;
  /** Real seconds since the last frame. */
  elapsed = 0;
  #now;
  #mixer;
  #from;

  constructor(gltf) {
    this.length = gltf.animations[0].duration;
    this.events = gltf.scene.userData.events;
    this.#from = gltf.scene.userData.from;
    this.#mixer = new AnimationMixer(gltf.scene);
    this.#mixer.clipAction(gltf.animations[0]).play();
  }

  seek(time) {
    this.time = MathUtils.clamp(time, 0, this.length);
    this.#mixer.setTime(Math.min(this.time, this.length - 1e-4)); // At the very end it would loop.
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.time === this.length) this.seek(0);
  }

  advance(now) {
    this.elapsed = MathUtils.clamp(now - (this.#now ?? now), 0, 0.1);
    this.#now = now;
    this.seek(this.time + (this.playing ? this.elapsed * this.speed : 0));
    if (this.time === this.length) this.playing = false;
  }

  /** The time in the whole match, such as "1:05.2". */
  get text() {
    const tenths = Math.round((this.#from + this.time) * 10);
    return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
  }

  /** What has just happened, if anything. */
  get news() {
    return this.events.findLast(({ time }) => time <= this.time && this.time < time + 2)?.name ?? "";
  }
}
