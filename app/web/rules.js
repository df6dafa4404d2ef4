// The rule editor: its bar, its alerts and its keys, and where each of the other views goes.
import {chartView} from "./rules_chart.js";
import {button, h, iconButton, sentenceCase, show} from "./rules_dom.js";
import {faultText, headingView, notesView, setsView} from "./rules_fields.js";
import {matchView} from "./rules_match.js";
import {canRedo, canUndo, download, isDownloaded, isSettled, keepMine, look, redo, redraw, reopen,
  save, start, state, takeTheirs, undo} from "./rules_store.js";
import {drawSurface, surfaceView} from "./rules_surface.js";
import {tableView} from "./rules_table.js";
import {variablesView} from "./rules_variables.js";

const TABS = [["try", "Variables"], ["edit", "Sets"], ["rules", "Rules"], ["surface", "Surface"]];

const $ = id => document.getElementById(id);
const canSave = () => state.file && !state.file.unfit;
const hasUnsavedWork = () => state.doc && (!isSettled() || (state.unsaved && !isDownloaded()));
const faultInPlace = () => [...document.querySelectorAll(".fault")].find(note => note.offsetParent);
const keep = () => (canSave() ? save() : download());

function statusText() {
  if (state.fault) return "Not applied";
  if (hasUnsavedWork()) return "Live, not saved";
  if (state.unsaved) return "Downloaded";
  return state.file?.exists ? "Saved" : "No changes";
}

function barView() {
  const {doc, file} = state;
  const disabled = Boolean(state.fault || state.theirs);
  return [
    h("a", {href: "/", title: "Back to the scene"}, h("img", {src: "/icon.svg", alt: "The scene", width: 26, height: 26})),
    h("div.title", {}, h("h1", {}, file?.name ?? (doc?.name || "Rules")),
      doc && h("span", {id: "status", class: {bad: state.fault, changed: hasUnsavedWork()}}, statusText())),
    doc && [
      iconButton("undo", "Undo (Ctrl+Z)", undo, {id: "undo", disabled: !canUndo()}),
      iconButton("redo", "Redo (Ctrl+Shift+Z)", redo, {id: "redo", disabled: !canRedo()}),
      canSave() && iconButton("download", "Download as SBML", download, {disabled}),
      button(canSave() ? "Save" : "Download", keep, {id: "save", class: {primary: true}, disabled,
        title: file?.unfit ?? (file ? "Ctrl+S" : "Start the server with --rules FILE to save in place")})]];
}

const alertView = (kind, text, ...choices) => h("div.note", {class: {[kind]: true}},
  h("span", {}, text), choices.filter(Boolean).map(([label, act]) => button(label, act)));

function questionView({ask, losses, error, consent}) {
  const cancel = ["Cancel", () => look({question: null})];
  const instead = ["Download instead", () => {
    look({question: null});
    download();
  }];
  const {name} = state.file;
  if (error) return alertView("bad", `${error}.`, instead, cancel);
  if (ask === "lose")
    return alertView("ask", `Saving rewrites ${name} without ${new Intl.ListFormat("en").format(losses)}.`,
      ["Save anyway", () => save({...consent, lose: true})], instead, cancel);
  return alertView("ask", `${name} has changed on disk. Saving replaces that change.`,
    ["Replace it", () => save({...consent, overwrite: true})], ["Load the file", reopen], instead, cancel);
}

function alertsView() {
  const {offline, theirs, question, fault, file} = state;
  return [
    offline && alertView("bad", sentenceCase(offline)),
    theirs && alertView("ask", "The rules have been changed elsewhere, so your last edits are not running.",
      ["Take theirs", takeTheirs], ["Keep mine", keepMine]),
    fault && !faultInPlace() && alertView("bad", faultText(), ["Undo", undo]),
    question ? questionView(question) : file?.changed &&
      alertView("ask", `${file.name} has ${file.exists ? "changed on" : "gone from the"} disk.`,
        file.exists ? ["Load the file", reopen] : ["Save it again", keep])];
}

function openTab(tab) {
  document.querySelector("main").scrollTop = 0;
  look({tab});
}

function drawParts() {
  const tab = document.body.dataset.tab = state.tab ?? "edit";
  const {notice} = state;
  show($("tabs"), TABS.map(([name, label]) =>
    button(label, () => openTab(name), {"aria-current": name === tab && "true"})));
  show($("variables"), variablesView());
  show($("heading"), headingView());
  if ($("chart").clientWidth) show($("chart"), chartView($("chart").clientWidth));
  show($("fields"), [setsView(), notesView()]);
  show($("table"), tableView());
  show($("match"), matchView());
  show($("surface"), surfaceView());
  drawSurface($("surface").querySelector("canvas"));
  show($("notice"), notice && h("p", {}, notice.text, notice.action && button(...notice.action)));
}

let revealed; // The fault that was last scrolled to.

function draw() {
  show($("bar"), barView());
  $("no-rules").hidden = !state.hasNoRules;
  document.body.classList.toggle("ready", Boolean(state.doc));
  if (state.doc) drawParts();
  show($("alerts"), alertsView()); // Last, so as not to repeat what the parts show.
  if (state.fault?.error !== revealed) faultInPlace()?.scrollIntoView({block: "nearest"});
  revealed = state.fault?.error;
}

addEventListener("keydown", event => {
  if (!state.doc || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  const field = event.target.type === "text" && event.target;
  const act = {s: keep, y: redo, z: event.shiftKey ? redo : undo}[event.key.toLowerCase()];
  // Text that is still being typed has the browser's own undo.
  const isTyping = field && (field.form || field.value !== String(field.view?.properties.value));
  if (!act || (isTyping && act !== keep)) return;
  event.preventDefault();
  if (isTyping) field.blur();
  act();
});

addEventListener("beforeunload", event => {
  // Accepted edits live on in the server, so only the others would be lost.
  if (state.doc && !isSettled()) event.preventDefault();
});

new ResizeObserver(redraw).observe($("chart"));
addEventListener("resize", redraw);
start(draw);
