// What surrounds the chart: a variable's name and settings, and the exact numbers of a set.
import {focusHandle, insertPoint, removePoint} from "./rules_chart.js";
import {button, counted, h, iconButton, labelled, menu, numberField, sentenceCase, textField, tick,
  wordMenu} from "./rules_dom.js";
import {addSet, colourOf, concludes, dropRules, ownerOf, reads, snap, stepOf, termsOf} from "./rules_model.js";
import {cornersOf, flawOf, hasPoints, reshape, SHAPES, takesPoints} from "./rules_shapes.js";
import {edit, look, notifyDeleted, runningSet, selected, selectedSet, state, tryInputs, undo}
  from "./rules_store.js";

const setter = (part, key) => value => edit(() => (part[key] = value));
const withRules = (name, count) => (count ? `${name} and ${counted(count, "rule")}` : name);

const flawIn = set => flawOf(set, runningSet(set.id)?.numbers);

// The server words its refusals for those who write files.
export function faultText() {
  const {id, error} = state.fault;
  const set = ownerOf(state.doc, id)?.sets.find(each => each.id === id);
  const flaw = set && flawIn(set);
  return `${sentenceCase(flaw?.text ?? error)} The crowd keeps the last good rules.`;
}

export function faultView(...ids) {
  return ids.includes(state.fault?.id) &&
    h("p.note.bad.fault", {role: "alert"}, h("span", {}, faultText()), button("Undo", undo));
}

function warningView(v, warning) {
  const set = v.sets.find(each => each.id === warning.id);
  if (set) return h("p.note", {}, `${set.name} is 0 all through the range, so concluding it does nothing.`);
  if (warning.id !== v.id) return null;
  if (warning.kind === "idle")
    return h("p.note", {}, "No rule reads this output, and spectators act only on Applaud, Cheer, " +
      "Protest, Jump, Stand, Join, Involvement, Mood_Change and Temper_Change.");
  const share = warning.share < 0.01 ? "under 1%" : `about ${Math.round(100 * warning.share)}%`;
  const result = v.keep ? "keeps its value" : v.default == null ? "has no value" : `is ${v.default}`;
  return h("p.note.gap", {}, h("span", {}, `Gap: no rule fires for ${share} of inputs. There it ${result}.`),
    button("Show me", () => tryInputs(warning.example)));
}

export function notesView() {
  const v = selected();
  return [faultView(v.id, ...v.sets.map(set => set.id)), state.warnings.map(w => warningView(v, w))];
}

// ---- The variable ----

function deleteVariable(v) {
  let count;
  edit(doc => {
    count = dropRules(doc, rule => reads(rule, v) || concludes(rule, v));
    doc.variables.splice(doc.variables.indexOf(v), 1);
  });
  notifyDeleted(withRules(v.name, count));
}

function settingsView(v) {
  const step = stepOf(v);
  return h("div.fields.settings", {},
    labelled("Range", numberField("Low end", v.low, setter(v, "low"), {step}), "to",
      numberField("High end", v.high, setter(v, "high"), {step})),
    v.output && [
      labelled("Default", numberField("Default", v.default, setter(v, "default"),
        {step, blank: true, placeholder: "none"})),
      labelled("Method", wordMenu("Method", v.method, state.words.method, setter(v, "method"))),
      labelled("Gather", wordMenu("Gather", v.gather, state.words.gather, setter(v, "gather"))),
      tick("Keep the last value", v.keep, setter(v, "keep"))],
    tick("Clamp to the range", v.clamp, setter(v, "clamp")),
    state.spectators && state.doc.variables.length > 1 &&
      button("Delete variable", () => deleteVariable(v), {class: {danger: true}}));
}

export function headingView() {
  const v = selected();
  return [
    h("div.heading", {key: v.id, class: {wordy: v.description.length > 32}},
      textField("Name of the variable", v.name, setter(v, "name"), {class: {title: true},
        readonly: !state.spectators, "--length": v.name.length}),
      h("span.kind", {}, v.output ? "output" : "input"),
      textField("Description", v.description, setter(v, "description"),
        {class: {description: true}, placeholder: "Add a description"}),
      button("Settings", () => look({showsSettings: !state.showsSettings}),
        {"aria-expanded": String(Boolean(state.showsSettings))})),
    state.showsSettings && settingsView(v)];
}

