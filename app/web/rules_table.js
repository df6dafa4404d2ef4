// Rules as sentences whose every word is a menu, or as text for those who would rather type.
import {button, counted, h, iconButton, labelled, menu, numberField, sentenceCase, switcher, wordMenu}
  from "./rules_dom.js";
import {faultView} from "./rules_fields.js";
import {gridView} from "./rules_grid.js";
import {addRule, allRules, blockOf, colourOf, concludes, dropRules, freshId, hedgeWords, newTest,
  ownerOf, reads, sentenceOf, testsOf} from "./rules_model.js";
import {drawNow, edit, look, notifyDeleted, parse, selected, state} from "./rules_store.js";

const HEDGES = ["", "not", "very", "somewhat", "extremely", "not very"];
const MOST_SHOWN = 300;

const usable = output => state.doc.variables.filter(v => v.output === output && v.sets.length);

function unusedTest(rule) {
  const choices = usable(false);
  const variable = choices.find(v => !rule || !reads(rule, v)) ?? choices[0];
  return newTest((variable?.sets[0] ?? {id: testsOf(rule.if)[0].set}).id);
}

function hedgeMenu(term, verb) {
  const now = hedgeWords(term.hedges).join(" ");
  const options = [...new Set([...HEDGES, now])].map(words => [words, `${verb} ${words}`.trim() || "·"]);
  return menu("Hedge", now, options, words => edit(() => (term.hedges = words.split(" ").filter(Boolean))),
    {class: {word: true, hedged: now}});
}

// "Mood is not Bored". `actions` go at the foot of the first menu.
function termView(term, isConclusion, actions) {
  const v = ownerOf(state.doc, term.set);
  const options = output => usable(output).map(each => [each, each.name]);
  const chooseVariable = next => edit(() => {
    const name = v.sets.find(set => set.id === term.set).name;
    term.set = (next.sets.find(set => set.name === name) ?? next.sets[0]).id;
    if (term.fired) term.fired = false;
  });
  return h("span.term", {},
    menu("Variable", v, [{label: "Inputs", options: isConclusion ? [] : options(false)},
      {label: "Outputs", options: options(true)}, {label: "Change", options: actions}], chooseVariable),
    hedgeMenu(term, term.fired ? "fired" : "is"),
    menu("Set", term.set, v.sets.map(set => [set.id, set.name]), id => edit(() => (term.set = id)),
      {class: {tint: true}, "--colour": colourOf(v, term.set)}));
}

function removePart(group, index, replaceGroup) {
  group.parts.splice(index, 1);
  const [last] = group.parts;
  if (group.parts.length === 1) replaceGroup({...last, hedges: [...group.hedges, ...last.hedges]});
}

// `replace` puts another term in this one's place. Only a part of a group has `remove`.
function conditionView(rule, term, replace, remove, outerJoin) {
  if (!term.parts) {
    const join = outerJoin === "and" ? "or" : "and";
    return termView(term, false, remove ? [
      [() => edit(() => replace({join, parts: [term, unusedTest(rule)], hedges: []})), `Bracket with “${join}”`],
      [() => edit(remove), "Remove this test"]] : []);
  }
  const joiner = menu("And or or", term.join, [["and", "and"], ["or", "or"],
    [() => edit(() => term.parts.push(unusedTest(rule))), "Add a test here"],
    [() => edit(() => (term.hedges = term.hedges.length ? [] : ["not"])),
      term.hedges.length ? "Remove the hedge" : "Put “not” before these"]],
  join => edit(() => (term.join = join)), {class: {word: true, join: true}});
  const parts = term.parts.map((part, i) => {
    const view = conditionView(rule, part, next => (term.parts[i] = next),
      () => removePart(term, i, replace), term.join);
    // A line breaks before "and", not after it.
    return part.parts ? [i > 0 && joiner, view] : h("span.clause", {}, i > 0 && joiner, view);
  });
  if (!remove && !term.hedges.length) return parts;
  return [term.hedges.length > 0 && hedgeMenu(term, ""), h("span.bracket", {}, "("), parts,
    h("span.bracket", {}, ")")];
}

function addTest(rule) {
  const test = unusedTest(rule);
  if (rule.if.parts && !rule.if.hedges.length) rule.if.parts.push(test);
  else rule.if = {join: "and", parts: [rule.if, test], hedges: []};
}

function conclusionsView(rule) {
  const spare = usable(true).findLast(v => !concludes(rule, v) && !reads(rule, v));
  const add = [() => edit(() => rule.then.push({set: spare.sets[0].id, hedges: []})), "Add a conclusion"];
  return rule.then.map((term, i) => h("span.clause", {}, h("span.keyword", {}, i ? "and" : "then"),
    termView(term, true, [spare && add, rule.then.length > 1 &&
      [() => edit(() => rule.then.splice(i, 1)), "Remove this conclusion"]].filter(Boolean))));
}

// ---- Typing ----

function startTyping(rule) {
  look({typing: {id: rule.id, text: sentenceOf(state.doc, rule)}});
  drawNow();
  document.querySelector(".typed input").focus();
}

function finishTyping(id, text) {
  parse(text, ({parsed, error}) => {
    const rule = allRules(state.doc).find(each => each.id === id);
    if (!rule || error) return look({typing: rule && {id, text, error}});
    state.typing = null;
    edit(doc => {
      const {rules} = blockOf(doc, rule);
      const first = freshId(doc);
      rules.splice(rules.indexOf(rule), 1, ...parsed.map((made, i) =>
        ({...rule, id: i ? first + i : id, if: made.if, then: made.then, weight: made.weight})));
    });
  });
}

