// The live crowd, what it is doing, and buttons that make things happen on the pitch.
import {run} from "./api.js";
import {ACTIONS, eventLabel} from "./match.js";
import {LivePicture} from "./picture.js";
import {button, h, iconButton, switcher} from "./rules_dom.js";
import {isEvent} from "./rules_model.js";
import {look, redraw, state, tryInputs} from "./rules_store.js";

const picture = new LivePicture(document.getElementById("stadium"));
run.addEventListener("state", redraw);

async function control(...commands) {
  try {
    for (const command of commands) await run.control(command);
  } catch (error) {
    picture.tell(error.message);
  }
}

// Nobody would react while the run stands still.
const happen = command => control(command, {do: "play"});

// The sliders follow, so that the table shows what that team's supporters make of it.
function tell(event) {
  const events = state.doc.variables.filter(isEvent);
  tryInputs(Object.fromEntries(events.map(v => [v.id, v.name === event ? v.high : 0])));
  happen({do: "match", event, team: state.team ?? "home"});
}

function mixView(actions) {
  const total = Object.values(actions).reduce((a, b) => a + b, 0) || 1;
  const shares = ACTIONS.map(([name, tone, keys]) =>
    ({name, tone, share: keys.reduce((sum, key) => sum + actions[key], 0) / total}));
  return [
    h("div.mix", {}, shares.map(({tone, share}) => h("span", {"--colour": tone, "--share": share}))),
    h("ul.shares", {}, shares.map(({name, tone, share}) => h("li", {"--colour": tone, "data-action": name.toLowerCase()},
      h("b", {}, `${Math.round(100 * share)}%`), name.toLowerCase())))];
}

export function matchView() {
  if (!run.state) return null;
  const {match, paused, time} = run.state;
  const wave = () => picture.about && happen({do: "wave", near: picture.about.view.to.slice(0, 2)});
  return [
    h("header", {}, h("span.clock", {},
      iconButton(paused ? "play" : "pause", paused ? "Play" : "Pause", () => control({do: paused ? "play" : "pause"})),
      iconButton("restart", "Start again", () => control({do: "restart"})),
      h("span.hint", {}, `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`)),
      match && switcher(state.team ?? "home", [["home", "Home"], ["away", "Away"]], team => look({team}))),
    match && [
      h("div.events", {}, match.events.map(name => button(eventLabel(name), () => tell(name))),
        button("Mexican wave", wave, {title: "Start one where you are looking"})),
      mixView(match.actions)]];
}
