// Discord's markdown, as elements. It is not CommonMark: every line break counts, and `__` underlines.

import { button, make, request } from "./dom.js";
import { placeById, session } from "./session.js";
import { time } from "./times.js";

const wrapIn = (tag) => (match) => make(tag, {}, inline(match[1]));

// At each position the first rule that matches wins.
const SPANS = [
  [/\\([^\p{L}\p{N}\s])/uy, (match) => match[1]],
  [/(``?)(.+?)\1/sy, (match) => make("code", {}, match[2])],
  [
    /<a?:(\w+):(\d+)>(\u00a0[\p{L}\p{N}]+)?/uy,
    ([, name, id, word]) => make("span.unbroken", {}, emoji({ name, id }), word),
  ],
  [/<@!?(\d+)>/y, (match) => named([session.view.bot, ...session.view.people], match[1])],
  [/<@&(\d+)>/y, (match) => named(session.view.roles, match[1])],
  [/<#(\d+)>/y, (match) => placeLink(match[1])],
  [/<\/([-\p{L}\p{N}_ ]+):\d+>/uy, (match) => commandLink(match[1])],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, (match) => time(Number(match[1]), match[2] ?? "f")],
  [/\[((?:\\.|[^\]\\\n])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (match) => link(match[2], inline(match[1]))],
  [/<(https?:\/\/[^\s>]+)>/y, (match) => link(match[1])],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (match) => link(match[0])],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrapIn("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrapIn("u")],
  [/\*(?=\S)((?:\\.|\*\*|[^\\*])+?)(?<=\S)\*(?!\*)/sy, wrapIn("em")],
  [/\b_((?:\\.|[^\\_])+?)_\b/sy, wrapIn("em")],
  [/~~(.+?)~~/sy, wrapIn("s")],
  [/\|\|(.+?)\|\|/sy, (match) => spoiler(match[1])],
  [/.[^\\`<[h*_~|]*/sy, (match) => match[0]],
];

const BLOCKS = [
  [/```(?:\w*\n)?(.+?)\n?```\n?/sy, (match) => make("pre", {}, match[1])],
  [/(#{1,3}) +(.+)\n?/y, (match) => make(`h${match[1].length + 2}`, {}, inline(match[2]))],
  [/-# +(.+)\n?/y, (match) => make("small", {}, inline(match[1]))],
  [/>>> (.+)/sy, (match) => quote(match[1])],
  [/(?:> .*\n?)+/y, (match) => quote(match[0].replace(/^> /gm, ""))],
  [/(?: *[-*] +.+\n?)+/y, (match) => make("ul", {}, items(match[0]))],
  [/(?: *\d{1,9}\. +.+\n?)+/y, (match) => make("ol", { start: parseInt(match[0]) }, items(match[0]))],
  [/(.*?)(?:\n(?=```|#{1,3} |-# |>>> |> | *[-*] | *\d{1,9}\. )|$)/sy, (match) => paragraph(match[1])],
];

export function markdown(text) {
  return make("div.text", {}, parse(text, BLOCKS));
}

export function inline(text) {
  return parse(text, SPANS);
}

export function emoji({ name, id }) {
  if (!id) return make("span", {}, name);
  const image = make("img.emoji", { src: `emojis/${encodeURIComponent(name)}?${id}`, alt: `:${name}:` });
  image.onerror = () => image.replaceWith(image.alt);
  return image;
}

/** A link into the pretend server opens that place. Any other opens a new tab. */
export function link(address, label) {
  const inside = address.match(/^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)/);
  if (inside) return placeLink(inside[1], label);
  if (!/^https?:\/\//.test(address)) return make("span", {}, label ?? address);
  return make("a", { href: address, target: "_blank", rel: "noreferrer" }, label ?? address);
}

function parse(text, rules) {
  const parts = [];
  for (let at = 0; at < text.length;) {
    for (const [pattern, build] of rules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match) {
        parts.push(build(match));
        at += match[0].length;
        break;
      }
    }
  }
  return parts;
}

function paragraph(text) {
  // A browser draws no line for a final line break.
  return make("p", {}, inline(text), (text === "" || text.endsWith("\n")) && "\n");
}

function quote(text) {
  return make("blockquote", {}, parse(text.replace(/^>(?=>> | )/gm, "\\>").trimEnd(), BLOCKS));
}

function items(text) {
  const lines = text.trimEnd().split("\n");
  return lines.map((line) => make("li", {}, inline(line.replace(/^ *\S+ +/, ""))));
}

function named(candidates, id) {
  const name = candidates.find((each) => each.id === id)?.name ?? "unknown";
  return make("span.mention", {}, `@${name.replace(/^@/, "")}`);
}

function placeLink(id, label) {
  const place = placeById(id);
  if (!place) return make("span.mention", {}, label ?? "#unknown");
  return button("mention", (event) => request(event.target, "go", { place: id }), label ?? `#${place.name}`);
}

function commandLink(name) {
  return button("mention", (event) => request(event.target, "compose", `/${name} `), `/${name}`);
}

function spoiler(text) {
  const reveal = (event) => event.currentTarget.classList.add("revealed");
  return make("span.spoiler", { onclick: reveal }, inline(text));
}
