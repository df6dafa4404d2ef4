// A variable's sets, to be dragged by mouse or finger, or moved by keys.
import {h} from "./rules_dom.js";
import {clamp, colourOf, numeral, snap, stepOf, ticksOf} from "./rules_model.js";
import {addPoint, flawOf, handlesOf, hasPoints, membership, outlineOf, shifted, takesPoints, unscaled}
  from "./rules_shapes.js";
import {drawNow, edit, inputOf, look, runningSet, selected, selectedSet, state, tryInputs}
  from "./rules_store.js";

const MARGIN = {left: 34, right: 18, top: 30, bottom: 44};
const SLOP = 3; // Pixels that a press may wander before it is a drag.

function frameOf(v, width) {
  const height = Math.round(clamp(innerHeight * (innerWidth > 940 ? 0.25 : 0.2), 170, 360));
  const [wide, tall] = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
  const span = v.high > v.low ? v.high - v.low : 1;
  return {width, height, perPixel: [span / wide, 1 / tall],
    x: value => MARGIN.left + wide * clamp((value - v.low) / span, 0, 1),
    y: m => MARGIN.top + tall * (1 - clamp(m, 0, 1)),
    valueAt: pixel => v.low + span * (pixel - MARGIN.left) / wide,
    levelAt: pixel => 1 - (pixel - MARGIN.top) / tall};
}

// `move` gets the distance so far in the chart's units, and whether Alt asks for finer steps.
function drag(event, frame, move) {
  if (event.button) return;
  event.stopPropagation();
  const ended = new AbortController();
  const gesture = {};
  let isMoving = false;
  const listen = (type, handle) => addEventListener(type, later => {
    if (later.pointerId === event.pointerId) handle(later);
  }, {signal: ended.signal});
  listen("pointermove", later => {
    const [dx, dy] = [later.clientX - event.clientX, event.clientY - later.clientY];
    isMoving ||= Math.hypot(dx, dy) > SLOP;
    if (isMoving) move(dx * frame.perPixel[0], dy * frame.perPixel[1], later.altKey ? 0.1 : 1, gesture);
  });
  for (const type of ["pointerup", "pointercancel"]) listen(type, () => ended.abort());
}

function moveHandle(index, x, m, gesture) {
  const v = selected();
  edit(() => handlesOf(selectedSet())[index]?.move(clamp(x, v.low, v.high), clamp(m, 0, 1)), gesture);
}

export function focusHandle(index) {
  look({point: index});
  drawNow();
  document.querySelectorAll(".handle")[index]?.focus();
}

export function removePoint(index) {
  const set = selectedSet();
  if (!hasPoints(set) || set.numbers.length <= 2) return;
  edit(() => set.numbers.splice(2 * index, 2));
  focusHandle(Math.max(index - 1, 0));
}

export function insertPoint(x, m) {
  let index;
  edit(() => (index = addPoint(selectedSet(), x, m)));
  focusHandle(index);
}

// Steps along and up for an arrow key, or null.
function arrowOf(event) {
  const arrow = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]}[event.key];
  if (!arrow) return null;
  event.preventDefault();
  return arrow.map(steps => steps * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1));
}

function handleView(v, set, handle, index, frame) {
  const step = stepOf(v);
  const up = (set.complement ? -1 : 1) / set.height;
  const exact = value => Number(value.toPrecision(12));
  const onpointerdown = event => {
    focusHandle(index);
    const x = clamp(handle.x, v.low, v.high);
    drag(event, frame, (dx, dy, fine, gesture) => moveHandle(index, snap(x + dx, step * fine),
      Math.abs(dy) < 0.04 ? handle.m : snap(handle.m + dy * up, 0.05 * fine), gesture));
  };
  const onkeydown = event => {
    const arrow = arrowOf(event);
    if (arrow)
      moveHandle(index, exact(handle.x + arrow[0] * step),
        exact(handle.m + arrow[1] * 0.05 * Math.sign(up)), `keys ${set.id} ${index}`);
    else if (event.key === "Delete" || event.key === "Backspace") removePoint(index);
  };
  const text = numeral(v, handle.x) + (handle.free ? `, ${snap(handle.m, 0.001)}` : "");
  const [x, y] = [frame.x(handle.x), frame.y(handle.y)];
  return h("g.handle", {tabindex: 0, role: "slider", "aria-label": `${handle.name} of ${set.name}`,
    "aria-valuenow": handle.x, "aria-valuetext": text, transform: `translate(${x} ${y})`,
    class: {free: handle.free, current: index === state.point}, onpointerdown, onkeydown,
    onfocus: () => look({point: index}), ondblclick(event) {
      event.stopPropagation();
      removePoint(index);
    }},
  h("circle.reach", {r: 18}), h("circle.knob", {r: 6}),
  h("text", {y: handle.y > 0.8 ? 24 : -14, x: clamp(x, 60, frame.width - 40) - x}, text));
}

const pathOf = (points, frame) =>
  points.map(([x, m], i) => `${i ? "L" : "M"}${frame.x(x).toFixed(1)} ${frame.y(m).toFixed(1)}`).join("");
const areaOf = (points, v, frame) => `${pathOf([[v.low, 0], ...points, [v.high, 0]], frame)}Z`;

function grabSet(event, v, set, frame) {
  const numbers = [...set.numbers];
  look({set: set.id, point: -1});
  if (set.isStale) return;
  drag(event, frame, (dx, dy, fine, gesture) => edit(() => {
    if (state.set === set.id) selectedSet().numbers = shifted(set, numbers, snap(dx, stepOf(v) * fine));
  }, gesture));
}

