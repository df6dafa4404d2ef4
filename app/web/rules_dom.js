// Views are functions that describe elements. `show` changes the page to match, in place, so that
// focus, drags and open menus survive. Strings only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";

// h('button.quiet', {onclick}, 'Undo'). Children may be nested lists, and false or null for none.
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const own = {...properties};
  for (const [name, on] of Object.entries(own.class ?? {})) if (on) classes.push(name);
  own.class = classes.join(" ") || null;
  return {tag, properties: own, children};
}

function set(element, name, value, old) {
  // A handler that happened to return false would cancel its event.
  if (name.startsWith("on")) element[name] = value ? event => void value(event) : null;
  else if (name === "checked") element.checked = value;
  else if (name === "value" && element.tagName !== "OPTION") {
    const isTyping = element === document.activeElement && element.type === "text";
    if (element.value !== String(value) && (value !== old || !isTyping)) element.value = value;
  } else if (value === old) return;
  else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

function update(node, view) {
  const old = node.view;
  node.view = view;
  if (!view.tag) {
    if (view.text !== old?.text) node.data = view.text;
    return;
  }
  show(node, view.children);
  for (const name of Object.keys({...old?.properties, ...view.properties}))
    if (name !== "key") set(node, name, view.properties[name], old?.properties[name]);
}

function create(parent, view) {
  if (!view.tag) return document.createTextNode("");
  const isDrawn = view.tag === "svg" || parent.namespaceURI === SVG;
  return isDrawn ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
}

// An absent child leaves an empty text, so that those after it keep their places.
export function show(parent, children) {
  const views = [children].flat(Infinity).map(
    child => (child?.tag ? child : {text: child === false ? "" : String(child ?? "")}));
  views.forEach((view, i) => {
    let node = parent.childNodes[i];
    if (!node?.view || node.view.tag !== view.tag ||
        node.view.properties?.key !== view.properties?.key) {
      const fresh = create(parent, view);
      if (node) silenced(node).replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    update(node, view);
  });
  while (parent.childNodes.length > views.length) silenced(parent.lastChild).remove();
}

// A field that is removed while it has the focus would otherwise commit what is in it.
function silenced(node) {
  const active = document.activeElement;
  if (node.contains(active)) active.onchange = active.onblur = null;
  return node;
}

// ---- Controls ----

const ICONS = {
  undo: "M6 3 2.5 6.5 6 10M2.5 6.5H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10 3l3.5 3.5L10 10M13.5 6.5H6a3.5 3.5 0 0 0 0 7h3",
  copy: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
  bin: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  pen: "M2.5 13.5l.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8zM9.5 4l2.5 2.5",
  plus: "M8 3.5v9M3.5 8h9",
  download: "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  play: "M4.5 3v10l8.5-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  restart: "M3.5 3.5v9M13 3.5v9L6 8z",
};

export function iconButton(icon, label, onclick, more) {
  return h("button.icon", {type: "button", title: label, "aria-label": label, onclick, ...more},
    h("svg", {viewBox: "0 0 16 16", "aria-hidden": "true"}, h("path", {d: ICONS[icon]})));
}

export const button = (label, onclick, more) =>
  h("button", {type: "button", onclick, ...more}, label);

// A native menu under a label that is only as wide as the choice. An option is [value, text], or
// {label, options} for a group. A value may be a function, which is called instead of `choose`.
export function menu(label, value, options, choose, more) {
  const flat = options.flatMap(option => option.options ?? [option]);
  const item = option => h("option", {value: flat.indexOf(option)}, option[1]);
  const chosen = flat.findIndex(option => option[0] === value);
  const onchange = event => {
    const [picked] = flat[event.target.value];
    event.target.value = chosen;
    if (typeof picked === "function") picked();
    else choose(picked);
  };
  return h("span.menu", more, h("span", {"aria-hidden": "true"}, flat[chosen]?.[1] ?? "?"),
    h("select", {"aria-label": label, value: chosen, onchange},
      options.filter(option => option.options?.length !== 0).map(option => (option.options
        ? h("optgroup", {label: option.label}, option.options.map(item)) : item(option)))));
}

export const wordMenu = (label, value, words, choose) =>
  menu(label, value, words.map(word => [word, word.replaceAll("_", " ")]), choose);

export function textField(label, value, commit, more) {
  const onkeydown = event => {
    if (event.key === "Escape") event.target.value = value;
  };
  return h("input", {type: "text", "aria-label": label, value, spellcheck: "false", onkeydown,
    autocomplete: "off", onchange: event => commit(event.target.value.trim(), event.target), ...more});
}

// The arrow keys move it by `step`. With `blank`, it may be left empty for null.
export function numberField(label, value, commit, {step = 1, blank = false, ...more} = {}) {
  const read = (text, input) => {
    const number = text ? Number(text.replace(",", ".").replace("−", "-")) : NaN;
    if (Number.isFinite(number) || (blank && !text)) return commit(text ? number : null);
    input.setCustomValidity("Expected a number, such as 0.5");
    input.reportValidity();
  };
  const onkeydown = event => {
    const by = {ArrowUp: step, ArrowDown: -step}[event.key];
    if (event.key === "Escape") event.target.value = value ?? "";
    if (!by) return;
    event.preventDefault();
    commit(Number(((value ?? 0) + by * (event.shiftKey ? 10 : 1)).toPrecision(12)));
  };
  const clear = event => event.target.setCustomValidity("");
  return textField(label, value ?? "", read,
    {class: {number: true}, onkeydown, oninput: clear, onblur: clear, ...more});
}

export const labelled = (label, ...controls) =>
  h("div.field", {}, h("span.caption", {}, label), h("span.controls", {}, controls));

export const tick = (label, checked, commit) => h("label.tick", {},
  h("input", {type: "checkbox", checked, onchange: event => commit(event.target.checked)}), label);

export const switcher = (value, options, choose) => h("span.switcher", {role: "group"},
  options.map(([option, text]) =>
    button(text, () => choose(option), {"aria-pressed": String(option === value)})));

export const sentenceCase = text => text.charAt(0).toUpperCase() + text.slice(1) + ".";
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
