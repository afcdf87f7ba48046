// What a coach does, from his first visit on, with a mouse and with his fingers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { data, devices, root, understudy, until, visiting } from "./visitor.js";

/** The desktop's page for a play has every place of every player, so it tells whether the two play it alike. */
function sharedOnDesktop(play) {
  understudy("share", play, "-o", `${play}.html`);
  return readFileSync(`${play}.html`, "utf8");
}

for (const [name, device] of Object.entries(devices)) {
  test(`${name}: a play is drawn, recovered, run, printed and shared`, visiting(device, async (coach) => {
    await coach.press("Draw a play", "WR");
    const field = await coach.find("canvas");
    const at = (across, down) => [field.x + across * field.width, field.y + down * field.height];
    await coach.tap(...at(0.25, 0.74));
    await coach.see("* (planning)");
    await coach.press("Route");
    await coach.drag(at(0.25, 0.74), at(0.25, 0.45), at(0.5, 0.45));
    await coach.see("* (planning)");
    await sleep(1000);
    await coach.killTab();

    await coach.visit();
    await coach.press("Recover", "Play###play");
    await coach.find("Pause###play");
    await coach.look("drawn");
    await coach.press("Play");
    await coach.name("Zoë's dig");
    await coach.press("Save");
    await coach.name("dig");
    await coach.see("dig.play.json");
    const play = await coach.fetch("dig.play.json");
    const [{ rules }] = JSON.parse(readFileSync(play)).players;
    assert.equal(rules[0].rule, "route");
    assert.ok(rules[0].path.at(-1)[0] > 10 && rules[0].path.at(-1)[1] < -10);

    assert.match(execFileSync("pdftotext", [await coach.share("A PDF"), "-"]).toString(), /Zoë's dig/i);
    assert.equal(readFileSync(await coach.share("A page for phones"), "utf8"), sharedOnDesktop(play));
  }));

  test(`${name}: a player is taught, takes over and says why, and a killed tab costs under a second`, visiting(device, async (coach) => {
    await coach.press("Teach a player");
    await coach.find("canvas");
    const steer = async (x, y) => {
      if (!coach.touch) return coach.page.keyboard.down(x > 0 ? "ArrowRight" : "ArrowLeft");
      const stick = await coach.page.locator("#stick").boundingBox();
      await coach.fingers("touchStart", [stick.x + (stick.width * (1 + 0.8 * x)) / 2, stick.y + (stick.height * (1 + 0.8 * y)) / 2]);
    };
    const letGo = () => (coach.touch ? coach.fingers("touchEnd") : Promise.all(["ArrowRight", "ArrowLeft"].map((key) => coach.page.keyboard.up(key))));
    const journal = () => coach.page.evaluate(() => {
      const { FS } = globalThis.understudy.viewer;
      const home = "/home/.local/state/understudy/unsaved teaching";
      return FS.stat(`${home}/${FS.readdir(home).at(-1)}/teaching.journal`).size;
    });
    for (const way of [1, -1, 1, -1]) {
      await steer(way, 0.2);
      await coach.see("you are");
      await sleep(2000);
      await letGo();
    }
    await coach.press("Hand over");
    await coach.see("the understudy");
    await coach.press("Pause###pause", "Why");
    await coach.find("Forget");
    await coach.look("why");
    for (const tab of ["Graph", "Quality", "Teach"]) {
      await coach.press(tab);
      await sleep(1500);
      await coach.look(tab.toLowerCase());
    }

    await steer(1, 0);
    await coach.see("you are");
    const before = await journal();
    await until("the journal to grow", async () => (await journal()) > before);
    const written = await journal();
    // The journal itself takes up to half of the second.
    await sleep(500);
    await coach.killTab();
    await coach.visit();
    assert.ok((await journal()) >= written);
    await coach.press("Recover");
    await coach.see("new soccer");
    await coach.press("Save");
    await coach.name("mine");
    await coach.see("mine.policy");
    assert.ok(JSON.parse(understudy("info", await coach.fetch("mine.policy"), "--json")).samples > 100);
  }));

  test(`${name}: a defence is learned from dropped tracking, is kept, and plays as on the desktop`, visiting(device, async (coach) => {
    await coach.press("Open a file");
    await coach.pick("From this device", join(root, "examples/plays/mesh.play.json"));
    await coach.press("Learned", "DB", "Choose a folder");
    await coach.see("choosing a file");
    await coach.drop(...globSync(join(data, "nfl/big-data-bowl/2023/*.csv")));
    await coach.press("Learn from");
    const kept = () => coach.page.evaluate(() => globalThis.understudy.viewer.FS.readdir("/home/Playbook"));
    await coach.find("Undo", 300);
    await until("the learning to end", async () => /\* \(planning\)/.test(await coach.page.title()), 300);
    await coach.look("learned");
    await coach.press("Save");
    await coach.see("mesh.play.json (planning)");
    await sleep(1000);
    await coach.killTab();

    await coach.visit();
    await coach.press("mesh.play.json");
    await coach.see("mesh.play.json (planning)");
    await coach.fetch((await kept()).find((file) => file.endsWith(".policy")));
    const play = await coach.fetch("mesh.play.json");
    assert.match(readFileSync(play, "utf8"), /"learned"/);
    assert.equal(readFileSync(await coach.share("A page for phones"), "utf8"), sharedOnDesktop(play));
  }));
}

test("every form is shared, and the 3D view draws", visiting(devices.mouse, async (coach) => {
  await coach.drop(join(root, "examples/drills/give-and-go.play.json"));
  for (const [form, start] of Object.entries({ "A video": /^.{4}ftyp/s, "A GIF": /^GIF89a/, "A picture": /^.PNG/s, "A 3D page": /^<!doctype/ }))
    assert.match(readFileSync(await coach.share(form), "latin1").slice(0, 20), start);
  await coach.press("Watch in 3D");
  await coach.find("Overhead");
  assert.equal(await coach.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getError()), 0);
  assert.equal(await coach.page.evaluate(() => globalThis.understudy.tab.problem()), "");
}));

