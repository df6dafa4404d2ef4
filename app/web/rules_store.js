// The editor's state, its history, and the talk with the server. One request is under way at a
// time, so edits arrive in order and a fast drag sends only where it has got to.
import {call} from "./api.js";
import {clamp, variableOf} from "./rules_model.js";

const POLL_MS = 1000;
const REVIEW_MS = 400;
const MOST_UNDOS = 500;

export const state = {
  doc: null, // What the page shows, which is what runs unless there is a `fault`.
  fault: null, // {error, id}
  theirs: null, // Another editor's rules, while they clash with an edit here.
  question: null, // The server's, before it saves.
  notice: null,
  offline: null,
  hasNoRules: false,
  warnings: [],
  inputs: {},
  probe: {values: {}, strengths: {}, silent: []},
  leading: new Set(), // Rules that fired when inputs were last tried. Edits leave their order alone.
  // What is in view. `variable`, `set` and `output` are ids.
  variable: 0, set: 0, point: -1, output: 0, across: null, scope: "own", typing: null,
};

const history = {undo: [], redo: [], gesture: null};
const wants = {edit: false, probe: false, review: false};
const chores = [];
let revision = 0;
let settled = ""; // The document as the server has it.
let isBusy = false;
let draw = () => {};
let frame = 0;
let reviewTimer = 0;
let noticeTimer = 0;

export function redraw() {
  frame ||= requestAnimationFrame(drawNow);
}

export function drawNow() {
  cancelAnimationFrame(frame);
  frame = 0;
  draw();
}

export const selected = () => variableOf(state.doc, state.variable);
export const selectedSet = () => selected().sets.find(set => set.id === state.set);
export const inputOf = v => clamp(state.inputs[v.id] ?? (v.low + v.high) / 2, v.low, v.high);
export const canUndo = () => history.undo.length > 0;
export const canRedo = () => history.redo.length > 0;
export const isSettled = () => JSON.stringify(state.doc) === settled;

// The set as the crowd has it, if it does.
export const runningSet = id =>
  JSON.parse(settled || "null")?.variables.flatMap(v => v.sets).find(set => set.id === id);

// Undoing may take away what was in view.
function mendView() {
  const {variables} = state.doc;
  if (!variableOf(state.doc, state.output)?.output)
    state.output = (variables.find(v => v.output && v.name === "Cheer") ??
      variables.findLast(v => v.output))?.id;
  if (!selected()) state.variable = state.output ?? variables[0].id;
  if (!selectedSet()) Object.assign(state, {set: selected().sets.at(-1)?.id, point: -1});
}

export function look(changes) {
  Object.assign(state, changes);
  mendView();
  wants.probe ||= ["variable", "output", "across", "inputs"].some(key => key in changes);
  redraw();
  pump();
}

export function select(variable) {
  const isNewOutput = variable.output && variable.id !== state.output;
  look({variable: variable.id, typing: null, gridAxes: null,
    ...(isNewOutput && {output: variable.id, across: null})});
}

export const tryInputs = values => look({inputs: {...state.inputs, ...values}});

export function notify(text, action) {
  state.notice = {text, action};
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => look({notice: null}), action ? 8000 : 3500);
  redraw();
}

// ---- Editing ----

const snapshot = () => ({text: JSON.stringify(state.doc), variable: state.variable, set: state.set});

function changed() {
  wants.edit = true;
  if (state.notice?.action) state.notice = null; // Its Undo would now undo something else.
  look({});
}

// Calls that share a `gesture`, one after another, are undone as one.
export function edit(change, gesture = null) {
  const before = snapshot();
  change(state.doc);
  if (JSON.stringify(state.doc) === before.text) return redraw();
  if (!gesture || gesture !== history.gesture) history.undo.push(before);
  if (history.undo.length > MOST_UNDOS) history.undo.shift();
  history.redo = [];
  history.gesture = gesture;
  changed();
  drawNow(); // Handlers hold parts of the document, and must not be left with old ones.
}

function travel(from, to) {
  if (!from.length) return;
  const {text, variable, set} = from.pop();
  to.push({...snapshot(), variable, set});
  history.gesture = null;
  Object.assign(state, {doc: JSON.parse(text), variable, set, point: -1, typing: null});
  changed();
  drawNow();
}

export const undo = () => travel(history.undo, history.redo);
export const redo = () => travel(history.redo, history.undo);
export const notifyDeleted = what => notify(`Deleted ${what}.`, ["Undo", undo]);

// ---- The server ----

function reviewSoon() {
  clearTimeout(reviewTimer);
  reviewTimer = setTimeout(() => {
    wants.review = true;
    pump();
  }, REVIEW_MS);
}

