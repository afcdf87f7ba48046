const who = document.querySelector("#who");
const names = who.querySelector("select");

/** Puts everything that moves where it is at that time. */
function show(movers, steps) {
  for (const { element, way } of movers) {
    const last = way.length - 1;
    const [from, to] = [way[Math.min(Math.floor(steps), last)], way[Math.min(Math.ceil(steps), last)]];
    const [x, y, size] = from.map((value, part) => value + (to[part] - value) * (steps % 1));
    element.setAttribute("transform", `translate(${x} ${y}) scale(${size})`);
  }
}

function animate(section) {
  const controls = section.querySelector(".controls");
  const [button, time] = controls.children;
  const step = Number(section.querySelector("svg").dataset.step);
  const movers = [...section.querySelectorAll("[data-way]")].map((element) => ({
    element,
    way: element.dataset.way.split(" ").map((place) => place.split(",").map(Number)),
  }));
  let request = null;
  const pause = () => {
    cancelAnimationFrame(request);
    request = null;
    button.textContent = "Play";
  };
  const play = () => {
    const began = performance.now() - 1000 * (Number(time.max) - time.valueAsNumber < step ? 0 : time.valueAsNumber);
    const frame = () => {
      const seconds = (performance.now() - began) / 1000;
      time.valueAsNumber = seconds;
      show(movers, time.valueAsNumber / step);
      if (seconds < Number(time.max)) request = requestAnimationFrame(frame);
      else pause();
    };
    button.textContent = "Pause";
    frame();
  };
  button.addEventListener("click", () => (request === null ? play() : pause()));
  time.addEventListener("input", () => {
    pause();
    show(movers, time.valueAsNumber / step);
  });
  controls.hidden = false;
}

/** A play that he is not in is shown whole. */
function showJob(section, name) {
  const row = [...section.querySelectorAll("tr")].find((each) => each.dataset.name === name);
  const display = (element, shown) => element.setAttribute("display", shown ? "inline" : "none");
  display(section.querySelector(".plan"), !row);
  for (const job of section.querySelectorAll(".job")) display(job, job.dataset.name === name);
  for (const player of section.querySelectorAll(".player")) {
    player.classList.toggle("faint", Boolean(row) && player.dataset.name !== name);
  }
  const mine = section.querySelector(".mine");
  mine.hidden = !name;
  mine.textContent = row ? `${name}: ${row.cells[1].textContent}` : `${name} is not in this one.`;
}

const plays = [...document.querySelectorAll("section")].filter((section) => section.querySelector(".controls"));
const players = [...document.querySelectorAll(".player")];
const choose = (name) => {
  names.value = name;
  for (const section of plays) showJob(section, name);
};
plays.forEach(animate);
const everyone = [...new Set(players.map((player) => player.dataset.name))];
for (const name of everyone.sort(new Intl.Collator(undefined, { numeric: true }).compare)) names.add(new Option(name, name));
for (const player of players) {
  player.addEventListener("click", () => choose(names.value === player.dataset.name ? "" : player.dataset.name));
}
names.addEventListener("change", () => choose(names.value));
who.hidden = players.length === 0;
