// The main page: it keeps the panel true to the run and the picture, and sends what is asked.
import { element, run } from "./api.js";
import { moveOfKey } from "./gestures.js";
import { ACTIONS, eventLabel } from "./match.js";
import { LivePicture } from "./picture.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const CHART_POINTS = 240;

const $ = (id) => document.getElementById(id);
export const picture = new LivePicture($("picture"));

function control(command, done) {
  run.control(command).then(() => done && picture.tell(done), (error) => picture.tell(error.message));
}

// Writing the same text again would undo a selection of it.
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Children are made again only when `items` change, so that a button lasts from press to release.
const filledWith = new Map();
function fill(parent, items, make) {
  const key = JSON.stringify(items);
  if (filledWith.get(parent) !== key) parent.replaceChildren(...items.flatMap(make));
  filledWith.set(parent, key);
  return parent.children;
}

// ---- Time ----

function clock(seconds) {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

function showTime({ time, duration, paused, finished, speed, rate }) {
  document.body.classList.toggle("paused", paused);
  $("play").ariaLabel = paused ? "Play" : "Pause";
  write($("time"), clock(time));
  write($("duration"), clock(duration).slice(0, -2));
  const slow = rate < 0.8 * speed ? `managing ${Number(rate.toPrecision(2))}×` : "";
  write($("pace"), !paused ? slow : finished ? "the scene is over" : "paused");
  $("progress").value = duration ? time / duration : 1;
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  fill($("speed"), speeds, (value) => element("option", { value }, `${value}×`));
  if ($("speed").dataset.shown !== String(speed)) $("speed").value = $("speed").dataset.shown = speed;
}

function changeSpeed(places) {
  const option = $("speed").options[$("speed").selectedIndex + places];
  if (option) control({ do: "speed", speed: Number(option.value) });
}

$("play").onclick = () => control({ do: run.state?.paused ? "play" : "pause" });
$("step").onclick = () => control({ do: "step" });
$("restart").onclick = () => control({ do: "restart" });
$("speed").onchange = () => changeSpeed(0);

// ---- Counts ----

let samples = [];

function showChart(time, present) {
  if (samples.at(-1)?.[0] > time) samples = [];
  if (samples.at(-1)?.[0] !== time) samples.push([time, present]);
  if (samples.length > CHART_POINTS) samples = samples.filter((_, i) => i % 2 === 0);
  $("history").hidden = samples.every(([, count]) => count === present); // A flat line says nothing.
  const start = samples[0][0];
  const most = Math.max(1, ...samples.map(([, count]) => count));
  const points = samples.map(([at, count]) => [(100 * (at - start)) / (time - start || 1), 30 - (30 * count) / most]);
  const line = [...points, [100, points.at(-1)[1]]].join(" ");
  write($("history").lastElementChild, `Here since ${clock(start).slice(0, -2)}; at most ${most.toLocaleString()}`);
  $("chart").firstChild.setAttribute("points", `0,30 ${line} 100,30`);
  $("chart").lastChild.setAttribute("points", line);
}

function showCounts({ counts, time }) {
  for (const key of ["present", "left", "not_entered"]) write($(key), counts[key].toLocaleString());
  for (const key of ["left", "not_entered"]) $(key).parentNode.hidden = !counts[key];
  $("unreachable").hidden = !counts.unreachable;
  write($("unreachable"), `${counts.unreachable.toLocaleString()} with no way to their goal`);
  showChart(time, counts.present);
}

// ---- Barriers and the match ----

function makeBarrier(name) {
  const button = element("button", { role: "switch", title: name },
    element("span", { className: "name" }, name), element("span", { className: "state" }));
  button.onclick = () => control({ do: button.dataset.state === "open" ? "close" : "open", barrier: name });
  return button;
}

function showBarriers({ barriers }) {
  $("barriers").hidden = !barriers.length;
  const buttons = fill($("barrier-list"), barriers.map(({ name }) => name), makeBarrier);
  barriers.forEach(({ state }, i) => {
    buttons[i].dataset.state = state;
    buttons[i].ariaChecked = state === "open";
    write(buttons[i].lastChild, state);
  });
}

function makeEvent(event) {
  const name = eventLabel(event);
  const buttons = ["Home", "Away"].map((side) => {
    const team = side.toLowerCase();
    const ariaLabel = `${name}: ${team}`;
    return element("button", { ariaLabel, onclick: () => control({ do: "match", event, team }, ariaLabel) }, side);
  });
  return [element("span", {}, name), ...buttons];
}

function toned(node, tone) {
  node.style.setProperty("--tone", tone);
  return node;
}

function showMatch({ match }) {
  $("match").hidden = !match;
  if (!match) return;
  fill($("events"), match.events, makeEvent);
  const bars = fill($("mix"), ACTIONS, ([, tone]) => toned(element("span"), tone));
  const rows = fill($("legend"), ACTIONS, ([name, tone]) => toned(element("li", {}, name, element("b")), tone));
  ACTIONS.forEach(([, , keys], i) => {
    const count = keys.reduce((sum, key) => sum + match.actions[key], 0);
    bars[i].style.flexGrow = count;
    write(rows[i].lastChild, count.toLocaleString());
  });
}

$("wave").onclick = () => {
  const near = picture.about?.person?.at ?? picture.about?.view.to;
  if (near) control({ do: "wave", near: near.slice(0, 2) }, "A few of them try to start a wave");
};

// ---- This viewer's camera and person ----

function showCameras() {
  const { cameras, storeys } = run.state;
  const choices = (cameras.length ? cameras : ["The scene's"]).map((name, index) => [name, { kind: "scene", index }]);
  choices.push(["Overhead", { kind: "overhead" }]);
  const buttons = fill($("cameras"), choices, ([name, camera]) =>
    element("button", { onclick: () => picture.cutTo(camera) }, name));
  choices.forEach(([, { kind, index }], i) => {
    buttons[i].ariaPressed = kind === picture.camera.kind && index === picture.camera.index;
  });
  $("cut").hidden = storeys.length < 2;
  fill($("cut"), storeys, (_, value) =>
    element("option", { value }, value ? `Lift off ${value} ${value > 1 ? "storeys" : "storey"}` : "Storeys as in the scene"));
}

function showPerson() {
  const { person } = picture.about;
  const wasHidden = $("person").hidden;
  $("person").hidden = !person;
  if (!person) return;
  // On a phone the card lies over the picture, and the panel stays where it is.
  if (wasHidden && getComputedStyle($("person")).position === "static") $("person").parentNode.scrollTop = 0;
  write($("person-name"), `Person ${person.id}`);
  const cells = fill($("facts"), person.facts.map(([name]) => name), (name) => [element("dt", {}, name), element("dd")]);
  person.facts.forEach(([, value], i) => write(cells[2 * i + 1], value));
  for (const kind of ["follow", "eyes"]) $(kind).ariaPressed = picture.camera.kind === kind;
}

function escort(kind) {
  if (!picture.person) return;
  picture.cutTo(picture.camera.kind === kind ? picture.about.view : { kind, person: picture.person });
}

$("follow").onclick = () => escort("follow");
$("eyes").onclick = () => escort("eyes");
$("more").onclick = () => ($("more").ariaExpanded = $("person").classList.toggle("whole"));
$("let-go").onclick = () => picture.choose(0);
$("cut").onchange = () => {
  picture.cut = Number($("cut").value);
  picture.redraw();
};

// ---- Keys and news ----

const KEYS = {
  " ": () => $("play").click(),
  ".": () => $("step").click(),
  "[": () => changeSpeed(-1),
  "]": () => changeSpeed(1),
  f: () => escort("follow"),
  e: () => escort("eyes"),
  c: () => picture.cutTo({ kind: "scene", index: 0 }),
  o: () => picture.cutTo({ kind: "overhead" }),
  Escape: () => picture.choose(0),
};

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, select") || (event.key === " " && event.target.matches("button"));
  if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const move = moveOfKey(event);
  if (move) picture.move(move);
  else if (Object.hasOwn(KEYS, event.key)) KEYS[event.key]();
  else return;
  event.preventDefault();
});

run.addEventListener("state", () => {
  const { state } = run;
  document.body.classList.remove("lost");
  document.title = `${state.scene} - throng`;
  write($("scene"), state.scene);
  write($("viewers"), `${state.viewers} watching`);
  $("rules").hidden = !state.rules;
  for (const show of [showTime, showCounts, showBarriers, showMatch, showCameras]) show(state);
});

run.addEventListener("trouble", () => {
  document.body.classList.add("lost");
  write($("viewers"), "offline");
});

picture.addEventListener("picture", () => {
  showCameras();
  showPerson();
});
