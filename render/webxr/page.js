import { Color, DirectionalLight, HemisphereLight, Scene, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { Clock } from "./clock.js";
import { Headset } from "./headset.js";
import { Toolbar } from "./toolbar.js";
import { Views } from "./views.js";

function daylight(clip, field) {
  const scene = new Scene();
  scene.background = new Color(0xa9cdee);
  const sun = new DirectionalLight(0xffffff, 2.2);
  const reach = field.max.distanceTo(field.min) / 2;
  field.getCenter(sun.target.position);
  sun.position.set(-36, 80, 48).add(sun.target.position);
  sun.castShadow = true;
  sun.shadow.mapSize.set(4096, 4096);
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
  clip.traverse((part) => {
    if (!part.isMesh) return;
    part.receiveShadow = part.name === "ground";
    part.castShadow = part.name !== "ground" && part.name !== "stands";
    part.material.map.anisotropy = 8;
    part.frustumCulled = false; // A skinned mesh's bounds stay where it was bound.
  });
  return scene.add(clip, sun, sun.target, new HemisphereLight(0xffffff, 0x8fa58a, 1.4));
}

const bytes = Uint8Array.from(atob(document.getElementById("clip").textContent), (byte) => byte.charCodeAt(0));
const gltf = await new GLTFLoader().parseAsync(bytes.buffer, "");
const renderer = new WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.xr.enabled = true;
renderer.setPixelRatio(devicePixelRatio);
document.body.prepend(renderer.domElement);

const clock = new Clock(gltf);
const views = new Views(gltf, renderer);
const headset = new Headset(renderer, clock, views);
const toolbar = new Toolbar(clock, views, headset);
const scene = daylight(gltf.scene, views.field).add(views.rig, headset.marker);

renderer.setAnimationLoop((now) => {
  clock.advance(now / 1000);
  views.update();
  headset.update();
  toolbar.update();
  renderer.render(scene, views.camera);
});

// For those who script the page.
globalThis.replay = { clock, views, headset };
