// One gamepad for the viewer, from a real one and from a stick and buttons on the screen.

/** For each of GLFW's buttons, its number in the browser's standard layout. */
const standard = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14];
/** The GLFW buttons of a game's first, second and third action: A, B and the right bumper. */
const actions = [0, 1, 5];

export class Pad {
  #overlay = document.querySelector("#pad");
  #buttons = document.querySelector("#buttons");
  #names = "";
  #stick = [0, 0];
  /** Buttons that went down since the last frame, so that the shortest tap counts. */
  #tapped = new Set();
  #wanted = false;

  constructor() {
    const stick = document.querySelector("#stick");
    const lean = (x, y) => {
      const length = Math.max(Math.hypot(x, y), 1);
      this.#stick = [x / length, y / length];
      stick.firstChild.style.translate = this.#stick.map((share) => `${42 * share}px`).join(" ");
    };
    stick.onpointerdown = stick.onpointermove = (event) => {
      const { x, y, width } = stick.getBoundingClientRect();
      const radius = width / 2;
      if (event.buttons) lean((event.clientX - x - radius) / (0.7 * radius), (event.clientY - y - radius) / (0.7 * radius));
    };
    stick.onpointerup = stick.onpointercancel = stick.onpointerleave = () => lean(0, 0);
  }

  /** The viewer calls this on each frame in which it can be driven, with the corners of the field. */
  read(onScreen, left, top, right, bottom, names) {
    this.#wanted = onScreen && right > left;
    if (this.#wanted) this.#show({ left, top, width: right - left, height: bottom - top }, names);
    const real = navigator.getGamepads().find((pad) => pad?.mapping === "standard");
    const buttons = standard.map((number) => Number(real?.buttons[number]?.pressed ?? 0));
    [...this.#buttons.children].forEach((button, action) => {
      if (button.className === "held" || this.#tapped.has(button)) buttons[actions[action]] = 1;
    });
    this.#tapped.clear();
    return { axes: real && !this.#stick.some(Boolean) ? real.axes.slice(0, 2) : this.#stick, buttons };
  }

  afterFrame() {
    this.#overlay.hidden = !this.#wanted;
    this.#wanted = false;
  }

  #show(box, names) {
    for (const [side, pixels] of Object.entries(box)) this.#overlay.style[side] = `${pixels}px`;
    if (this.#names === names.join()) return;
    this.#names = names.join();
    this.#buttons.replaceChildren(...names.slice(0, actions.length).map((name) => this.#button(name)));
  }

  #button(name) {
    const button = Object.assign(document.createElement("div"), { textContent: name });
    button.onpointerdown = () => {
      button.className = "held";
      this.#tapped.add(button);
    };
    button.onpointerup = button.onpointercancel = button.onpointerleave = () => (button.className = "");
    return button;
  }
}
