// The language of this person's Discord, and the server's.

import { byId, make, request } from "./dom.js";
import { me, session } from "./session.js";

let drawnFrom = "";

export function drawLanguages() {
  const { languages, server_language } = session.view;
  const json = JSON.stringify([me().name, me().language, server_language]);
  if (json === drawnFrom) return;
  drawnFrom = json;
  const focused = byId("languages").contains(document.activeElement) && document.activeElement.name;
  byId("languages").hidden = languages.length === 1;
  byId("languages").replaceChildren(
    menu(`${me().name}'s Discord`, "person", me().language),
    menu("The server", "server", server_language),
  );
  if (focused) byId("languages").querySelector(`[name=${focused}]`).focus();
}

function menu(label, whose, chosen) {
  const options = session.view.languages.map(({ code, name }) =>
    make("option", { value: code, selected: code === chosen }, name),
  );
  const onchange = ({ target }) => request(target, "speak", { whose, language: target.value });
  return make("label", {}, label, make("select", { name: whose, onchange }, options));
}
