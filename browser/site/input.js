// Passes the mouse, pen, fingers and keys on to the viewer.
const sources = { mouse: 0, touch: 1, pen: 2 };
const [left, right, middle] = [0, 1, 2];
const nowhere = -3.4028234e38;
/** A first finger waits this many milliseconds for a second, so that a pinch draws nothing. */
const patience = 90;
const signs = { "-": "Minus", "=": "Equal", "+": "Equal", ",": "Comma", ".": "Period", "[": "LeftBracket", "]": "RightBracket", " ": "Space" };

/** ImGui's name for a key. Letters are as the keyboard's layout has them, and digits by their place. */
function nameOf({ key, code }) {
  if (code.startsWith("Digit")) return code.at(-1);
  return signs[key] ?? (key.length === 1 ? key.toUpperCase() : key.replace(/^Arrow(.*)/, "$1Arrow"));
}

export class Input {
  /** Whether controls should suit a finger. */
  touched = matchMedia("(pointer: coarse)").matches;
  #viewer;
  #keyboard = document.querySelector("#keyboard");
  #fingers = new Map();
  /** What the fingers are doing: "waiting", "dragging", "pinching", or nothing. */
  #gesture;
  #timer;
  #held = new Map();

  constructor(viewer, canvas) {
    this.#viewer = viewer;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointer(event);
    };
    canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = (event) => this.#pointer(event);
    // Otherwise a click would take the focus from the keyboard.
    canvas.onmousedown = canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    onkeydown = onkeyup = (event) => this.#key(event);
    onfocus = onblur = (event) => viewer.focus(event.type === "focus");
    for (const type of ["input", "compositionend"]) this.#keyboard.addEventListener(type, (event) => this.#type(event));
  }

  afterFrame() {
    const wanted = this.#viewer.wantsText();
    if (wanted === (document.activeElement === this.#keyboard)) return;
    // An iPad shows its keyboard only in answer to a touch, so a finger that is down asks when it lifts.
    if (!wanted) this.#keyboard.blur();
    else if (this.#fingers.size === 0) this.#keyboard.focus();
  }

  #type({ isComposing }) {
    if (isComposing) return;
    this.#viewer.type(this.#keyboard.value);
    this.#keyboard.value = "";
  }

  #modifiers(event) {
    this.#viewer.modifiers(event.ctrlKey || event.metaKey, event.shiftKey, event.altKey);
  }

  #key(event) {
    if (event.isComposing) return;
    const down = event.type === "keydown";
    this.#modifiers(event);
    // A key is let go under the name that it was pressed with, whatever Shift has done since.
    if (down) this.#held.set(event.code, nameOf(event));
    this.#viewer.key(this.#held.get(event.code) ?? "", down);
    // A Mac reports no release while Command is held.
    if (down && event.metaKey) this.#viewer.key(nameOf(event), false);
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    const typed = event.target === this.#keyboard && event.key.length === 1 && (!command || event.key === "v");
    const browsers = ["F5", "F11", "F12"].includes(event.key) || (command && "rl".includes(event.key));
    if (!typed && !browsers) event.preventDefault();
  }

  #wheel(event) {
    event.preventDefault();
    const click = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
    // A trackpad reports a pinch as the wheel with Ctrl.
    const scale = (event.ctrlKey ? -5 : -1) / click;
    this.#viewer.wheel(event.deltaX * scale, event.deltaY * scale);
  }

  #pointer(event) {
    if (event.pointerType === "touch") return this.#finger(event);
    this.#modifiers(event);
    this.#viewer.point(event.clientX, event.clientY, sources[event.pointerType] ?? sources.mouse);
    for (const button of [left, right, middle]) this.#viewer.press(button, Boolean(event.buttons & (1 << button)));
  }

  #begin(gesture) {
    clearTimeout(this.#timer);
    this.#gesture = gesture;
    this.#viewer.press(left, gesture === "dragging");
    if (gesture === "pinching") this.#viewer.point(...this.#spread().middle, sources.touch);
    this.#viewer.press(right, gesture === "pinching");
  }

  #spread() {
    const [[x, y], [u, v]] = this.#fingers.values();
    return { middle: [(x + u) / 2, (y + v) / 2], width: Math.max(Math.hypot(x - u, y - v), 1) };
  }

  #finger({ type, pointerId, clientX: x, clientY: y }) {
    const viewer = this.#viewer;
    if (type === "pointerdown") {
      this.touched = true;
      this.#fingers.set(pointerId, [x, y]);
      if (this.#fingers.size > 1) return this.#begin("pinching");
      viewer.point(x, y, sources.touch);
      this.#gesture = "waiting";
      this.#timer = setTimeout(() => this.#begin("dragging"), patience);
    } else if (type !== "pointermove") {
      if (this.#gesture === "waiting" && type === "pointerup") this.#begin("dragging");
      this.#fingers.delete(pointerId);
      this.#begin(undefined);
      viewer.point(nowhere, nowhere, sources.touch);
      this.afterFrame();
    } else if (this.#gesture === "pinching") {
      const before = this.#spread();
      this.#fingers.set(pointerId, [x, y]);
      const { middle, width } = this.#spread();
      viewer.point(...middle, sources.touch);
      viewer.pinch(width / before.width);
    } else if (this.#gesture) {
      const [u, v] = this.#fingers.get(pointerId);
      if (this.#gesture === "waiting" && Math.hypot(x - u, y - v) > 12) this.#begin("dragging");
      if (this.#gesture === "dragging") viewer.point(x, y, sources.touch);
    }
  }
}
