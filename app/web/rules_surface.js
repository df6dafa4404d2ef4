// The control surface: an output over two inputs, as a landscape to turn or as a map to point at.
import {h, menu, switcher} from "./rules_dom.js";
import {clamp, snap, stepOf, ticksOf, variableOf} from "./rules_model.js";
import {inputOf, look, redraw, state, tryInputs} from "./rules_store.js";

// As in `throng fuzzy plot`. It lightens all the way.
const RAMP = [[70, 35, 115], [55, 95, 150], [35, 150, 145], [105, 200, 105], [248, 228, 70]];
const MAP_MARGIN = {left: 52, right: 14, top: 10, bottom: 40};
const view = {isMap: false, turn: null, axes: "", drawn: ""};

function colourAt(height, light) {
  const along = clamp(height * 4, 0, 3.999);
  const [from, to] = RAMP.slice(Math.floor(along));
  return `rgb(${from.map((value, i) => Math.round((value + (to[i] - value) * (along % 1)) * light))})`;
}

// Takes u and v along the inputs and w up, each from 0 to 1. Gives x, y and nearness.
function projector(width, height) {
  const {left, right, top, bottom} = MAP_MARGIN;
  if (view.isMap)
    return (u, v) => [left + u * (width - left - right), top + (1 - v) * (height - top - bottom), 0];
  const [cos, sin] = [Math.cos(view.turn), Math.sin(view.turn)];
  const size = Math.min((width - 64) / 1.42, (height - 44) / 1.08);
  return (u, v, w) => {
    const [along, near] = [(u - 0.5) * cos - (v - 0.5) * sin, -(u - 0.5) * sin - (v - 0.5) * cos];
    return [width / 2 + 8 + size * along, (height - 26) / 2 + size * (0.4 * near - 0.5 * (w - 0.5)), near];
  };
}

// With the lowest corner in front, so that high ground hides nothing.
function bestTurn({heights, cells}) {
  const at = (u, v) => heights[v * cells * (cells + 1) + u * cells] ?? -Infinity;
  const rises = [at(1, 1) - at(0, 0), at(1, 0) - at(0, 1), at(0, 0) - at(1, 1), at(0, 1) - at(1, 0)]
    .map(rise => rise || 0);
  return 0.68 + rises.indexOf(Math.max(...rises)) * Math.PI / 2;
}

function trace(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

function drawCells(pen, project, {heights, cells}, share, inks) {
  const all = [];
  for (let j = 0; j < cells; j++)
    for (let i = 0; i < cells; i++) {
      const corners = [[i, j], [i + 1, j], [i + 1, j + 1], [i, j + 1]];
      const values = corners.map(([a, b]) => heights[b * (cells + 1) + a]);
      const isGap = values.includes(null);
      const ws = values.map(value => (isGap ? 0 : share(value)));
      const points = corners.map(([a, b], k) => project(a / cells, b / cells, ws[k]));
      const light = view.isMap ? 1 : clamp(1 + (ws[1] - ws[3]) * cells * 0.025, 0.9, 1.08);
      all.push({points, near: points[0][2] + points[2][2], i, j, isGap,
        colour: isGap ? inks.gap : colourAt((ws[0] + ws[1] + ws[2] + ws[3]) / 4, light)});
    }
  for (const {points, colour, i, j, isGap} of all.sort((a, b) => a.near - b.near)) {
    trace(pen, points);
    pen.closePath();
    pen.fillStyle = pen.strokeStyle = colour;
    pen.fill();
    pen.stroke();
    if (view.isMap || isGap) continue;
    pen.strokeStyle = "#0003";
    for (const [isRuled, from, to] of [[j % 4 === 0, 0, 1], [i % 4 === 3, 1, 2], [j % 4 === 3, 2, 3], [i % 4 === 0, 3, 0]]) {
      if (!isRuled) continue;
      trace(pen, [points[from], points[to]]);
      pen.stroke();
    }
  }
}

function drawInputAxis(pen, project, variable, index, inks) {
  const at = (along, out) => (index ? project(out, along, 0) : project(along, out, 0));
  const side = !view.isMap && at(0.5, 1)[2] > at(0.5, 0)[2] ? 1 : 0;
  const [edge, middle] = [at(0.5, side), at(0.5, 0.5)];
  const length = Math.hypot(edge[0] - middle[0], edge[1] - middle[1]);
  const out = [0, 1].map(i => (edge[i] - middle[i]) / length);
  pen.fillStyle = inks.faint;
  for (const value of ticksOf(variable.low, variable.high, view.isMap ? 4 : 2)) {
    const along = (value - variable.low) / (variable.high - variable.low);
    trace(pen, [at(along, 0), at(along, 1)]);
    pen.stroke();
    const [x, y] = at(view.isMap ? along : 0.04 + 0.92 * along, side);
    pen.fillText(value, x + 16 * out[0], y + (view.isMap ? 11 * out[1] : 5 + 10 * out[1]));
  }
  const [from, to] = [at(0, side), at(1, side)].sort((a, b) => a[0] - b[0] || b[1] - a[1]);
  pen.save();
  pen.translate(edge[0], edge[1]);
  pen.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
  pen.fillStyle = inks.ink;
  pen.fillText(variable.name, 0, view.isMap && index ? -41 : 30, 170);
  pen.restore();
}

function drawHeightAxis(pen, project, range, share, inks) {
  const corners = [[0, 0], [1, 0], [1, 1], [0, 1]];
  const least = key => corners.reduce((a, b) => (key(project(...b, 0)) < key(project(...a, 0)) ? b : a));
  const [left, back, right] = [least(p => p[0]), least(p => p[2]), least(p => -p[0])];
  pen.fillStyle = inks.faint;
  pen.textAlign = "right";
  for (const value of ticksOf(range.low, range.high, 3)) {
    const points = [left, back, right].map(corner => project(...corner, share(value)));
    trace(pen, points);
    pen.stroke();
    pen.fillText(value, points[0][0] - 6, points[0][1] - 3);
  }
}

function drawMarker(pen, project, axes, height) {
  const [u, v] = axes.map(axis => (inputOf(axis) - axis.low) / (axis.high - axis.low));
  const [x, y] = project(u, v, height);
  pen.beginPath();
  pen.arc(x, y, 5, 0, 2 * Math.PI);
  Object.assign(pen, {fillStyle: "#fff", strokeStyle: "#111", lineWidth: 2});
  pen.fill();
  pen.stroke();
}

// What the surface covers, in round numbers.
function rangeOf(surface, output) {
  const values = surface.heights.filter(value => value !== null);
  const step = 10 * stepOf(output);
  const low = Math.floor(Math.min(...values, output.high) / step + 1e-4) * step;
  return {low, high: Math.max(Math.ceil(Math.max(...values) / step - 1e-4) * step, low + step)};
}

function current() {
  const {surface} = state.probe;
  const [output, ...axes] = [surface?.output, ...(surface?.across ?? [])].map(id => variableOf(state.doc, id));
  return output && axes.every(Boolean) ? {surface, output, axes} : null;
}

export function drawSurface(canvas) {
  const now = current();
  const {clientWidth: width, clientHeight: height} = canvas;
  const style = getComputedStyle(canvas);
  const key = JSON.stringify([now?.surface, state.probe.values, state.inputs, width, height, view.isMap, view.turn]);
  if (key === view.drawn || !width) return;
  view.drawn = key;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  if (!now) return;
  const {surface, output, axes} = now;
  if (view.axes !== `${surface.output} ${surface.across}`) view.turn = bestTurn(surface);
  view.axes = `${surface.output} ${surface.across}`;
  const inks = {ink: style.color, faint: style.caretColor, rule: style.borderTopColor, gap: style.outlineColor};
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, {font: `11px ${style.fontFamily}`, textAlign: "center", textBaseline: "middle",
    strokeStyle: inks.rule, lineJoin: "round"});
  const project = projector(width, height);
  const range = rangeOf(surface, output);
  const share = value => clamp((value - range.low) / (range.high - range.low), 0, 1);
  axes.forEach((axis, index) => drawInputAxis(pen, project, axis, index, inks));
  if (!view.isMap) drawHeightAxis(pen, project, range, share, inks);
  drawCells(pen, project, surface, share, inks);
  drawMarker(pen, project, axes, share(state.probe.values[output.id] ?? range.low));
}

