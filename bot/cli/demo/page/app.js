// Keeps the page in step with the server, and sends it what the person does.

import { closePicker, compose, onSend, showProblem } from "./composer.js";
import { button, byId, make } from "./dom.js";
import { drawLanguages } from "./languages.js";
import { inline } from "./markdown.js";
import { openModal } from "./modal.js";
import { STOPPED, ask, me, placeById, session } from "./session.js";
import { drawSidebar } from "./sidebar.js";
import * as timeline from "./timeline.js";

const PAGE = 30;

let count = PAGE;
let watching = new AbortController();
/** The action under way: the message that it came from, if any, is held still. */
let pending = null;

/** Shows the place as it is now, then goes on showing each change until the next call. */
async function refresh() {
  watching.abort();
  watching = new AbortController();
  const { signal } = watching;
  await look(null, signal);
  (async () => {
    while (!signal.aborted) await look(session.view?.revision, signal);
  })();
}

async function look(seen, signal) {
  const view = await ask("look", { count, seen }, signal).catch(() => ({ error: STOPPED }));
  if (signal.aborted) return;
  if (view.error) return retry(view.error);
  if (pushedOut(view)) {
    count += pushedOut(view);
    return look(null, signal);
  }
  await timeline.preload(view.messages);
  if (!signal.aborted) draw(view);
}

/** How many messages the new ones would take off the list while somebody is reading back. */
function pushedOut(view) {
  if (timeline.isFollowing() || !view.earlier) return 0;
  if (view.place !== session.view.place || view.person !== session.view.person) return 0;
  return timeline.countBefore(view.messages[0].id);
}

async function retry(reason) {
  showProblem(reason);
  if (session.view) session.view.revision = null;
  await new Promise((resolve) => setTimeout(resolve, 2000));
}

function draw(view) {
  if (session.view?.revision === null) showProblem(null);
  if (view.person !== session.view?.person || view.place !== session.view?.place) timeline.clear();
  Object.assign(session, { view, person: view.person, place: view.place });
  history.replaceState(null, "", `#person=${view.person}&place=${view.place}`);
  drawSidebar();
  drawLanguages();
  drawBeginning(view);
  timeline.update(view.messages, pending?.message);
  if (timeline.isFollowing() && !pending) count = PAGE;
  document.body.ariaBusy = String(Boolean(pending));
}

function drawBeginning(view) {
  const place = placeById(view.place);
  const title = place.kind === "dm" ? `${me().name}'s DMs with the bot` : `# ${place.name}`;
  const advice =
    place.kind === "dm"
      ? "Commands work here too."
      : "Open a table with </ttr new:0>, or type / for every command.";
  const beginning = byId("beginning");
  const from = view.earlier ? "earlier" : title;
  if (beginning.dataset.from === from) return;
  beginning.dataset.from = from;
  if (view.earlier) beginning.replaceChildren(button("control", showEarlier, "Show earlier messages"));
  else beginning.replaceChildren(make("h2", {}, title), make("p", {}, inline(advice)));
}

function showEarlier() {
  count += PAGE;
  refresh();
}

/** Gives the reason if the action was not accepted. */
async function act(action, control) {
  while (pending) await pending.done;
  const { person, place } = session;
  const newestBefore = timeline.newestId();
  let finish;
  pending = { message: action.message, done: new Promise((resolve) => (finish = resolve)) };
  document.body.ariaBusy = "true";
  control?.classList.add("waiting");
  showProblem(null);
  const outcome = await ask("act", { action }).catch(() => ({ error: STOPPED }));
  try {
    if (outcome.error !== STOPPED) await refresh();
  } finally {
    pending = null;
    finish();
    control?.classList.remove("waiting");
    document.body.ariaBusy = "false";
  }
  if (outcome.error) {
    if (action.type !== "submit") showProblem(outcome.error);
  } else if (person === session.person && place === session.place) {
    if (outcome.modal) openModal(outcome.modal, (fields) => act({ type: "submit", fields }));
    else if (!["dismiss", "speak"].includes(action.type))
      timeline.showAnswer(outcome.answer ?? action.message, newestBefore);
  }
  return outcome.error;
}

function go({ person, place }) {
  if (person && placeById(session.place)?.kind === "dm") {
    place = session.view.people.find((each) => each.id === person).places[0].id;
  }
  Object.assign(session, { person: person ?? session.person, place: place ?? session.place });
  count = PAGE;
  document.body.ariaBusy = "true";
  closePicker();
  showProblem(null);
  refresh();
}

document.addEventListener("go", (event) => go(event.detail));
document.addEventListener("speak", (event) => act({ type: "speak", ...event.detail }));
document.addEventListener("compose", (event) => compose(event.detail));
document.addEventListener("act", (event) => {
  // The second half of a double tap would land on whatever the first one put there.
  if (pending) return;
  closePicker();
  act({ ...event.detail, message: event.target.closest("article").dataset.id }, event.target);
});
onSend((text) => act({ type: "send", text }, byId("send")));
refresh();
