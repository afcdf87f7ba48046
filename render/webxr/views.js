import { Box3, Group, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** Where the viewer is: free, or with one of the clip's cameras. In a headset the rig carries him. */
export class Views {
  rig = new Group();
  camera = new PerspectiveCamera(50, 1, 0.1, 900);
  chosen = 1;
  #renderer;
  #orbit;
  #own = new PerspectiveCamera(50, 1, 0.5, 900);
  #bodies = [];
  #arriving = true;

  constructor(gltf, renderer) {
    this.#renderer = renderer;
    this.ground = gltf.scene.getObjectByName("ground");
    gltf.scene.updateMatrixWorld();
    this.field = new Box3().setFromObject(this.ground);
    gltf.scene.traverse((part) => part.isSkinnedMesh && this.#bodies.push(part));
    const cameras = [];
    gltf.scene.traverse((part) => part.isCamera && cameras.push(part));
    this.list = [
      { name: "Free", camera: this.#own },
      ...cameras.map((camera) => ({ ...camera.userData, name: camera.userData.label ?? camera.userData.name, camera })),
    ];
    this.#orbit = new OrbitControls(this.#own, renderer.domElement);
    this.#orbit.maxPolarAngle = 1.55;
    this.field.getCenter(this.#orbit.target);
    this.#own.position.set(this.#orbit.target.x, 25, this.field.max.z + 15);
    this.#orbit.update();
    this.rig.add(this.camera);
    for (const change of ["sessionstart", "sessionend"]) {
      renderer.xr.addEventListener(change, () => this.choose(this.chosen));
    }
  }

  get current() {
    return this.list[this.chosen];
  }

  choose(index) {
    this.chosen = (index + this.list.length) % this.list.length;
    this.#arriving = true;
  }

  /** Stands him on this point of the ground. */
  teleport(point) {
    const head = this.camera.getWorldPosition(new Vector3());
    this.rig.position.set(this.rig.position.x + point.x - head.x, 0, this.rig.position.z + point.z - head.z);
    this.chosen = 0;
  }

  /** The view of the player whom the ray passes through, if any. */
  playerOn(ray) {
    const chest = (view) => view.camera.getWorldPosition(new Vector3()).setY(1.1);
    const hit = (view) => view !== this.current && view.team && ray.distanceToPoint(chest(view)) < 0.6;
    return this.list.findIndex(hit);
  }

  update() {
    const { camera, player } = this.current;
    for (const body of this.#bodies) body.visible = body.userData.player !== player;
    this.#orbit.enabled = this.chosen === 0;
    if (this.#renderer.xr.isPresenting) this.#carry(camera);
    else this.#copy(camera);
    this.#arriving = false;
  }

  #copy(camera) {
    const canvas = this.#renderer.domElement;
    const resized = canvas.clientWidth !== innerWidth || canvas.clientHeight !== innerHeight;
    if (resized) this.#renderer.setSize(innerWidth, innerHeight);
    camera.getWorldPosition(this.rig.position);
    camera.getWorldQuaternion(this.rig.quaternion);
    this.camera.position.set(0, 0, 0);
    this.camera.quaternion.identity();
    Object.assign(this.camera, { fov: camera.fov, near: camera.near, zoom: 1, aspect: innerWidth / innerHeight });
    this.camera.updateProjectionMatrix();
  }

  /** Only a player's view moves him, and nothing turns or tilts him once he is there: that makes people sick. */
  #carry(camera) {
    this.camera.near = 0.1;
    if (!this.#arriving && !this.current.team) return;
    if (this.#arriving) {
      const ahead = camera.getWorldDirection(new Vector3());
      this.rig.rotation.set(0, Math.abs(ahead.y) > 0.99 ? 0 : Math.atan2(-ahead.x, -ahead.z), 0);
    }
    camera.getWorldPosition(this.rig.position);
    this.rig.position.y = this.current.team ? 0 : Math.min(this.rig.position.y, 40);
  }
}