function point(event, axes) {
  const box = event.currentTarget.getBoundingClientRect();
  const project = projector(box.width, box.height);
  const [from, to] = [project(0, 0), project(1, 1)];
  const pixel = [event.clientX - box.left, event.clientY - box.top];
  tryInputs(Object.fromEntries(axes.map((v, i) => [v.id,
    snap(v.low + (v.high - v.low) * clamp((pixel[i] - from[i]) / (to[i] - from[i]), 0, 1), stepOf(v))])));
}

function follow(event) {
  if (!event.currentTarget.hasPointerCapture(event.pointerId) || !current()) return;
  if (view.isMap) return point(event, current().axes);
  view.turn += (event.clientX - view.grip) / 90;
  view.grip = event.clientX;
  redraw();
}

function grab(event) {
  event.currentTarget.setPointerCapture(event.pointerId);
  view.grip = event.clientX;
  follow(event);
}

function legendView({surface, output}) {
  const {low, high} = rangeOf(surface, output);
  return [h("span", {}, snap(low, stepOf(output))), h("span.ramp", {}), h("span", {}, snap(high, stepOf(output))),
    surface.heights.includes(null) && h("span.hole", {}, "no rule fires")];
}

export function surfaceView() {
  const options = output => state.doc.variables.filter(v => v.output === output).map(v => [v.id, v.name]);
  const across = state.across ?? current()?.surface.across ?? [];
  const axis = (label, i) => menu(label, across[i], options(false), id =>
    look({across: id === across[1 - i] ? across.toReversed() : i ? [across[0], id] : [id, across[1]]}));
  const setMap = isMap => {
    view.isMap = isMap;
    redraw();
  };
  const missing = state.probe.surface?.missing;
  return [
    h("header", {}, h("h2", {}, "Surface"), switcher(view.isMap, [[false, "3D"], [true, "Map"]], setMap)),
    h("p.over", {}, menu("Output of the surface", state.output, options(true), output => look({output, across: null})),
      "over", axis("First input", 0), "and", axis("Second input", 1)),
    h("canvas", {role: "img", "aria-label": "The control surface", class: {map: view.isMap},
      onpointerdown: grab, onpointermove: follow}),
    h("p.legend", {}, current() && legendView(current()),
      h("span.hint", {}, missing ?? (view.isMap ? "Point to try inputs" : "Drag to turn")))];
}
