// Who is looking at what, and the requests to the demo's server.

const saved = new URLSearchParams(location.hash.slice(1));
const savedId = (name) => saved.get(name)?.match(/^[1-9]\d{0,18}$/)?.[0] ?? null;

export const session = { person: savedId("person"), place: savedId("place"), view: null };

export const STOPPED = "The demo has stopped. Run “ttr demo” again for a new game.";

export async function ask(path, body, signal) {
  const response = await fetch(path, {
    method: "POST",
    body: JSON.stringify({ person: session.person, place: session.place, ...body }),
    signal,
  });
  return response.ok ? response.json() : { error: `Something went wrong: ${await response.text()}` };
}

export function me() {
  return session.view.people.find((person) => person.id === session.view.person);
}

export function placeById(id) {
  return me().places.find((place) => place.id === id);
}
