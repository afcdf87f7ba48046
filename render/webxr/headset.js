import { BufferGeometry, Line, Mesh, MeshBasicMaterial, Raycaster, RingGeometry, Vector3 } from "three";

import { Panel } from "./panel.js";

/** Seconds of the clip in a second, with the stick full over. */
const SCRUB_SPEED = 5;

/** The trigger presses the panel, enters the player pointed at, or teleports to the ground. The stick seeks. */
export class Headset {
  marker = new Mesh(new RingGeometry(0.3, 0.4, 24).rotateX(-Math.PI / 2), new MeshBasicMaterial({ color: 0xf0e442 }));
  #xr;
  #clock;
  #views;
  #hands;

  constructor(renderer, clock, views) {
    this.#xr = renderer.xr;
    this.#clock = clock;
    this.#views = views;
    this.panel = new Panel(clock, views);
    this.#hands = [0, 1].map((index) => this.#xr.getController(index));
    for (const hand of this.#hands) {
      hand.add(new Line(new BufferGeometry().setFromPoints([new Vector3(), new Vector3(0, 0, -5)])));
      hand.addEventListener("select", () => this.#aim(hand).act?.());
    }
    views.rig.add(this.panel.mesh, ...this.#hands);
  }

  async available() {
    return (await navigator.xr?.isSessionSupported("immersive-vr")) ?? false;
  }

  get worn() {
    return this.#xr.isPresenting;
  }

  async enter() {
    await this.#xr.setSession(await navigator.xr.requestSession("immersive-vr", { requiredFeatures: ["local-floor"] }));
  }

  update() {
    this.panel.mesh.visible = this.worn;
    const spot = this.worn && this.#hands.map((hand) => hand.visible && this.#aim(hand).spot).find(Boolean);
    this.marker.visible = Boolean(spot);
    if (spot) this.marker.position.copy(spot).setY(0.03);
    if (!this.worn) return;
    for (const { gamepad } of this.#xr.getSession().inputSources) {
      const stick = gamepad?.axes[2] ?? 0;
      if (Math.abs(stick) > 0.2) this.#clock.seek(this.#clock.time + stick * SCRUB_SPEED * this.#clock.elapsed);
    }
    this.panel.update();
  }

  /** What a press would do, and the spot on the ground that it would take him to. */
  #aim(hand) {
    this.#views.rig.updateMatrixWorld();
    const caster = new Raycaster().setFromXRController(hand);
    const [button] = caster.intersectObject(this.panel.mesh);
    if (button) return { act: () => this.panel.press(button.uv) };
    const player = this.#views.playerOn(caster.ray);
    if (player >= 0) {
      return { act: () => this.#views.choose(player), spot: this.#views.list[player].camera.getWorldPosition(new Vector3()) };
    }
    const [ground] = caster.intersectObject(this.#views.ground);
    return ground ? { act: () => this.#views.teleport(ground.point), spot: ground.point } : {};
  }
}
