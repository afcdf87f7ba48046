// Joins the viewer to the page, and runs its frames.
import { Files } from "./files.js";
import { Pad } from "./gamepad.js";
import { Input } from "./input.js";
import { Store } from "./store.js";
import load from "./viewer.js";

export async function run(stopped) {
  const canvas = document.querySelector("canvas");
  const pad = new Pad();
  const page = {
    pick: () => files.pick(),
    download: (path) => files.download(path),
    backUp: () => files.backUp(),
    copy: (text) => navigator.clipboard.writeText(text),
    gamepad: (...field) => pad.read(input.touched, ...field),
  };
  const viewer = await load({ page, preRun: ({ ENV }) => (ENV.HOME = Store.home), onAbort: stopped });
  const full = document.querySelector("#full");
  full.querySelector("button").onclick = page.backUp;
  const store = await Store.open(viewer.FS, (kept) => (full.hidden = kept));
  viewer.FS.chdir(Store.home);
  const tab = new viewer.Tab();
  const files = new Files(viewer.FS, tab);
  const input = new Input(viewer, canvas);
  // Without this, a browser that is short of space may delete the store.
  addEventListener("pointerup", () => navigator.storage.persist(), { once: true });
  addEventListener("beforeunload", (event) => full.hidden || event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => store.save().then(() => stopped("the device took its graphics away")));
  addEventListener("error", (event) => stopped(event.message));

  let last = performance.now();
  const frame = (now) => {
    const { clientWidth: width, clientHeight: height } = canvas;
    const pixels = [width, height].map((side) => Math.floor(side * devicePixelRatio));
    const resized = canvas.width !== pixels[0] || canvas.height !== pixels[1];
    if (resized) [canvas.width, canvas.height] = pixels;
    if (resized || tab.wantsFrame((now - last) / 1000)) {
      tab.build(width, height, devicePixelRatio, (now - last) / 1000, input.touched);
      tab.draw();
      input.afterFrame();
      pad.afterFrame();
      last = now;
    }
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  globalThis.understudy = { viewer, tab };
}
