// The shapes of sets: how each is drawn, and where it is held. The server has the last word on
// what they mean; these curves only follow the hand without waiting for it.
import {clamp, snap, stepOf} from "./rules_model.js";

const gaussian = (offset, deviation) => Math.exp(-(offset ** 2) / (2 * deviation ** 2));
const sigmoid = (x, inflection, slope) => 1 / (1 + Math.exp(-slope * (x - inflection)));

function rise(x, start, end) {
  const m = x >= end ? 1 : x <= start ? 0 : (x - start) / (end - start);
  return m <= 0.5 ? 2 * m * m : 1 - 2 * (1 - m) ** 2;
}

// `levels` are the memberships at numbers that are all places, which stay in order unless `loose`.
// Otherwise `places` lists those that are, and each of `widths` is [number, its place, scale]. A
// scale of 0 marks a slope. `fit` takes the left foot, the two ends of the top and the right foot.
const bump = (scale, at) => ({fields: ["Centre", "Width"], places: [0], widths: [[1, 0, scale]], at,
  fit: (a, b, c, d) => [(b + c) / 2, d - a]});
const normal = (scale, at) => ({...bump(scale, at), fields: ["Mean", "Deviation"],
  fit: (a, b, c, d) => [(b + c) / 2, (d - a) / 5]});
const sigmoids = (sign, at) => ({fields: ["Left", "Left slope", "Right slope", "Right"],
  places: [0, 3], widths: [[1, 0, 0], [2, 3, 0]], at,
  fit: (a, b, c, d) => [(a + b) / 2, 16 / (d - a), sign * 16 / (d - a), (c + d) / 2]});
const CORNERS = {fields: ["Left foot", "Left top", "Right top", "Right foot"], levels: [0, 1, 1, 0],
  fit: (...corners) => corners};

export const SHAPES = {
  Coordinates: {fit: (a, b, c, d) => (b < c ? [a, 0, b, 1, c, 1, d, 0] : [a, 0, b, 1, d, 0])},
  Triangle: {fields: ["Left", "Peak", "Right"], levels: [0, 1, 0],
    fit: (a, b, c, d) => [a, (b + c) / 2, d]},
  Trapezoid: CORNERS,
  Rectangle: {fields: ["Start", "End"], levels: [1, 1],
    fit: (a, b, c, d) => [(a + b) / 2, (c + d) / 2]},
  Ramp: {fields: ["At 0", "At 1"], levels: [0, 1], loose: true,
    fit: (a, b, c, d) => (a < b ? [a, b] : [d, c])},
  Singleton: {fields: ["Place"], levels: [1], fit: (a, b, c) => [(b + c) / 2]},
  Gaussian: normal(1, (x, n) => gaussian(x - n[0], n[1])),
  LeftGaussian: normal(1, (x, n) => gaussian(Math.max(x - n[0], 0), n[1])),
  RightGaussian: normal(-1, (x, n) => gaussian(Math.min(x - n[0], 0), n[1])),
  GaussianProduct: {fields: ["Left mean", "Left deviation", "Right mean", "Right deviation"],
    places: [0, 2], widths: [[1, 0, -1], [3, 2, 1]],
    at: (x, n) => gaussian(Math.min(x - n[0], 0), n[1]) * gaussian(Math.max(x - n[2], 0), n[3]),
    fit: (a, b, c, d) => [b, (d - a) / 6, c, (d - a) / 6]},
  Bell: {...bump(1, (x, n) => 1 / (1 + Math.abs((x - n[0]) / n[1]) ** (2 * n[2]))),
    fields: ["Centre", "Width", "Slope"], fit: (a, b, c, d) => [(b + c) / 2, (d - a) / 4, 2]},
  Sigmoid: {...bump(0, (x, n) => sigmoid(x, n[0], n[1])), fields: ["Inflection", "Slope"],
    fit: (a, b, c, d) => (a < b ? [(a + b) / 2, 8 / (b - a)] : [(c + d) / 2, -16 / (d - a)])},
  SigmoidDifference: sigmoids(1, (x, n) => Math.abs(sigmoid(x, n[0], n[1]) - sigmoid(x, n[3], n[2]))),
  SigmoidProduct: sigmoids(-1, (x, n) => sigmoid(x, n[0], n[1]) * sigmoid(x, n[3], n[2])),
  SShape: {fields: ["Start", "End"], levels: [0, 1], at: (x, n) => rise(x, n[0], n[1]),
    fit: (a, b, c, d) => [a, a < b ? b : d]},
  ZShape: {fields: ["Start", "End"], levels: [1, 0], at: (x, n) => rise(-x, -n[1], -n[0]),
    fit: (a, b, c, d) => [c < d ? c : a, d]},
  PiShape: {...CORNERS, at: (x, n) => rise(x, n[0], n[1]) * rise(-x, -n[3], -n[2])},
  Cosine: bump(0.5, (x, n) =>
    (Math.abs((x - n[0]) / n[1]) < 0.5 ? (1 + Math.cos(2 * Math.PI * (x - n[0]) / n[1])) / 2 : 0)),
  Concave: {fields: ["Inflection", "End"], levels: [0.5, 1], loose: true,
    at: (x, n) => ((n[0] < n[1]) === (x < n[1]) ? (n[1] - n[0]) / (2 * n[1] - n[0] - x) : 1),
    fit: (a, b, c, d) => (a < b ? [(a + b) / 2, b] : [(c + d) / 2, c])},
  Spike: bump(0.1, (x, n) => Math.exp(-Math.abs(10 * (x - n[0]) / n[1]))),
};

