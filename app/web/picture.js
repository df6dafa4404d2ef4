// A live picture of the run in any element, with a camera of its own. A page may have one.
//
//   const picture = new LivePicture(document.querySelector("#stadium"));
//
// It asks for the next picture only when it has the last, so a slow viewer just gets fewer.
import { call, element, request, run, sleep } from "./api.js";
import { listenForGestures } from "./gestures.js";

const LONGEST_SIDE = 2048;
const MOST_PIXELS = 1920 * 1080;
const MOST_MOVES = 32;
const SHORTEST_FRAME = 1000 / 30;
const STILL_AFTER = 300; // Milliseconds without a move, after which the camera is at rest.

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function joined(a, b) {
  const sum = (key) => [0, 1].map((i) => clamp((a[key]?.[i] ?? 0) + (b[key]?.[i] ?? 0), -100, 100));
  const zoom = clamp((a.zoom ?? 1) * (b.zoom ?? 1), 1e-3, 1e3);
  return { orbit: sum("orbit"), pan: sum("pan"), zoom, at: b.at ?? a.at };
}

/** Fires "picture" after each, when `about` tells of it. */
export class LivePicture extends EventTarget {
  camera = { kind: "scene", index: 0 };
  person = 0;
  cut = 0;
  about = null;

  #canvas = element("canvas", { tabIndex: 0, role: "img", ariaLabel: "The crowd, live" });
  #pin = element("div", { className: "pin", hidden: true });
  #notice = element("p", { className: "notice", role: "status", hidden: true });
  #noticeTimer = 0;
  #moves = [];
  #movedAt = -Infinity;
  #clicks = [];
  #stale = true;
  #wake = () => {};

  constructor(holder) {
    super();
    holder.classList.add("picture");
    holder.prepend(this.#canvas, this.#pin, this.#notice);
    listenForGestures(this.#canvas, {
      move: (move) => this.move(move),
      click: (at, again) => this.#click(at, again),
    });
    new ResizeObserver(() => this.redraw()).observe(holder);
    run.addEventListener("state", () => this.#wake());
    run.addEventListener("trouble", (event) => {
      this.tell(event.detail.message);
      this.redraw(); // It may be another server that answers next.
    });
    this.#loop();
  }

  redraw() {
    this.#stale = true;
    this.#wake();
  }

  /** Changes to a camera such as {kind: "overhead"}. */
  cutTo(camera) {
    this.camera = camera;
    this.#moves = [];
    this.redraw();
  }

  /** Takes any of {orbit: [turn, tilt], pan: [x, y], zoom, at: [x, y]}. */
  move(move) {
    const last = this.#moves.at(-1);
    const joins = last && (this.#moves.length === MOST_MOVES || last.keys === String(Object.keys(move)));
    if (joins) last.move = joined(last.move, move);
    else this.#moves.push({ keys: String(Object.keys(move)), move: joined({}, move) });
    this.#movedAt = performance.now();
    this.redraw();
  }

  /** Picks a person, or nobody with 0. A camera that went with another stays where it is. */
  choose(person) {
    if (this.camera.person && this.camera.person !== person) this.camera = this.about.view;
    this.person = person;
    this.redraw();
  }

  /** Shows a line over the picture for a few seconds. */
  tell(text) {
    this.#notice.textContent = text.charAt(0).toUpperCase() + text.slice(1);
    this.#notice.hidden = false;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => (this.#notice.hidden = true), 3000);
  }

  #click(at, again) {
    if (!this.about) return;
    this.#clicks.push({ at, again, camera: this.about.view, time: this.about.time });
    this.redraw();
  }

  // Whoever the first click picked may have walked on by the second.
  async #pick({ again, ...click }) {
    if (again && this.person) return this.cutTo({ kind: "follow", person: this.person });
    const { person } = await call("/pick", { ...click, ...this.#size(1), cut: this.cut });
    this.choose(person);
  }

  #size(density) {
    const width = Math.max(this.#canvas.clientWidth, 1);
    const height = Math.max(this.#canvas.clientHeight, 1);
    const scale = Math.min(density, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
    const side = (length) => clamp(Math.round(length * scale), 16, LONGEST_SIDE);
    return { width: side(width), height: side(height) };
  }

  #isMoving() {
    return performance.now() < this.#movedAt + STILL_AFTER;
  }

  #wantsPicture() {
    if (!run.state || document.hidden || !this.#canvas.clientWidth) return false;
    if (this.#stale || !run.state.paused || run.state.revision > this.about.revision) return true;
    return !this.about.sharp && !this.#isMoving();
  }

  // Moving a camera that aims itself takes it over, from where the viewer last saw it.
  #takeMoves() {
    if (!this.about || (!this.#moves.length && !this.#isMoving())) return undefined;
    const moves = this.#moves.splice(0);
    const swings = this.camera.kind === "follow" && !moves.some(({ keys }) => keys === "pan");
    if (moves.length && this.camera.kind !== "fixed" && !swings) this.camera = this.about.view;
    return moves.map(({ move }) => move);
  }

  async #fetch() {
    this.#stale = false;
    const moves = this.#takeMoves();
    const { camera, person, cut } = this;
    const size = this.#size(Math.min(devicePixelRatio, 2));
    const response = await request("/picture", { ...size, camera, moves, person, cut });
    const bitmap = await createImageBitmap(await response.blob());
    this.about = JSON.parse(response.headers.get("Throng-About"));
    if (this.camera === camera) this.camera = this.about.camera;
    if (person && person === this.person && !this.about.person) {
      this.choose(0);
      this.tell(`Person ${person} has left`);
    }
    this.#show(bitmap);
  }

  #show(bitmap) {
    Object.assign(this.#canvas, { width: bitmap.width, height: bitmap.height });
    this.#canvas.getContext("2d").drawImage(bitmap, 0, 0);
    bitmap.close();
    const pin = this.about.camera.kind !== "eyes" && this.about.person?.pin;
    this.#pin.hidden = !pin;
    if (pin) Object.assign(this.#pin.style, { left: `${100 * pin[0]}%`, top: `${100 * pin[1]}%` });
    this.dispatchEvent(new Event("picture"));
  }

  async #loop() {
    for (;;) {
      while (!this.#wantsPicture()) await new Promise((wake) => (this.#wake = wake));
      const soonest = sleep(SHORTEST_FRAME);
      try {
        while (this.#clicks.length) await this.#pick(this.#clicks.shift());
        await this.#fetch();
      } catch (error) {
        this.tell(error.message);
        // What was refused once would be refused for ever.
        if (error.status === 400) Object.assign(this, { camera: { kind: "scene", index: 0 }, cut: 0 });
        this.#stale = true;
        await sleep(1000);
      }
      await soonest;
    }
  }
}
