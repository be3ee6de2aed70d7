// Draws one message: classic (text, files, embeds, rows) or Components V2.

import { avatar, button, make, request } from "./dom.js";
import { emoji, inline, link, markdown } from "./markdown.js";
import { MENU_KINDS, menu } from "./menus.js";
import { attachment } from "./pictures.js";
import { timeText } from "./times.js";

const BUTTON_STYLES = { 1: "primary", 2: "plain", 3: "go", 4: "danger" };

export function drawMessage(message) {
  const { author, used } = message;
  const header = make(
    "header",
    {},
    avatar(author.name, author.bot),
    make("b", {}, author.name),
    make("time", {}, timeText(message.at, "t")),
    message.sounded &&
      make("span.bell", { title: "In Discord, this would make your phone sound" }, "🔔 sounded"),
    used && make("span.used", {}, `${used.by} used /${used.command}`),
  );
  const element = make("article", {}, header, make("div.body", {}, body(message)));
  element.dataset.id = message.id;
  element.classList.toggle("private", message.private);
  if (message.private) {
    const dismiss = button("dismiss", () => request(element, "act", { type: "dismiss" }), "Dismiss");
    element.append(make("footer", {}, "Only you can see this · ", dismiss));
  }
  return element;
}

function body(message) {
  if (message.thinking) return make("p.thinking", {}, "Thinking…");
  const loose = new Set(message.v2 ? [] : message.files);

  // A file that an embed or a component refers to is shown there, and only there.
  function media(reference, description) {
    if (!reference?.url) return null;
    const file = message.files.find((each) =>
      [each.url, `attachment://${each.name}`].includes(reference.url),
    );
    loose.delete(file);
    return file ? attachment(file, description) : make("small.missing", {}, `Missing: ${reference.url}`);
  }

  const embeds = message.embeds.map((each) => embed(each, media));
  return [
    message.content && markdown(message.content),
    [...loose].map((file) => attachment(file)),
    embeds,
    message.components.map((each) => component(each, media)),
  ];
}

function embed({ author, title, url, description, fields, image, thumbnail, footer, color }, media) {
  const words = [
    author && make("small", {}, author.name),
    title && make("b", {}, url ? link(url, inline(title)) : inline(title)),
    description && markdown(description),
    fields?.length && make("div.fields", {}, fields.map(field)),
  ];
  const top = thumbnail ? section(words, media(thumbnail)) : words;
  return card(color, top, media(image), footer && make("small", {}, footer.text));
}

function field({ name, value, inline: sideBySide }) {
  return make(sideBySide ? "div.narrow" : "div", {}, make("b", {}, inline(name)), markdown(value));
}

function card(color, ...children) {
  const element = make("div.card", {}, children);
  if (color) element.style.borderLeftColor = `#${color.toString(16).padStart(6, "0")}`;
  return element;
}

function section(words, accessory) {
  return make("div.section", {}, make("div.body", {}, words), accessory);
}

function component(part, media) {
  const inner = () => part.components.map((each) => component(each, media));
  if (part.type in MENU_KINDS) return menu(part);
  switch (part.type) {
    case 1:
      return make("div.row", {}, inner());
    case 2:
      return control(part);
    case 9:
      return section(inner(), component(part.accessory, media));
    case 10:
      return markdown(part.content);
    case 11:
      return media(part.media, part.description);
    case 12:
      return part.items.map((item) => media(item.media, item.description));
    case 13:
      return media(part.file);
    case 14:
      return make(part.divider === false ? "hr.blank" : "hr");
    case 17:
      return card(part.accent_color, inner());
    default:
      return make("small.missing", {}, `The demo can't draw a component of type ${part.type}.`);
  }
}

function control(part) {
  const face = [part.emoji && emoji(part.emoji), part.label && make("span", {}, part.label)];
  if (part.url) {
    const element = link(part.url, [face, make("span", { ariaHidden: "true" }, "↗")]);
    element.className = "control";
    return element;
  }
  const press = () => request(element, "act", { type: "press", custom_id: part.custom_id });
  const element = button(`control.${BUTTON_STYLES[part.style] ?? "plain"}`, press, face);
  element.disabled = part.disabled;
  element.dataset.id = part.custom_id;
  return element;
}