const scaled = (set, m) => (set.complement ? 1 - m * set.height : m * set.height);
export const unscaled = (set, y) => clamp((set.complement ? 1 - y : y) / set.height, 0, 1);
export const hasPoints = set => set.shape === "Coordinates";
export const takesPoints = set => !SHAPES[set.shape].at && set.shape !== "Singleton";

// Of a set with straight sides, before its height and complement.
export function cornersOf({shape, numbers: n}) {
  if (shape === "Coordinates") return n.flatMap((x, i) => (i % 2 ? [] : [[x, n[i + 1]]]));
  const corners = n.map((x, i) => [x, SHAPES[shape].levels[i]]);
  if (shape === "Ramp") return n[1] < n[0] ? corners.reverse() : corners;
  return n.length < 3 ? [[n[0], 0], ...corners, [n.at(-1), 0]] : corners;
}

function plainAt(set, x) {
  if (SHAPES[set.shape].at) return SHAPES[set.shape].at(x, set.numbers) || 0;
  const corners = cornersOf(set);
  const on = corners.filter(corner => corner[0] === x);
  if (on.length) return Math.max(...on.map(corner => corner[1]));
  const next = corners.findIndex(corner => corner[0] > x);
  if (next <= 0) return corners.at(next)[1];
  const [[x0, y0], [x1, y1]] = corners.slice(next - 1, next + 1);
  return y0 + (y1 - y0) * (x - x0) / (x1 - x0);
}

export const membership = (set, x) => scaled(set, plainAt(set, x));

const across = ({low, high}, count) =>
  Array.from({length: count + 1}, (_, i) => low + (high - low) * i / count);

export function outlineOf(set, range) {
  if (SHAPES[set.shape].at) return across(range, 160).map(x => [x, membership(set, x)]);
  const inside = cornersOf(set).filter(([x]) => x >= range.low && x <= range.high);
  const end = x => (inside.some(corner => corner[0] === x) ? [] : [[x, plainAt(set, x)]]);
  return [...end(range.low), ...inside, ...end(range.high)].map(([x, m]) => [x, scaled(set, m)]);
}

