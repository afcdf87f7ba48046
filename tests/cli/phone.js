// Uses a shared page and a video on a phone with no network: node phone.js PAGE.html VIDEO.mp4 NAME [FOLDER]
// NAME is a player who runs in the page's first play. Screenshots go to the FOLDER.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [file, video, name, pictures] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
try {
  const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true, offline: true };
  const page = await browser.newPage(phone);
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => request.isNavigationRequest() || request.url().endsWith(".mp4") || faults.push(request.url()));
  const look = (picture) => pictures && page.screenshot({ path: join(pictures, `${picture}.png`) });

  await page.goto(pathToFileURL(file).href);
  await look("page");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, "nothing is wider than the phone");
  assert.equal(await page.locator("script").count(), 1);
  assert.equal(await page.locator("img, b").count(), 0, "names stay text");

  const play = page.locator("section:has(.controls)").first();
  const his = (kind) => play.locator(`${kind}[data-name=${JSON.stringify(name)}]`);
  const place = () => his(".player").evaluate((element) => element.transform.baseVal[0].matrix.e + element.transform.baseVal[0].matrix.f);
  const time = () => play.locator("input").evaluate((input) => input.valueAsNumber / Number(input.max));
  assert.ok((await play.locator(".plan").isVisible()) && !(await his(".job").isVisible()));
  await his(".player").tap();
  assert.equal(await page.locator("select").inputValue(), name);
  assert.ok((await his(".job").isVisible()) && !(await play.locator(".plan").isVisible()), "only his lines show");
  assert.ok((await play.locator(".mine").innerText()).startsWith(`${name}: `));

  const start = await place();
  const button = play.getByRole("button");
  assert.ok((await button.boundingBox()).height >= 44);
  await button.tap();
  await page.waitForFunction(() => document.querySelector("input").valueAsNumber > 0.5);
  await button.tap();
  const paused = await time();
  await page.waitForTimeout(200);
  assert.equal(await time(), paused);
  const bar = await play.locator("input").boundingBox();
  await page.touchscreen.tap(bar.x + 0.7 * bar.width, bar.y + bar.height / 2);
  assert.ok(Math.abs((await time()) - 0.7) < 0.1, "a touch on the bar seeks");
  assert.ok(Math.abs((await place()) - start) > 1, "he has run");
  await look("job");
  await page.selectOption("select", "");
  assert.ok(await play.locator(".plan").isVisible());

  await page.goto(pathToFileURL(video).href);
  const frames = [];
  for (const share of [0, 0.6]) {
    await page.locator("video").evaluate(async (film, part) => {
      film.muted = true;
      await film.play();
      film.currentTime = part * film.duration;
      await new Promise((seeked) => film.addEventListener("seeked", seeked, { once: true }));
      await new Promise((shown) => film.requestVideoFrameCallback(shown));
      film.pause();
      film.controls = false;
    }, share);
    frames.push(await page.locator("video").screenshot());
  }
  await look("video");
  const film = await page.locator("video").evaluate(({ videoWidth, duration, error }) => ({ videoWidth, long: duration > 3, error }));
  assert.deepEqual(film, { videoWidth: 960, long: true, error: null });
  assert.ok(!frames[0].equals(frames[1]), "the picture moves");
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
