// The places and the people to switch between, with what is unread and what would have sounded.

import { avatar, button, byId, make, request } from "./dom.js";
import { me, session } from "./session.js";

const SIGNS = { dm: "@", channel: "#", thread: "↳" };
let drawnFrom = "";

export function drawSidebar() {
  const { people, person, place } = session.view;
  const json = JSON.stringify([people, person, place]);
  if (json === drawnFrom) return;
  drawnFrom = json;
  fill(
    byId("places"),
    me().places.map((each) => placeTab(each, each.id === place)),
  );
  byId("people").hidden = people.length === 1;
  fill(byId("people"), [
    make("h2", {}, "Play as"),
    ...people.map((each) => personTab(each, each.id === person)),
  ]);
}

function fill(nav, children) {
  const moved = nav.querySelector("[aria-current=true]")?.dataset.id;
  const focused = nav.contains(document.activeElement) && document.activeElement.dataset.id;
  nav.replaceChildren(...children);
  const current = nav.querySelector("[aria-current=true]");
  if (current.dataset.id !== moved) current.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (focused) children.find((each) => each.dataset.id === focused)?.focus();
}

function placeTab(place, isCurrent) {
  const sign = make("span.sign", { ariaHidden: "true" }, SIGNS[place.kind]);
  const element = tab({ place: place.id }, sign, place, isCurrent, place.sounds);
  element.classList.add(place.kind);
  if (place.unread && !place.sounds)
    element.append(make("span.unread", { role: "img", ariaLabel: "unread" }));
  return element;
}

function personTab(person, isCurrent) {
  const sounds = isCurrent ? 0 : person.places.reduce((sum, place) => sum + place.sounds, 0);
  return tab({ person: person.id }, avatar(person.name), person, isCurrent, sounds);
}

function tab(destination, icon, { id, name }, isCurrent, sounds) {
  const bell =
    sounds && make("span.sounds", { title: "In Discord, a phone would have sounded" }, `🔔 ${sounds}`);
  const go = () => request(element, "go", destination);
  const element = button("tab", go, icon, make("span.name", { title: name }, name), bell);
  element.ariaCurrent = String(isCurrent);
  element.dataset.id = id;
  return element;
}