// A typed number that a set with points cannot have, as {index, text}, or null. Of two places that
// are out of order, the one to blame is that which differs from the numbers `before`.
export function flawOf(set, before = []) {
  const n = set.numbers;
  const {levels, loose, fields} = SHAPES[set.shape];
  if (!hasPoints(set) && (!levels || loose)) return null;
  const gap = hasPoints(set) ? 2 : 1;
  const nameOf = i => `${fields?.[i] ?? `Point ${Math.floor(i / 2) + 1}`} of ${set.name}`;
  const level = n.findIndex((m, i) => i % gap && (m < 0 || m > 1));
  if (level >= 0)
    return {index: level, text: `${nameOf(level)} cannot be ${n[level]} high: a membership is from 0 to 1`};
  const later = n.findIndex((x, i) => i % gap === 0 && x < n[i - gap]);
  if (later < 0) return null;
  const index = n[later] === before[later] ? later - gap : later;
  const [low, high] = [n[index - gap], n[index + gap]];
  const room = low === undefined ? `at ${high} or less`
    : low <= high ? `between ${low} and ${high}` : `at ${low} or more`;
  return {index, text: `${nameOf(index)} cannot be at ${n[index]}: points go from left to right, so put it ${room}`};
}

// ---- Changing ----

// Each is {name, x, y, move(x, y)}. Only a point of Coordinates is `free` to go up and down.
export function handlesOf(set) {
  const n = set.numbers;
  const {levels, loose, places, widths, fields} = SHAPES[set.shape];
  const between = (x, i, gap) => clamp(x, n[i - gap] ?? -Infinity, n[i + gap] ?? Infinity);
  if (hasPoints(set))
    return cornersOf(set).map(([x, m], i) => ({name: `Point ${i + 1}`, x, y: scaled(set, m),
      free: true, move: (toX, toM) => n.splice(2 * i, 2, between(toX, 2 * i, 2), toM), m}));
  if (levels)
    return n.map((x, i) => ({name: fields[i], x, y: scaled(set, levels[i]), move(to) {
      if (!loose) n[i] = between(to, i, 1);
      else if (to !== n[1 - i]) n[i] = to;
    }}));
  const at = (i, x, move) => ({name: fields[i], x, y: membership(set, x), move});
  return [...places.map(i => at(i, n[i], to => (n[i] = to))),
    ...widths.map(([i, place, scale]) => at(i, n[place] + (scale ? scale * n[i] : 2 / n[i]), to => {
      const reach = to - n[place];
      if (reach) n[i] = Number((scale ? Math.abs(reach / scale) : 2 / reach).toPrecision(4));
    }))];
}

// `numbers`, which were the set's, moved along.
export function shifted(set, numbers, by) {
  const {places} = SHAPES[set.shape];
  const isPlace = i => (hasPoints(set) ? i % 2 === 0 : !places || places.includes(i));
  return numbers.map((value, i) => (isPlace(i) ? Number((value + by).toPrecision(12)) : value));
}

// As near to what it was as the new shape allows.
export function reshape(set, shape, variable) {
  if (shape === "Coordinates" && takesPoints(set)) set.numbers = cornersOf(set).flat();
  else {
    const xs = across(variable, 400);
    const top = Math.max(...xs.map(x => plainAt(set, x)));
    const above = level => xs.filter(x => plainAt(set, x) >= level);
    const [feet, tops] = [above(top * 0.01), above(top * 0.999)];
    const step = stepOf(variable);
    const beyond = xs[1] - xs[0];
    let corners = [feet[0] - beyond, tops[0], tops.at(-1), feet.at(-1) + beyond]
      .map(x => clamp(snap(x, step), variable.low, variable.high));
    if (set.shape === "Singleton" || corners[0] === corners[3])
      corners = [-10, 0, 0, 10].map(steps => set.numbers[0] + steps * step);
    set.numbers = SHAPES[shape].fit(...corners).map(x => Number(x.toPrecision(6)));
  }
  set.shape = shape;
}

// Returns the new point's place in the order.
export function addPoint(set, x, m) {
  const corners = cornersOf(set);
  const index = corners.filter(corner => corner[0] <= x).length;
  corners.splice(index, 0, [x, m ?? Number(plainAt(set, x).toFixed(3))]);
  set.shape = "Coordinates";
  set.numbers = corners.flat();
  return index;
}