test("two fingers zoom and draw nothing, a swipe scrolls, and the tablet can be turned", visiting(devices.touch, async (coach) => {
  await coach.press("Open an example", "Cone");
  const { x, y, width, height } = await coach.find("canvas");
  const [across, down] = [x + width / 2, y + height / 2];
  const corner = () => coach.page.screenshot({ clip: { x: x + 10, y: y + 10, width: 20, height: 20 } });
  const before = await corner();
  for (const half of [20, 40, 80, 160]) {
    await coach.fingers(half === 20 ? "touchStart" : "touchMove", [across - half, down], [across + half, down]);
    await coach.frames(3);
  }
  await coach.fingers("touchEnd");
  await coach.frames(5);
  assert.ok(!before.equals(await corner()), "the grass reaches the corner");
  assert.doesNotMatch(await coach.page.title(), /\*/);

  const flip = await coach.find("Flip");
  await coach.fingers("touchStart", [flip.x + 20, flip.y + 20]);
  await sleep(2500);
  await coach.fingers("touchEnd");
  await coach.frames(30);
  assert.doesNotMatch(await coach.page.title(), /\*/, "a long press only shows the tip");

  const shoot = await coach.find("Shoot");
  await coach.drag([shoot.x + 20, shoot.y + 20], [shoot.x + 20, shoot.y - 60]);
  assert.ok((await coach.find("Shoot")).y < shoot.y - 20);

  await coach.page.setViewportSize({ width: 820, height: 1180 });
  for (const label of ["Save", "Results", "Play###play"]) assert.ok((await coach.find(label)).height >= 36, label);
  await coach.look("upright");
}));

test("every game can be taught, a drawn player is driven by the stick, and tuning names the desktop", visiting(devices.touch, async (coach) => {
  const lean = async (what) => {
    const { x, y } = await until("the stick", () => coach.page.locator("#stick").boundingBox());
    await coach.fingers("touchStart", [x + 90, y + 20]);
    await coach.see(what, 60);
    await coach.fingers("touchEnd");
  };
  await coach.find("Teach");
  for (const [game, { x, y }] of (await coach.controls()).filter(({ label }) => label === "Teach").entries()) {
    await coach.press("Start");
    await coach.tap(x + 10, y + 10);
    await coach.see("(paused)");
    await lean("you are teaching");
    await coach.look(`game ${game}`);
  }
  await coach.drop(join(root, "examples/plays/mesh.play.json"));
  await coach.see("(planning)");
  await coach.press("Drive");
  const field = await coach.find("canvas");
  await coach.tap(field.x + 0.2 * field.width, field.y + 0.735 * field.height);
  await coach.see("ready to drive X, take 1");
  await coach.look("drive");
  await lean("take 2");

  const [recording, policy] = ["a.h5", "a.policy"].map((name) => join(coach.folder, name));
  understudy("record", "--game", "soccer", "--teacher", "buckland", "--minutes", "1", "-o", recording);
  understudy("learn", recording, "-o", policy);
  await coach.drop(policy);
  await coach.see("a.policy");
  await coach.press("Tune");
  await coach.look("tune");
  await coach.frames(5);
  const { x, y } = (await coach.controls()).filter(({ label }) => label === "Tune").sort((a, b) => b.y - a.y)[0];
  await coach.tap(x + 10, y + 10);
  assert.match(await coach.problem(), /LibTorch.*understudy tune/);
}));
