// Turns a mouse, fingers and keys on an element into moves of a camera, and clicks.

const CLICK_SLACK = 6; // Pixels that a click may stray before it is a drag.
const KEYS = {
  ArrowLeft: [{ orbit: [-0.12, 0] }, { pan: [0.05, 0] }],
  ArrowRight: [{ orbit: [0.12, 0] }, { pan: [-0.05, 0] }],
  ArrowUp: [{ orbit: [0, 0.08] }, { pan: [0, 0.08] }],
  ArrowDown: [{ orbit: [0, -0.08] }, { pan: [0, -0.08] }],
  "+": [{ zoom: 0.82 }],
  "=": [{ zoom: 0.82 }],
  "-": [{ zoom: 1 / 0.82 }],
};

/** The move that a key asks for, if any. Shift turns orbiting into panning. */
export function moveOfKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  return KEYS[event.key]?.at(event.shiftKey ? -1 : 0);
}

/** Points are shares of the element's width and height. `click` is told if it is a second one. */
export function listenForGestures(target, { move, click }) {
  const pointers = new Map();
  let dragging = false;
  let lastClick = { time: -Infinity };

  const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  const shift = (a, b) => [(b.x - a.x) / target.clientWidth, (b.y - a.y) / target.clientHeight];
  const share = (point) => shift(target.getBoundingClientRect(), point).map((v) => Math.min(Math.max(v, 0), 1));

  target.addEventListener("pointerdown", (event) => {
    target.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    dragging = pointers.size > 1 || event.button !== 0;
  });

  target.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = pointOf(event);
    if (!from || (!dragging && apart(from, to) < CLICK_SLACK)) return;
    dragging = true;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) {
      const zoom = Math.max(apart(from, other), 1) / Math.max(apart(to, other), 1);
      move({ zoom, at: share(middle(to, other)), pan: shift(middle(from, other), middle(to, other)) });
    } else if (event.shiftKey || event.buttons > 1) {
      move({ pan: shift(from, to) });
    } else {
      const side = target.clientHeight;
      move({ orbit: [(-3 * (to.x - from.x)) / side, (2 * (to.y - from.y)) / side] });
    }
  });

  target.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || dragging) return;
    const now = { ...pointOf(event), time: event.timeStamp };
    click(share(now), now.time - lastClick.time < 400 && apart(now, lastClick) < 4 * CLICK_SLACK);
    lastClick = now;
  });
  target.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  target.addEventListener("contextmenu", (event) => event.preventDefault());

  target.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small turns with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 5 : 1);
    move({ zoom: Math.exp(Math.min(Math.max(pixels, -400), 400) / 500), at: share(pointOf(event)) });
  }, { passive: false });

  target.addEventListener("keydown", (event) => {
    const asked = moveOfKey(event);
    if (!asked) return;
    event.preventDefault();
    move(asked);
  });
}