function adopt(answer) {
  if (state.doc) history.undo.push(snapshot());
  Object.assign(history, {redo: [], gesture: null});
  const {rules: doc, words, spectators} = answer;
  Object.assign(state, {doc, words, spectators, fault: null, theirs: null, typing: null, warnings: []});
  revision = answer.revision;
  settled = JSON.stringify(doc);
  Object.assign(wants, {edit: false, probe: true});
  mendView();
  reviewSoon();
  drawNow();
}

export function takeTheirs() {
  adopt(state.theirs);
  pump();
}

export function keepMine() {
  revision = state.theirs.revision;
  settled = "";
  state.theirs = null;
  changed();
}

async function ask(verb, more) {
  const answer = await call("/edit", {do: verb, revision, ...more});
  state.unsaved = answer.unsaved ?? state.unsaved;
  state.offline = null;
  if (answer.behind) state.theirs = answer;
  return answer;
}

const probeRequest = () =>
  ({inputs: state.inputs, shown: state.variable, surface: state.output, across: state.across});

function takeProbe(asked, answer) {
  if (!answer.values) return;
  state.probe = {...answer, shown: asked.shown};
  // The server's choice of axes stays, or they would jump about as sliders move.
  if (state.output === asked.surface && state.across === asked.across)
    state.across = answer.surface?.across;
}

// What the server cannot even take in, such as rules that are too large, is a fault like any other.
function asFault(error) {
  if (error.status === 400 || error.status === 413) return {error: error.message};
  throw error;
}

async function sendEdit() {
  const text = JSON.stringify(state.doc);
  const probe = probeRequest();
  const answer = text === settled ? {revision}
    : await ask("edit", {rules: JSON.parse(text), probe}).catch(asFault);
  if (answer.behind) return;
  state.fault = answer.error ? answer : null;
  if (answer.error) return;
  revision = answer.revision;
  settled = text;
  takeProbe(probe, answer);
  reviewSoon();
}

async function sendProbe() {
  const probe = probeRequest();
  takeProbe(probe, await ask("probe", probe));
  const {strengths} = state.probe;
  state.leading = new Set(Object.keys(strengths).filter(id => strengths[id] > 0).map(Number));
}

async function poll() {
  const wasOffline = state.offline;
  const answer = await ask("state");
  state.hasNoRules = Boolean(answer.error) && !state.doc;
  if (answer.error) return void (state.offline = state.doc && answer.error);
  state.file = answer.file;
  if (!answer.rules) wants.edit ||= !isSettled() && !state.fault;
  // After a break it may be another server, which never had the work that is on this page.
  else if (state.doc && (!isSettled() || wasOffline || state.theirs)) state.theirs = answer;
  else {
    if (state.doc) notify("Another editor changed the rules.");
    adopt(answer);
  }
}

const take = name => wants[name] && !(wants[name] = false);

async function pump() {
  if (isBusy) return;
  isBusy = true;
  try {
    while (chores.length || Object.values(wants).includes(true)) {
      if (take("edit") && !state.theirs) await sendEdit();
      if (take("probe")) await sendProbe();
      if (take("review")) state.warnings = (await ask("review")).warnings ?? [];
      if (!wants.edit) await chores.shift()?.();
      redraw();
    }
  } catch (error) {
    state.offline = error.message;
    chores.length = 0;
    redraw();
  }
  isBusy = false;
}

// It runs once every edit so far has been sent.
function later(chore) {
  if (!chores.includes(chore)) chores.push(chore);
  pump();
}

export const parse = (text, then) => later(async () => then(await ask("parse", {rules: state.doc, text})));

const isHeld = () => state.fault || state.theirs;

export const download = () => later(async () => {
  if (isHeld()) return;
  const {text} = await ask("download");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], {type: "application/xml"}));
  link.download = `${(state.file?.name ?? state.doc.name).replace(/\.\w+$/, "") || "rules"}.sbml`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  state.downloaded = settled;
  if (state.file?.unfit) notify(`${state.file.unfit}.`);
});

export const isDownloaded = () => state.downloaded === settled;

export const save = (consent = {}) => later(async () => {
  if (isHeld()) return;
  const answer = await ask("save", consent);
  state.question = !answer.behind && (answer.ask || answer.error) ? {...answer, consent} : null;
  if (!answer.ask && !answer.error) notify(`Saved ${state.file.name}.`);
  await poll();
});

export const reopen = () => later(async () => {
  const answer = await ask("reopen");
  state.question = answer.error && !answer.behind ? answer : null;
  if (!answer.error) adopt(answer);
  await poll();
});

export function start(view) {
  draw = view;
  later(poll);
  setInterval(() => document.hidden || later(poll), POLL_MS);
}
