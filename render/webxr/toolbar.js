const part = (id) => document.getElementById(id);

/** The controls on a flat screen. */
export class Toolbar {
  #clock;
  #views;

  constructor(clock, views, headset) {
    this.#clock = clock;
    this.#views = views;
    document.querySelector("h1").textContent = document.title;
    part("play").onclick = () => clock.toggle();
    part("seek").max = clock.length;
    part("seek").oninput = ({ target }) => clock.seek(target.valueAsNumber);
    part("speed").onchange = ({ target }) => (clock.speed = Number(target.value));
    part("view").onchange = ({ target }) => views.choose(Number(target.value));
    part("vr").onclick = () => headset.enter();
    headset.available().then((available) => (part("vr").disabled = !available));
    addEventListener("keydown", ({ key, target }) => {
      if (target !== document.body) return;
      if (key === " ") clock.toggle();
      if (key === "ArrowLeft" || key === "ArrowRight") clock.seek(clock.time + (key === "ArrowLeft" ? -1 : 1));
    });

    for (const { time, name } of clock.events) {
      const mark = part("marks").appendChild(document.createElement("i"));
      mark.title = name;
      mark.style.left = `${(100 * time) / clock.length}%`;
    }
    let group = part("view");
    views.list.forEach(({ name, team }, index) => {
      if (team && team !== group.label) {
        group = part("view").appendChild(document.createElement("optgroup"));
        group.label = team;
      }
      group.append(new Option(name, index));
    });
  }

  update() {
    const show = (element, key, value) => element[key] !== value && (element[key] = value);
    show(part("play"), "textContent", this.#clock.playing ? "Pause" : "Play");
    show(part("clock"), "textContent", this.#clock.text);
    show(part("event"), "textContent", this.#clock.news);
    show(part("seek"), "valueAsNumber", this.#clock.time);
    show(part("view"), "value", String(this.#views.chosen));
  }
}
