// Gets a tab ready for the viewer, or says why it cannot.
const notice = document.querySelector("#notice");

function say(words) {
  notice.hidden = !words;
  notice.querySelector("p").textContent = words;
}

async function start() {
  if (!navigator.serviceWorker) throw new Error("it needs an address that starts with https, and a window that is not private");
  const registering = navigator.serviceWorker.register("worker.js");
  if (!crossOriginIsolated) {
    if (navigator.serviceWorker.controller) throw new Error("this browser cannot run it on several threads");
    const { installing } = await registering;
    await new Promise((ready, fail) => {
      navigator.serviceWorker.ready.then(ready);
      installing?.addEventListener("statechange", () => installing.state === "redundant" && fail(new Error("it could not be downloaded whole")));
    });
    return location.reload();
  }
  registering.catch(() => {}); // Offline, the version that is kept will do.
  if (!new OffscreenCanvas(1, 1).getContext("webgl2")) throw new Error("this browser has no WebGL 2");

  // Two tabs would overwrite each other's files.
  const alone = (options) => new Promise((done) => navigator.locks.request("understudy", options, (lock) => (done(lock), lock && new Promise(() => {}))));
  if (!(await alone({ ifAvailable: true }))) {
    say("Understudy is open in another tab or window. Go on there, or close that one and this will start.");
    await alone({});
  }
  const { run } = await import("./app.js");
  await run((cause) => say(`Understudy has stopped (${cause}). Reload this page, and recover your work from the start screen.`));
  say("");
}

start().catch((error) => say(`Understudy cannot start: ${error.message}. Reload this page to try again.`));
