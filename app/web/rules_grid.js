// The rules of the form "if A is a and B is b", as a table of A's sets against B's.
import {counted, h, menu} from "./rules_dom.js";
import {addRule, colourOf, dropRules, newTest, ownerOf, variableOf} from "./rules_model.js";
import {edit, look, state} from "./rules_store.js";

// The two sets that a rule tests, or null if it is of another form.
function pairOf({if: {join, parts, hedges}, then}) {
  const isPlain = term => !term.parts && !term.fired && !term.hedges.length;
  return join === "and" && !hedges.length && parts.length === 2 && parts.every(isPlain) &&
    then.length === 1 && isPlain(then[0]) ? parts.map(part => part.set) : null;
}

function commonestAxes(rules, choices) {
  const counts = new Map();
  for (const pair of rules.map(pairOf).filter(Boolean)) {
    const ids = pair.map(set => ownerOf(state.doc, set).id).sort((a, b) => a - b);
    if (ids[0] !== ids[1]) counts.set(ids.join(), (counts.get(ids.join()) ?? 0) + 1);
  }
  const [best] = [...counts].sort((a, b) => b[1] - a[1]);
  return best ? best[0].split(",").map(Number) : choices.slice(0, 2).map(v => v.id);
}

function cellView(output, row, column, rule) {
  const choose = set => edit(doc => {
    if (!rule && set) addRule(doc, {join: "and", parts: [newTest(row.id), newTest(column.id)], hedges: []}, set);
    else if (set) rule.then[0].set = set;
    else dropRules(doc, each => each === rule);
  });
  const set = rule?.then[0].set ?? 0;
  return h("td.cell", {"--strength": state.probe.strengths[rule?.id] ?? 0,
    class: {fires: state.probe.strengths[rule?.id] > 0}},
  menu(`${row.name} and ${column.name}`, set, [[0, "–"], ...output.sets.map(s => [s.id, s.name])], choose,
    {class: {tint: rule}, "--colour": rule && colourOf(output, set)}),
  rule && rule.weight !== 1 && h("small", {}, `× ${rule.weight}`));
}

export function gridView(output, rules) {
  const choices = state.doc.variables.filter(v => v !== output && v.sets.length);
  if (choices.length < 2) return h("p.empty", {}, "A grid needs two other variables.");
  if (!state.gridAxes?.every(id => choices.some(v => v.id === id)))
    state.gridAxes = commonestAxes(rules, choices);
  const [down, along] = state.gridAxes.map(id => variableOf(state.doc, id));
  const axis = (label, index) => menu(label, state.gridAxes[index],
    choices.filter(v => v.id !== state.gridAxes[1 - index]).map(v => [v.id, v.name]),
    id => look({gridAxes: state.gridAxes.with(index, id)}));
  const rest = new Set(rules);
  const heading = (v, set, scope) => h("th", {scope, "--colour": colourOf(v, set.id)}, set.name);
  const body = down.sets.map(row => h("tr", {}, heading(down, row, "row"), along.sets.map(column => {
    const rule = rules.find(each => [row, column].every(set => pairOf(each)?.includes(set.id)));
    rest.delete(rule);
    return cellView(output, row, column, rule);
  })));
  return h("div.grid", {},
    h("table", {}, h("tr", {}, h("td", {}), h("td", {colspan: along.sets.length}, axis("Columns", 1))),
      h("tr", {}, h("td", {}, axis("Rows", 0)), along.sets.map(set => heading(along, set, "col"))), body),
    rest.size > 0 && h("p.empty", {}, `The list has ${counted(rest.size, "other rule")} for ${output.name}.`));
}