function setView(v, set, frame) {
  const outline = outlineOf(set, v);
  const isCurrent = set.id === state.set;
  const onkeydown = event => {
    const arrow = arrowOf(event);
    if (arrow && !set.isStale)
      edit(() => (set.numbers = shifted(set, set.numbers, arrow[0] * stepOf(v))), `keys ${set.id}`);
  };
  // Stretches along the floor belong to every set, so they are left out.
  const raised = outline.map(([x, m], i) => {
    const isDrawn = i && (m > 0.002 || outline[i - 1][1] > 0.002);
    return `${isDrawn ? "L" : "M"}${frame.x(x).toFixed(1)} ${frame.y(m).toFixed(1)}`;
  }).join("");
  return h("g.set", {"--colour": colourOf(v, set.id), class: {current: isCurrent, stale: set.isStale},
    onkeydown, tabindex: isCurrent ? 0 : -1, role: "img", "aria-label": `The set ${set.name}`,
    onpointerdown: event => grabSet(event, v, set, frame)},
  h("path.area", {d: areaOf(outline, v, frame)}), h("path.reach", {d: raised}),
  h("path.line", {d: raised}));
}

// Over each set's top. Those that would collide are left to the buttons below.
function namesView(v, frame) {
  const taken = [];
  const current = set => set.id === state.set;
  return [...v.sets].sort((a, b) => current(b) - current(a)).map(set => {
    const outline = outlineOf(set, v);
    const top = Math.max(...outline.map(point => point[1]));
    const peaks = outline.filter(point => point[1] > top - 0.005);
    const name = set.name.length > 16 ? `${set.name.slice(0, 15)}…` : set.name;
    const half = name.length * 3.5 + 3;
    const x = clamp(frame.x((peaks[0][0] + peaks.at(-1)[0]) / 2), half, frame.width - half);
    if (taken.some(other => Math.abs(other.x - x) < other.half + half)) return null;
    taken.push({x, half});
    return h("text.label", {x, y: MARGIN.top - 13, "--colour": colourOf(v, set.id)}, name);
  });
}

function axesView(v, frame) {
  const [left, right] = [frame.x(v.low), frame.x(v.high)];
  return h("g.axes", {},
    [0, 0.5, 1].map(m => [h("path", {d: `M${left} ${frame.y(m)}H${right}`}),
      h("text.level", {x: left - 10, y: frame.y(m) + 4}, m)]),
    ticksOf(v.low, v.high, frame.width / 60).map(x => [
      h("path", {d: `M${frame.x(x)} ${frame.y(1)}V${frame.y(0) + 4}`}),
      h("text", {x: frame.x(x), y: frame.y(0) + 19}, x)]));
}

// The value that is being tried, or that the rules give.
function cursorView(v, frame) {
  const value = v.output ? state.probe.values[v.id] : inputOf(v);
  if (value == null) return null;
  const onpointerdown = event => drag(event, frame, (dx, dy, fine) =>
    tryInputs({[v.id]: clamp(snap(value + dx, stepOf(v) * fine), v.low, v.high)}));
  const text = numeral(v, value);
  const half = Math.max(text.length * 3.6 + 8, 16);
  const x = frame.x(value);
  const tag = clamp(x, half, frame.width - half);
  return h("g.cursor", {class: {movable: !v.output}, onpointerdown: v.output ? null : onpointerdown},
    h("path", {d: `M${x} ${frame.y(1)}V${frame.y(0) + 6}M${x} ${frame.y(0) + 21}v4`}),
    !v.output && v.sets.filter(set => membership(set, value) > 0.002).map(set =>
      h("circle", {cx: x, cy: frame.y(membership(set, value)), r: 3.5, "--colour": colourOf(v, set.id)})),
    h("rect", {x: tag - half, y: frame.y(0) + 24, width: 2 * half, height: 19, rx: 9.5}),
    h("text", {x: tag, y: frame.y(0) + 37.5}, text));
}

function gatheredView(v, frame) {
  const heights = state.probe.shown === v.id && state.probe.gathered;
  if (!heights) return null;
  const points = heights.map((m, i) => [v.low + (v.high - v.low) * i / (heights.length - 1), m]);
  return h("path.gathered", {d: areaOf(points, v, frame)});
}

// Numbers that cannot run make no outline, so the set is drawn as the crowd still has it.
function drawable(set) {
  const running = (flawOf(set) || state.fault?.id === set.id) && runningSet(set.id);
  return running ? {...running, name: set.name, isStale: true} : set;
}

export function chartView(width) {
  const v = {...selected(), sets: selected().sets.map(drawable)};
  const set = v.sets.find(each => each.id === state.set && !each.isStale);
  const frame = frameOf(v, width);
  const ondblclick = event => {
    if (!set || !takesPoints(set)) return;
    const box = event.currentTarget.getBoundingClientRect();
    insertPoint(clamp(snap(frame.valueAt(event.clientX - box.left), stepOf(v)), v.low, v.high),
      snap(unscaled(set, frame.levelAt(event.clientY - box.top)), 0.05));
  };
  return h("svg.chart", {width, height: frame.height, role: "group",
    "aria-label": `The sets of ${v.name}`, ondblclick},
  axesView(v, frame), h("g", {}, v.sets.map(each => setView(v, each, frame))),
  gatheredView(v, frame), h("g", {}, namesView(v, frame)), cursorView(v, frame),
  set && h("g", {"--colour": colourOf(v, set.id)},
    handlesOf(set).map((handle, i) => handleView(v, set, handle, i, frame))));
}
