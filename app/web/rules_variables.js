// The list of variables, which is also where inputs are tried and outputs are read.
import {h, iconButton, numberField} from "./rules_dom.js";
import {addVariable, clamp, isEvent, numeral, stepOf} from "./rules_model.js";
import {edit, inputOf, look, select, state, tryInputs} from "./rules_store.js";

function mark(variable) {
  const isHers = id => id === variable.id || variable.sets.some(set => set.id === id);
  if (isHers(state.fault?.id)) return h("span.mark.bad", {title: "Has an error"}, "!");
  return state.warnings.some(w => isHers(w.id)) && h("span.mark", {title: "Has a warning"}, "!");
}

function slider(v) {
  const step = stepOf(v);
  const set = value => tryInputs({[v.id]: clamp(value, v.low, v.high)});
  return [
    h("input", {type: "range", "aria-label": `Try ${v.name}`, min: v.low, max: v.high, step,
      value: inputOf(v), oninput: event => set(Number(event.target.value))}),
    numberField(`Value of ${v.name}`, Number(inputOf(v).toPrecision(7)), set, {step})];
}

function meter(v) {
  const value = state.probe.values[v.id];
  const share = x => clamp((x - v.low) / (v.high - v.low), 0, 1);
  const [zero, now] = [share(0), share(value ?? 0)];
  const isSilent = state.probe.silent.includes(v.id);
  return [h("span.meter", {"--from": Math.min(zero, now), "--to": Math.max(zero, now), "--zero": zero,
    class: {zeroed: v.low <= 0 && v.high >= 0}}),
    h("output", {class: {silent: isSilent}, title: isSilent && "No rule fires, so this is its default"},
      numeral(v, value))];
}

// A long name breaks after an underscore, since its end may be all that tells it from another.
const breakable = name => name.split(/(?<=_)/).map(part => [part, h("wbr", {})]);

function row(v) {
  const open = () => {
    select(v);
    look({tab: "edit"});
  };
  return h("li", {key: v.id, class: {current: v.id === state.variable}, "data-name": v.name},
    h("button.name", {type: "button", title: v.name, onclick: open,
      "aria-current": v.id === state.variable && "true"}, h("span", {}, breakable(v.name)), mark(v)),
    v.output ? meter(v) : slider(v));
}

function group(title, variables, add) {
  return h("section", {hidden: !variables.length && !add},
    h("header", {}, h("h2", {}, title), add), h("ul", {}, variables.map(row)));
}

export function variablesView() {
  const {doc, spectators} = state;
  const adder = (label, output) => spectators &&
    iconButton("plus", label, () => edit(() => select(addVariable(doc, output))));
  const events = doc.variables.filter(v => spectators && isEvent(v));
  return [
    group("Try inputs", doc.variables.filter(v => !v.output && !events.includes(v)),
      adder("Add an input", false)),
    group("Try events", events),
    group("Outputs", doc.variables.filter(v => v.output), adder("Add an output", true))];
}
