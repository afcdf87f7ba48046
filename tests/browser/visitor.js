// Someone who uses the site in Chromium, with a mouse on a laptop or with his fingers on a tablet.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const root = join(import.meta.dirname, "../..");
export const data = join(root, "../shared/data");
export const devices = {
  mouse: { viewport: { width: 1280, height: 720 } },
  touch: { viewport: { width: 1180, height: 820 }, hasTouch: true, isMobile: true },
};

/** Runs the desktop's command, and returns what it prints. */
export const understudy = (...words) => execFileSync(join(root, "build/bin/understudy"), words);

export async function until(what, holds, seconds = 20) {
  for (const end = Date.now() + 1000 * seconds; ; await sleep(50)) {
    const result = await holds();
    if (result) return result;
    assert.ok(Date.now() < end, `gave up waiting for ${what}`);
  }
}

export class Visitor {
  folder = mkdtempSync(join(tmpdir(), "understudy-"));
  site = join(this.folder, "host/coach");
  /** Requests to other origins, and errors in the page. */
  faults = [];

  /** The site is in a subfolder of a host that sends no special headers. */
  static async arrive(device) {
    const visitor = new Visitor();
    cpSync(join(root, "build/web"), visitor.site, { recursive: true });
    visitor.host = createServer(sirv(join(visitor.folder, "host"), { dev: true }));
    await new Promise((done) => visitor.host.listen(0, "localhost", done));
    visitor.address = `http://localhost:${visitor.host.address().port}/coach/`;
    visitor.touch = Boolean(device.hasTouch);
    visitor.browser = await chromium.launchPersistentContext(join(visitor.folder, "profile"), {
      ...device,
      executablePath: execSync("command -v chromium").toString().trim(),
      args: ["--enable-unsafe-swiftshader"],
    });
    visitor.browser.on("request", (request) => new URL(request.url()).origin === new URL(visitor.address).origin || visitor.faults.push(request.url()));
    visitor.browser.on("weberror", (error) => visitor.faults.push(error.error().stack));
    await visitor.visit();
    return visitor;
  }

  async leave() {
    await this.browser.close();
    this.host.close();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.faults, []);
  }

  async newTab() {
    const page = await this.browser.newPage();
    await page.goto(this.address);
    return page;
  }

  async visit(page) {
    this.page = page ?? (await this.newTab());
    await this.see("Start");
    this.tools = await this.browser.newCDPSession(this.page);
  }

  /** The tab's process dies, with no chance to save. */
  async killTab() {
    const crashed = this.page.waitForEvent("crash");
    this.tools.send("Page.crash").catch(() => {});
    await crashed;
    await this.page.close();
  }

  see(title, seconds) {
    return until(`the title "${title}"`, async () => (await this.page.title().catch(() => "")).includes(title), seconds);
  }

  controls() {
    return this.page.evaluate(() => globalThis.understudy.viewer.controls());
  }

  /** The control whose label starts so, once it has stopped moving. */
  async find(label, seconds = 20) {
    let last;
    return until(`the control "${label}"`, async () => {
      await this.frames();
      const controls = await this.controls();
      const [found, before] = [controls.find((each) => each.label === label) ?? controls.find((each) => each.label.startsWith(label)), last];
      last = found;
      return found && found.x === before?.x && found.y === before?.y && found;
    }, seconds);
  }

  async frames(count = 2) {
    while (count--) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async tap(x, y) {
    await (this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.frames(5);
  }

  async press(...labels) {
    for (const label of labels) {
      const { x, y, width, height } = await this.find(label);
      await this.tap(x + width / 2, y + height / 2);
    }
  }

  /** Puts fingers at these places, or lifts them all. */
  fingers(type, ...places) {
    return this.tools.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  }

  async drag(from, ...way) {
    await (this.touch ? this.fingers("touchStart", from) : this.page.mouse.move(...from).then(() => this.page.mouse.down()));
    for (const to of way) {
      for (let step = 1; step <= 6; ++step) {
        const place = from.map((start, axis) => start + ((to[axis] - start) * step) / 6);
        await (this.touch ? this.fingers("touchMove", place) : this.page.mouse.move(...place));
        await this.frames();
      }
      from = to;
    }
    await (this.touch ? this.fingers("touchEnd") : this.page.mouse.up());
    await this.frames(5);
  }

  /** Types a name in the field for one. The text comes as it does from a tablet's keyboard, with no keys. */
  async name(text) {
    await this.press("##name");
    await until("the keyboard", () => this.page.evaluate(() => document.activeElement.id === "keyboard"));
    await this.page.keyboard.press("Control+a");
    await this.frames(5);
    await this.page.keyboard.insertText(text);
    await this.frames(5);
    await this.page.keyboard.press("Enter");
  }

  /** Returns the path of what the action downloads. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: 60_000 }), action()]);
    const file = join(this.folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  share(form) {
    return this.download(() => this.press("Share", form, "Save"));
  }

  /** Downloads a file of the folder that he last used, or else of his playbook. */
  async fetch(name) {
    await this.press("File", "Download");
    const listed = (await this.controls()).some(({ label }) => label === name);
    return this.download(() => this.name(listed ? name : `/home/Playbook/${name}`));
  }

  async pick(label, ...files) {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(label)]);
    await picker.setFiles(files);
  }

  async drop(...files) {
    for (const type of ["dragEnter", "dragOver", "drop"])
      await this.tools.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data: { items: [], files, dragOperationsMask: 1 } });
  }

  /** Waits for a problem, dismisses it, and returns its words. */
  async problem() {
    const words = await until("a problem", () => this.page.evaluate(() => globalThis.understudy.tab.problem()));
    await this.press("Dismiss");
    return words;
  }

  /** Whether the viewer has a file in its playbook with the same name and bytes. */
  async has(file) {
    const read = (path) => globalThis.understudy.viewer.FS.analyzePath(path).exists && [...globalThis.understudy.viewer.FS.readFile(path)];
    const bytes = await this.page.evaluate(read, `/home/Playbook/${basename(file)}`);
    return Boolean(bytes) && readFileSync(file).equals(Buffer.from(bytes));
  }

  /** Saves a picture in the folder that $PICTURES names, if it does. */
  async look(name) {
    if (process.env.PICTURES) await this.page.screenshot({ path: join(process.env.PICTURES, `${name}-${this.touch ? "touch" : "mouse"}.png`) });
  }
}

/** A test's body, which gets a new visitor. */
export const visiting = (device, body) => async () => {
  const visitor = await Visitor.arrive(device);
  try {
    await body(visitor);
  } catch (failure) {
    await visitor.look(`failure ${Date.now()}`).catch(() => {});
    throw failure;
  } finally {
    await visitor.leave();
  }
};
