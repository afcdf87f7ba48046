import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace } from "three";

const WIDTH = 800;
const HEIGHT = 200;
const BAR = { left: 170, right: 670 };

/** The controls in a headset, at waist height: the timeline above, and the view below. */
export class Panel {
  #clock;
  #views;
  #pen;
  #drawn;

  constructor(clock, views) {
    this.#clock = clock;
    this.#views = views;
    const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    this.#pen = canvas.getContext("2d");
    const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
    this.mesh = new Mesh(new PlaneGeometry(0.8, 0.2), new MeshBasicMaterial({ map }));
    this.mesh.position.set(0, 1, -0.9);
    this.mesh.rotation.x = -0.6;
  }

  /** `uv` is from the bottom left. */
  press(uv) {
    const x = uv.x * WIDTH;
    if (uv.y < 0.5) this.#views.choose(this.#views.chosen + (uv.x < 0.5 ? -1 : 1));
    else if (x < BAR.left - 20) this.#clock.toggle();
    else this.#clock.seek(((x - BAR.left) / (BAR.right - BAR.left)) * this.#clock.length);
  }

  update() {
    const [clock, pen] = [this.#clock, this.#pen];
    const state = [clock.text, clock.playing, this.#views.chosen].join();
    if (state === this.#drawn) return;
    this.#drawn = state;
    const box = (colour, ...place) => Object.assign(pen, { fillStyle: colour }).fillRect(...place);
    const along = (time) => BAR.left + ((BAR.right - BAR.left) * time) / clock.length;
    box("#1d2128", 0, 0, WIDTH, HEIGHT);
    box("#2b6cb0", 15, 15, 130, 70);
    for (const left of [15, 655]) box("#323a46", left, 115, 130, 70);
    box("#4a5565", BAR.left, 45, BAR.right - BAR.left, 10);
    for (const { time } of clock.events) box("#e69f00", along(time), 32, 3, 36);
    box("#ffffff", along(clock.time) - 6, 24, 12, 52);
    Object.assign(pen, { font: "34px sans-serif", textAlign: "center", textBaseline: "middle" });
    pen.fillText(clock.playing ? "Pause" : "Play", 80, 52);
    pen.fillText(clock.text, 735, 52, 115);
    pen.fillText("‹", 80, 150);
    pen.fillText(this.#views.current.name, WIDTH / 2, 152, 480);
    pen.fillText("›", 720, 150);
    this.mesh.material.map.needsUpdate = true;
  }
}
