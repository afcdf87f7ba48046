// Serves the current folder as a plain file host would, with no COOP or COEP header, and runs the checks in Chromium.
import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

const page = `<script type="importmap">{"imports": {"understudy": "/node_modules/understudy/dist/index.js"}}</script>`;
const browser = await chromium.launch({ executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim() });
try {
  const context = await browser.newContext();
  await context.route("**/*", (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    return route.fulfill(path === "/" ? { body: page, contentType: "text/html" } : { path: `.${path}` });
  });
  const tab = await context.newPage();
  await tab.goto("http://localhost/");
  const said = await tab.evaluate(async () => {
    const { checkAll } = await import("/checks.mjs");
    return checkAll(async (name) => (await fetch(name)).bytes());
  });
  console.log(`In Chromium:\n${said}`);
} finally {
  await browser.close();
}
