// The line that one types in, and the picker above it.

import { button, byId, make } from "./dom.js";
import { ask } from "./session.js";

const line = byId("line");
const picker = byId("picker");
const list = byId("suggestions");
const problem = byId("problem");

let suggestions = [];
let active = -1;
/** Counts the changes to the line, so that a late answer about an earlier one is dropped. */
let edits = 0;
let asking = false;

export function showProblem(text) {
  problem.textContent = text ?? "";
  problem.hidden = !text;
}

export function compose(text) {
  line.value = text;
  line.focus();
  line.scrollLeft = line.scrollWidth;
  changed();
}

export function closePicker() {
  edits += 1;
  show(null);
}

/** `send` takes the text, and gives the reason if it was not accepted. */
export function onSend(send) {
  byId("composer").onsubmit = async (event) => {
    event.preventDefault();
    const text = line.value;
    if (!text.trim()) return;
    line.value = "";
    closePicker();
    if ((await send(text)) && !line.value) {
      line.value = text;
      suggest();
    }
  };
}

function changed() {
  edits += 1;
  highlight(-1);
  showProblem(null);
  suggest();
}

async function suggest() {
  if (!line.value.trimStart().startsWith("/")) return show(null);
  if (asking) return;
  const asked = edits;
  asking = true;
  picker.ariaBusy = "true";
  const answer = await ask("suggest", { line: line.value }).catch(() => null);
  asking = false;
  picker.ariaBusy = "false";
  if (asked === edits) show(answer?.suggestions && answer);
  else suggest();
}

function show(answer) {
  suggestions = answer?.suggestions ?? [];
  picker.hidden = !answer;
  line.ariaExpanded = String(Boolean(answer));
  byId("picker-title").textContent = answer?.title ?? "";
  list.replaceChildren(...suggestions.map(entry));
  list.scrollTop = 0;
  highlight(-1);
}

function entry(suggestion, index) {
  const detail = suggestion.detail && make("small", {}, suggestion.detail);
  const words = make("span.words", {}, make("span.label", {}, suggestion.label), detail);
  const element = button("entry", () => compose(suggestion.line), words);
  return Object.assign(element, { id: `suggestion-${index}`, role: "option", tabIndex: -1 });
}

function highlight(index) {
  active = index;
  [...list.children].forEach((element, at) => (element.ariaSelected = String(at === index)));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  line.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

line.oninput = changed;
line.onkeydown = (event) => {
  const count = suggestions.length;
  if (event.key === "Escape") return closePicker();
  if (!count || event.isComposing) return;
  if (event.key === "ArrowDown") highlight((active + 1) % count);
  else if (event.key === "ArrowUp") highlight(active <= 0 ? count - 1 : active - 1);
  else if (event.key === "Tab" && !event.shiftKey) compose(suggestions[Math.max(active, 0)].line);
  else if (event.key === "Enter" && active >= 0) compose(suggestions[active].line);
  else return;
  event.preventDefault();
};
// A tap on a suggestion leaves the caret, and a phone's keyboard, where they are.
picker.onmousedown = (event) => event.preventDefault();
problem.onclick = () => showProblem(null);
byId("slash").onclick = () => {
  if (picker.hidden) return compose(line.value.startsWith("/") ? line.value : `/${line.value}`);
  if (line.value === "/") line.value = "";
  closePicker();
};
