// Looking things up in the document of rules, and making new parts for it.

export const allRules = doc => doc.blocks.flatMap(block => block.rules);
export const variableOf = (doc, id) => doc.variables.find(v => v.id === id);
export const ownerOf = (doc, setId) => doc.variables.find(v => v.sets.some(s => s.id === setId));
export const blockOf = (doc, rule) => doc.blocks.find(block => block.rules.includes(rule));
export const testsOf = term => (term.parts ? term.parts.flatMap(testsOf) : [term]);
export const termsOf = rule => [...testsOf(rule.if), ...rule.then];
const names = (terms, variable) => terms.some(term => variable.sets.some(s => s.id === term.set));
export const concludes = (rule, variable) => names(rule.then, variable);
export const reads = (rule, variable) => names(testsOf(rule.if), variable);

export const colourOf = (variable, setId) =>
  `var(--set-${Math.max(variable?.sets.findIndex(s => s.id === setId) ?? 0, 0) % 8})`;

// About a hundredth of the range, and round.
export const stepOf = v => 10 ** (Math.floor(Math.log10(Math.abs(v.high - v.low) || 1) + 0.3) - 2);
export const snap = (value, step) => Number((Math.round(value / step) * step).toPrecision(12));
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const numeral = (v, value) => (value == null ? "–" : String(snap(value, stepOf(v) / 10)));

export function ticksOf(low, high, most) {
  if (!(high > low)) return [];
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = unit * ([1, 2, 2.5, 5].find(n => (high - low) / (n * unit) <= most) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({length: Math.floor(high / step + 1e-9) - first + 1},
    (_, i) => snap((first + i) * step, step));
}

// Spectators take an input whose range is even about 0 as a match event.
export const isEvent = v => !v.output && v.low < 0 && v.low === -v.high;

// ---- New parts. Each must be in the document before the next is made. ----

export function freshId(doc) {
  const parts = [...doc.variables, ...doc.variables.flatMap(v => v.sets), ...doc.blocks,
    ...allRules(doc)];
  return parts.reduce((most, part) => Math.max(most, part.id), 0) + 1;
}

export function freshName(parts, stem) {
  const isTaken = name => parts.some(part => part.name.toLowerCase() === name.toLowerCase());
  let name = stem;
  for (let n = 2; isTaken(name); n++) name = `${stem}_${n}`;
  return name;
}

export function addSet(doc, variable, name, shape, numbers) {
  const set = {id: freshId(doc), name: freshName(variable.sets, name), description: "", shape,
    numbers, height: 1, complement: false};
  variable.sets.push(set);
  return set;
}

export function addVariable(doc, output) {
  const variable = {id: freshId(doc), name: freshName(doc.variables, output ? "Output" : "Input"),
    description: "", output, low: 0, high: 100, clamp: false, default: 0, keep: false,
    method: "centroid", gather: "max", samples: 0, sets: []};
  doc.variables.push(variable);
  addSet(doc, variable, "Low", "Coordinates", [0, 1, 100, 0]);
  addSet(doc, variable, "High", "Coordinates", [0, 0, 100, 1]);
  return variable;
}

export const newTest = set => ({set, fired: false, hedges: []});

// It joins the last block that concludes the same output. In another, rules that read the output
// would come to mean something else.
export function addRule(doc, condition, set) {
  const output = ownerOf(doc, set);
  let block = doc.blocks.findLast(b => b.rules.some(rule => concludes(rule, output))) ??
    doc.blocks.find(b => b.name === output.name && !b.rules.length);
  if (!block) {
    block = {id: freshId(doc), name: output.name, description: "", and: "min", or: "max",
      activation: "min", rules: []};
    doc.blocks.push(block);
  }
  const rule = {id: freshId(doc), name: "", if: condition, then: [{set, hedges: []}], weight: 1};
  block.rules.push(rule);
  return rule;
}

// Returns how many there were.
export function dropRules(doc, isDoomed) {
  const before = allRules(doc).length;
  for (const block of doc.blocks) block.rules = block.rules.filter(rule => !isDoomed(rule));
  return before - allRules(doc).length;
}

// ---- Rules as sentences ----

const KEYWORDS = new RegExp("^(if|is|fired|and|or|then|with|rule|end_ruleblock|not|very|somewhat|" +
  "intensify|seldom|any|extremely|plus|more_or_less|power)$", "i");

const quoted = name =>
  (/^[\p{L}\p{N}_]+$/u.test(name) && !KEYWORDS.test(name) ? name : `"${name.replaceAll('"', '""')}"`);

export const hedgeWords = hedges =>
  hedges.map(hedge => (typeof hedge === "number" ? `power ${hedge}` : hedge));

function phrase(doc, term, isInside) {
  const hedges = hedgeWords(term.hedges);
  if (term.parts) {
    const text = term.parts.map(part => phrase(doc, part, true)).join(` ${term.join} `);
    return isInside || hedges.length ? [...hedges, `(${text})`].join(" ") : text;
  }
  const variable = ownerOf(doc, term.set);
  const set = variable.sets.find(s => s.id === term.set);
  return [quoted(variable.name), term.fired ? "fired" : "is", ...hedges, quoted(set.name)].join(" ");
}

export function sentenceOf(doc, rule) {
  const conclusions = rule.then.map(term => phrase(doc, term)).join(" and ");
  const weight = rule.weight === 1 ? "" : ` with ${rule.weight}`;
  return `if ${phrase(doc, rule.if)} then ${conclusions}${weight}`;
}
