// Nothing that happens to the site, the store or a file loses a coach's work.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { devices, root, until, Visitor, visiting } from "./visitor.js";

const mesh = join(root, "examples/plays/mesh.play.json");

async function bring(coach, file) {
  await coach.drop(file);
  await coach.see("planning");
  await sleep(1000);
}

function written(coach, name, bytes) {
  writeFileSync(join(coach.folder, name), bytes);
  return join(coach.folder, name);
}

for (const [name, device] of Object.entries(devices)) {
  test(`${name}: a bad or oversized file gives a message, and replaces nothing`, visiting(device, async (coach) => {
    await bring(coach, mesh);
    const huge = written(coach, "season.csv", "");
    truncateSync(huge, 600e6);
    for (const [file, message] of [
      [written(coach, "mesh.play.json", '{"version": 5, "players": ['), /mesh \(2\)\.play\.json/],
      [written(coach, "cut.policy", readFileSync(join(root, "tests/stored/version-2.policy")).subarray(0, 999)), /cut\.policy/],
      [written(coach, "photos.zip", "PK no"), /photos\.zip: this archive is damaged/],
      [join(root, "tests/stored/version-1.h5"), /HDF5.*understudy view/],
      [huge, /season\.csv: 600 MB is more than/],
    ]) {
      await coach.drop(file);
      assert.match(await coach.problem(), message);
    }
    await coach.press("File", "Download", "Home");
    await coach.name("Playbook");
    await coach.press("cut.policy", "Delete…", "Yes, delete");
    await sleep(1000);
    await coach.killTab();
    await coach.visit();
    assert.ok(await coach.has(mesh));
    assert.ok(!(await coach.has(join(coach.folder, "cut.policy"))));
  }));
}

test("a backup restores everything on another device, and keeps what is there", visiting(devices.mouse, async (coach) => {
  await bring(coach, mesh);
  await coach.press("Flip");
  await coach.see("* (planning)");
  await sleep(500);
  const backup = await coach.download(() => coach.press("File", "Back up everything"));
  const other = await Visitor.arrive(devices.touch);
  try {
    await other.press("File");
    await other.pick("Restore a backup", backup);
    await until("the play", () => other.has(mesh));
    await other.find("Recover");
    const own = written(other, "mesh.play.json", readFileSync(mesh, "utf8").replace("Mesh", "Mine"));
    await other.page.evaluate((text) => globalThis.understudy.viewer.FS.writeFile("/home/Playbook/mesh.play.json", text), readFileSync(own, "utf8"));
    await other.drop(backup);
    await until("both plays", () => other.has(written(other, "mesh (2).play.json", readFileSync(mesh))));
    assert.ok(await other.has(own));
  } finally {
    await other.leave();
  }
}));

test("a second tab waits, and then has the first one's work", visiting(devices.mouse, async (coach) => {
  const second = await coach.newTab();
  await second.getByText("open in another tab").waitFor();
  await coach.page.bringToFront();
  await bring(coach, mesh);
  await coach.page.close();
  await coach.visit(second);
  assert.ok(await coach.has(mesh));
}));

test("a full store says so, and catches up when there is room", visiting(devices.mouse, async (coach) => {
  await bring(coach, mesh);
  const origin = new URL(coach.address).origin;
  await coach.tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // Chromium goes on for half a minute by the room that it last saw.
  await sleep(31_000);
  const large = written(coach, "large.policy", randomBytes(1 << 20));
  await coach.drop(large);
  await coach.page.getByRole("alert").waitFor();
  await coach.look("full");
  const backup = await coach.download(() => coach.page.getByRole("button", { name: "Back up" }).click());
  assert.match(execFileSync("cmake", ["-E", "tar", "tf", backup]).toString(), /Playbook\/large\.policy/);
  await coach.tools.send("Storage.overrideQuotaForOrigin", { origin });
  await coach.page.getByRole("alert").waitFor({ state: "hidden", timeout: 60_000 });
  await coach.killTab();
  await coach.visit();
  assert.ok((await coach.has(mesh)) && (await coach.has(large)));
}));

test("it can be installed, works offline, and is updated only once its tab is closed", visiting(devices.mouse, async (coach) => {
  assert.deepEqual((await coach.tools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
  await bring(coach, mesh);
  const [style, worker] = ["style.css", "worker.js"].map((name) => join(coach.site, name));
  const hash = () => createHash("sha256").update(readFileSync(style)).digest("base64");
  const old = hash();
  writeFileSync(style, "/* newer */", { flag: "a" });
  writeFileSync(worker, readFileSync(worker, "utf8").replace(old, hash()).replace('VERSION = "', 'VERSION = "newer'));
  const isNewer = () => coach.page.evaluate(async () => (await (await fetch("style.css")).text()).includes("newer"));
  await until("the update", () => coach.page.evaluate(async () => Boolean((await (await navigator.serviceWorker.ready).update()).waiting)), 120);
  assert.ok(!(await isNewer()));

  await coach.page.close();
  coach.host.close().closeAllConnections();
  await sleep(1000);
  await coach.visit();
  assert.ok(await isNewer());
  await coach.press("mesh.play.json");
  await coach.see("mesh.play.json (planning)");
}));
