// Select menus. An open one makes room for itself, so that it covers nothing.

import { button, make, request } from "./dom.js";
import { emoji } from "./markdown.js";
import { me, session } from "./session.js";

export const MENU_KINDS = { 3: "string", 5: "user", 6: "role", 7: "mentionable", 8: "channel" };

/** The menu that is open, and how to close it. */
let open = null;

for (const type of ["click", "input"]) {
  document.addEventListener(type, (event) => {
    if (open && !event.composedPath().includes(open.element)) open.close();
  });
}

export function optionsOf(menu) {
  if (menu.options) return menu.options;
  const { people, roles } = session.view;
  const channels = me().places.filter((place) => place.kind !== "dm");
  const offered = { user: people, role: roles, mentionable: [...people, ...roles], channel: channels };
  const defaults = (menu.default_values ?? []).map((each) => String(each.id));
  const entry = ({ id, name }) => ({ label: name, value: id, default: defaults.includes(id) });
  return offered[MENU_KINDS[menu.type]].map(entry);
}

export function menu(component) {
  const options = optionsOf(component);
  const least = component.min_values ?? 1;
  const most = component.max_values ?? 1;
  const several = most > 1 || least === 0;
  const current = options.filter((option) => option.default);
  const shown = current.map((option) => option.label).join(", ") || component.placeholder || "Choose";
  const opener = button("opener", toggle, make("span", {}, shown));
  const element = make("div.menu", { onkeydown: onKey }, opener);
  Object.assign(opener, { disabled: component.disabled, ariaHasPopup: "listbox", ariaExpanded: "false" });
  opener.dataset.id = component.custom_id;
  opener.dataset.placeholder = component.placeholder ?? "";

  function toggle() {
    if (opener.ariaExpanded === "true") return close();
    open?.close();
    open = { element, close };
    opener.ariaExpanded = "true";
    element.append(list());
    element.scrollIntoView({ block: "nearest" });
  }

  function close() {
    open = null;
    opener.ariaExpanded = "false";
    if (element.contains(document.activeElement)) opener.focus({ preventScroll: true });
    element.querySelector(".choices")?.remove();
  }

  function send(values) {
    close();
    const picked = { values, kind: MENU_KINDS[component.type] };
    request(opener, "act", { type: "choose", custom_id: component.custom_id, picked });
  }

  function list() {
    const chosen = new Set(current.map((option) => option.value));
    const done = button("control.primary", () => send([...chosen]), "Done");
    const entries = options.map((option) => entry(option, () => pick(option.value)));

    function pick(value) {
      if (!several) return send([value]);
      if (!chosen.delete(value)) chosen.add(value);
      mark();
    }

    function mark() {
      entries.forEach((each, index) => (each.ariaSelected = String(chosen.has(options[index].value))));
      done.disabled = chosen.size < least || chosen.size > most;
    }

    mark();
    const rule = least === most ? `Choose ${most}` : `Choose ${least} to ${most}`;
    return make(
      "div.choices",
      {},
      make("div.entries", { role: "listbox", ariaMultiSelectable: String(several) }, entries),
      several && make("footer", {}, make("span", {}, rule), done),
    );
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") open?.close();
    if (!step) return;
    event.preventDefault();
    const stops = [...element.querySelectorAll("button")];
    stops[stops.indexOf(event.target) + step]?.focus();
  }

  return element;
}

function entry(option, onclick) {
  const description = option.description && make("small", {}, option.description);
  const words = make("span.words", {}, make("span.label", {}, option.label), description);
  const element = button("entry", onclick, option.emoji && emoji(option.emoji), words);
  element.role = "option";
  return element;
}