function typingView(rule) {
  const {text, error} = state.typing;
  const cancel = () => look({typing: null});
  const onsubmit = event => {
    event.preventDefault();
    finishTyping(rule.id, event.target.elements[0].value);
  };
  return h("form.typed", {onsubmit},
    h("input", {type: "text", "aria-label": "The rule as text", value: text, spellcheck: "false",
      autocapitalize: "off", oninput: event => (state.typing.text = event.target.value),
      onkeydown: event => event.key === "Escape" && cancel()}),
    h("button", {}, "Apply"), button("Cancel", cancel),
    error && h("p.note.bad", {role: "alert"}, sentenceCase(error)));
}

// ---- Rows ----

function duplicate(rule) {
  edit(doc => {
    const {rules} = blockOf(doc, rule);
    const id = freshId(doc);
    rules.splice(rules.indexOf(rule) + 1, 0, {...structuredClone(rule), id, name: ""});
    if (state.leading.has(rule.id)) state.leading.add(id);
  });
}

function remove(rule) {
  edit(doc => dropRules(doc, each => each === rule));
  notifyDeleted("a rule");
}

const strengthText = strength => (strength < 0.005 ? "<.01" : strength.toFixed(2));

function rowView(rule) {
  const strength = state.probe.strengths[rule.id] ?? 0;
  return h("li.rule", {key: rule.id, "--strength": strength, "data-id": rule.id,
    class: {fires: strength > 0, faulty: state.fault?.id === rule.id}},
  h("span.strength", {title: "How strongly it fires for the inputs that you are trying"},
    strength > 0 ? strengthText(strength) : "0"),
  state.typing?.id === rule.id ? typingView(rule) : [
    h("span.condition", {title: rule.name || null}, h("span.keyword", {}, "if"),
      conditionView(rule, rule.if, next => (rule.if = next))),
    h("span.conclusion", {}, conclusionsView(rule)),
    h("span.weight", {class: {whole: rule.weight === 1}}, "×",
      numberField("Weight", rule.weight, value => edit(() => (rule.weight = value)),
        {step: 0.05, "aria-invalid": !(rule.weight >= 0 && rule.weight <= 1) && "true"})),
    h("span.tools", {}, iconButton("plus", "Add a test", () => edit(() => addTest(rule))),
      iconButton("pen", "Type this rule", () => startTyping(rule)),
      iconButton("copy", "Duplicate this rule", () => duplicate(rule)),
      iconButton("bin", "Delete this rule", () => remove(rule)))],
  faultView(rule.id));
}

function blockView(block, rules, isNamed) {
  const choice = (label, key, words) =>
    labelled(label, wordMenu(label, block[key], words, word => edit(() => (block[key] = word))));
  const longest = rules.flatMap(rule => rule.then).reduce((most, term) => {
    const v = ownerOf(state.doc, term.set);
    return Math.max(most, v.name.length + v.sets.find(set => set.id === term.set).name.length);
  }, 0);
  return h("section.block", {key: block.id, "--longest": longest},
    (isNamed || state.showsSettings) && h("header", {}, h("h3", {}, block.name || "Rules"),
      state.showsSettings && [choice("And", "and", state.words.and), choice("Or", "or", state.words.or),
        choice("Activation", "activation", state.words.and)]),
    faultView(block.id), h("ol", {}, rules.map(rowView)));
}

function newRule(v) {
  const output = v.output ? v : usable(true).find(each => each.id === state.output) ?? usable(true)[0];
  const own = v.sets.find(set => set.id === state.set)?.id;
  let rule;
  edit(doc => (rule = addRule(doc, v.output ? unusedTest() : newTest(own), v.output ? own : output.sets[0].id)));
  document.querySelector(`.rule[data-id="${rule.id}"] select`)?.focus();
}

export function tableView() {
  const {doc} = state;
  const v = selected();
  const scope = state.scope === "grid" && !v.output ? "own" : state.scope;
  const isShown = rule => scope === "all" || rule.id === state.fault?.id ||
    (v.output ? concludes(rule, v) : reads(rule, v));
  const leads = rule => state.leading.has(rule.id);
  const rules = allRules(doc).filter(isShown).sort((a, b) => leads(b) - leads(a));
  const shown = new Set(rules.slice(0, MOST_SHOWN));
  const blocks = [...new Set([...shown].map(rule => blockOf(doc, rule)))];
  const firing = rules.filter(rule => state.probe.strengths[rule.id] > 0).length;
  const canAdd = v.sets.length && usable(true).length && usable(false).length;
  return [
    h("header", {},
      h("h2", {}, scope === "all" ? "All rules" : `Rules ${v.output ? "for" : "that read"} ${v.name}`),
      h("span.hint", {}, `${firing} of ${rules.length} firing`),
      switcher(scope, [["own", "List"], ...(v.output ? [["grid", "Grid"]] : []), ["all", "All"]],
        next => look({scope: next})),
      button("+ Rule", () => newRule(v), {disabled: !canAdd || scope === "grid", class: {add: true}})),
    scope === "grid" ? gridView(v, allRules(doc).filter(isShown)) : [
      blocks.map(block => blockView(block, [...shown].filter(rule => block.rules.includes(rule)),
        blocks.length > 1 || !v.output)),
      !rules.length && h("p.empty", {}, `No rule ${v.output ? "concludes" : "reads"} ${v.name} yet.`),
      rules.length > shown.size &&
        h("p.empty", {}, `There is no room for ${counted(rules.length - shown.size, "more rule")}.`)]];
}
