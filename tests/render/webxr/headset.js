// Wears an emulated headset: node headset.js PAGE.html [FOLDER for screenshots]
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [file, pictures] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});

try {
  const page = await browser.newPage({ viewport: { width: 800, height: 450 }, offline: true });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.addInitScript({ path: join(dirname(createRequire(import.meta.url).resolve("iwer")), "../build/iwer.min.js") });
  await page.addInitScript(() => {
    globalThis.device = new globalThis.IWER.XRDevice(globalThis.IWER.metaQuest3);
    globalThis.device.installRuntime({ forceInstall: true });
  });
  await page.goto(pathToFileURL(file).href);
  await page.waitForFunction(() => globalThis.replay);

  const frames = async () => {
    for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  const look = async (name) => {
    await frames();
    if (pictures) await page.screenshot({ path: join(pictures, `${name}.png`) });
    return page.evaluate(() => {
      const { clock, views, headset } = globalThis.replay;
      const place = (thing) => thing.matrixWorld.elements.slice(12, 15);
      const { time, length } = clock;
      return { time, length, worn: headset.worn, view: views.current.name, head: place(views.camera), eyes: place(views.current.camera) };
    });
  };
  const apart = ([x, , z], [otherX, , otherZ]) => Math.hypot(x - otherX, z - otherZ);

  /** Pulls the trigger, pointing at this place in the room. */
  const shoot = async (target) => {
    await page.evaluate(([x, y, z]) => {
      const hand = globalThis.device.controllers.right;
      hand.position.set(0, 1.4, 0);
      const [yaw, pitch] = [Math.atan2(-x, -z) / 2, Math.atan2(y - 1.4, Math.hypot(x, z)) / 2];
      const { sin, cos } = Math;
      hand.quaternion.set(cos(yaw) * sin(pitch), sin(yaw) * cos(pitch), -sin(yaw) * sin(pitch), cos(yaw) * cos(pitch));
    }, target);
    for (const pull of [0, 1, 0]) {
      await page.evaluate((value) => globalThis.device.controllers.right.updateButtonValue("trigger", value), pull);
      await frames();
    }
  };
  /** `u` and `v` are shares of the panel, from its bottom left. */
  const press = async (u, v) =>
    shoot(
      await page.evaluate(([across, up]) => {
        const { position, matrix, geometry } = globalThis.replay.headset.panel.mesh;
        const { width, height } = geometry.parameters;
        return position.clone().set((across - 0.5) * width, (up - 0.5) * height, 0).applyMatrix4(matrix).toArray();
      }, [u, v]),
    );

  await page.click("#play");
  await page.fill("#seek", "1");
  const stand = await look("broadcast");
  assert.deepEqual([stand.view, stand.time, stand.worn], ["Broadcast", 1, false]);
  await page.selectOption("#view", { index: 4 });
  const flat = await look("eyes");
  assert.ok(apart(flat.head, flat.eyes) < 0.01 && apart(flat.head, stand.head) > 10);

  await page.click("#vr");
  await page.waitForFunction(() => globalThis.replay.headset.worn);
  await page.evaluate(() => globalThis.device.quaternion.set(-0.15, 0, 0, 0.989));
  const worn = await look("worn");
  assert.ok(apart(worn.head, flat.head) < 0.3 && Math.abs(worn.head[1] - 1.6) < 0.3, "he stands in the player's place");

  await press((170 + 0.8 * 500) / 800, 0.75);
  const later = await look("sought");
  assert.ok(Math.abs(later.time / later.length - 0.8) < 0.05, `the panel seeks, and it is at ${later.time}`);
  assert.ok(apart(later.head, later.eyes) < 0.3 && apart(later.head, worn.head) > 0.3, "he goes with the player");

  await page.evaluate(() => globalThis.device.controllers.left.updateAxes("thumbstick", -1, 0));
  await frames();
  await page.evaluate(() => globalThis.device.controllers.left.updateAxes("thumbstick", 0, 0));
  assert.ok((await look("scrubbed")).time < later.time, "the stick seeks");

  await press(0.9, 0.25);
  const next = await look("next-player");
  assert.ok(next.view !== later.view && apart(next.head, next.eyes) < 0.3, "the panel changes the viewpoint");

  await shoot([2, 0, 1]);
  const moved = await look("teleported");
  assert.equal(moved.view, "Free");
  assert.ok(Math.abs(apart(moved.head, next.head) - Math.hypot(2, 1)) < 0.4, "he lands where he pointed");
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
