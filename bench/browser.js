// The site's size, and the viewer's speed in Chromium against the desktop's. `./dev bench web` runs it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { devices, understudy, visiting } from "../tests/browser/visitor.js";

async function seconds(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];

await visiting(devices.touch, async (coach) => {
  const bytes = readdirSync(coach.site).reduce((sum, name) => sum + gzipSync(readFileSync(join(coach.site, name))).length, 0);
  console.log(`Size, gzipped: ${(bytes / 1e6).toFixed(1)} MB\n`);

  console.log("| Teacher | Browser, s | Desktop, s | Ratio |\n| --- | --- | --- | --- |");
  for (const teacher of ["buckland", "short-passing"]) {
    const [recording, policy] = ["h5", "policy"].map((ending) => join(coach.folder, `${teacher}.${ending}`));
    await coach.press("Start");
    const desktop = await seconds(() => {
      understudy("record", "--game", "soccer", "--teacher", teacher, "--minutes", "10", "-o", recording);
      understudy("learn", recording, "-o", policy);
    });
    // Soccer's is the second card.
    const { x, y } = (await coach.controls()).filter(({ label }) => label === "Clone…").sort((a, b) => a.x - b.x)[1];
    await coach.tap(x + 10, y + 10);
    const row = await coach.find(teacher);
    const browser = await seconds(() => coach.tap(row.x + 10, row.y + 10).then(() => coach.see(`${teacher} clone`, 600)));
    console.log(`| ${teacher} | ${browser.toFixed(1)} | ${desktop.toFixed(1)} | ${(browser / desktop).toFixed(1)} |`);
  }

  await coach.page.evaluate(() => {
    const { tab } = globalThis.understudy;
    const build = tab.build.bind(tab);
    globalThis.times = [];
    tab.build = (...frame) => {
      const began = performance.now();
      build(...frame);
      globalThis.times.push(performance.now() - began);
    };
  });
  console.log("\n| While it learns again | Frames | Median, ms | 99th percentile | Longest |\n| --- | --- | --- | --- | --- |");
  for (const view of ["Teach", "Graph"]) {
    await coach.press(view);
    await coach.page.keyboard.down("ArrowUp");
    await sleep(3000);
    await coach.page.keyboard.up("ArrowUp");
    await coach.page.keyboard.press("h");
    await coach.page.evaluate(() => (globalThis.times = []));
    await sleep(6000);
    const times = await coach.page.evaluate(() => globalThis.times);
    console.log(`| ${view} | ${times.length} | ${[0.5, 0.99, 1].map((share) => quantile(times, share).toFixed(1)).join(" | ")} |`);
  }
})();