// ---- The set ----

function newSet(v) {
  const places = [0.3, 0.5, 0.7].map(share => snap(v.low + share * (v.high - v.low), stepOf(v)));
  const isSingleton = v.sets[0]?.shape === "Singleton";
  edit(doc => {
    state.set = (isSingleton ? addSet(doc, v, "New", "Singleton", [places[1]])
      : addSet(doc, v, "New", "Coordinates", SHAPES.Coordinates.fit(places[0], places[1], ...places.slice(1)))).id;
  });
  const name = document.querySelector("input.set-name");
  name.focus();
  name.select();
}

function deleteSet(v, set) {
  let count;
  edit(doc => {
    count = dropRules(doc, rule => termsOf(rule).some(term => term.set === set.id));
    v.sets.splice(v.sets.indexOf(set), 1);
  });
  notifyDeleted(withRules(set.name, count));
}

// In the middle of the longest stretch between two.
function splitLongest(v, set) {
  const own = cornersOf(set).map(corner => corner[0]);
  const xs = own.length > 1 ? own : [v.low, ...own, v.high];
  const gaps = xs.slice(1).map((x, i) => x - xs[i]);
  const i = gaps.indexOf(Math.max(...gaps));
  insertPoint(snap(xs[i] + gaps[i] / 2, stepOf(v) / 10));
}

function numbersView(v, set) {
  const flaw = flawIn(set);
  const running = state.fault?.id === set.id && runningSet(set.id);
  const isBad = i => (flaw ? i === flaw.index : running?.shape === set.shape && running.numbers[i] !== set.numbers[i]);
  const field = (label, i, step) =>
    numberField(label, set.numbers[i], setter(set.numbers, i), {step, "aria-invalid": isBad(i) && "true"});
  if (!hasPoints(set))
    return SHAPES[set.shape].fields.map((name, i) =>
      labelled(name, field(name, i, /slope/i.test(name) ? 0.1 : stepOf(v))));
  return cornersOf(set).map((_, i) => h("div.field.point", {class: {current: i === state.point}},
    h("span.caption", {}, h("span", {onclick: () => focusHandle(i)}, `Point ${i + 1}`),
      set.numbers.length > 2 &&
        button("×", () => removePoint(i), {"aria-label": `Remove point ${i + 1}`, title: "Remove this point"})),
    h("span.controls", {}, field(`Place of point ${i + 1}`, 2 * i, stepOf(v)),
      field(`Membership of point ${i + 1}`, 2 * i + 1, 0.05))));
}

function setFields(v, set) {
  const shapes = Object.keys(SHAPES).map(shape =>
    [shape, shape === "Coordinates" ? "Points" : shape.replace(/(.)([A-Z])/g, "$1 $2")]);
  return h("div.fields", {key: set.id, "--colour": colourOf(v, set.id)},
    labelled("Set", textField("Name of the set", set.name, setter(set, "name"), {class: {"set-name": true}})),
    labelled("Shape", menu("Shape", set.shape, shapes, shape => edit(() => reshape(set, shape, v)))),
    numbersView(v, set),
    (state.showsSettings || set.height !== 1 || set.complement) && [
      labelled("Height", numberField("Height", set.height, setter(set, "height"),
        {step: 0.05, "aria-invalid": !(set.height > 0 && set.height <= 1) && "true"})),
      tick("Complement", set.complement, setter(set, "complement")),
      labelled("Description", textField("Description of the set", set.description, setter(set, "description")))],
    h("span.tools", {}, takesPoints(set) && iconButton("plus", "Add a point", () => splitLongest(v, set)),
      iconButton("bin", "Delete this set", () => deleteSet(v, set))));
}

export function setsView() {
  const v = selected();
  const chip = set => button(set.name, () => look({set: set.id, point: -1}), {class: {chip: true},
    "--colour": colourOf(v, set.id), "aria-pressed": String(set.id === state.set)});
  return [
    h("div.chips", {}, v.sets.map(chip), button("+ Set", () => newSet(v), {class: {add: true}}),
      h("span.hint", {}, h("span", {}, "Drag points or sets."), h("span", {}, "Double-click to add or remove a point."))),
    selectedSet() && setFields(v, selectedSet())];
}
