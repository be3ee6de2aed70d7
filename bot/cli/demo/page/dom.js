// Builds elements. A string among the children becomes text, never markup.

export function make(tagAndClasses, properties = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value !== undefined && value !== null) element[name] = value;
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function button(classes, onclick, ...children) {
  return make(`button.${classes}`, { type: "button", onclick }, children);
}

export function byId(id) {
  return document.getElementById(id);
}

/** Asks the page for something from deep inside a message. `app.js` listens. */
export function request(element, name, detail) {
  element.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
}

export function avatar(name, isBot = false) {
  if (isBot) return make("img.avatar", { src: "icon.svg", alt: "" });
  const element = make("span.avatar", { ariaHidden: "true" });
  element.dataset.initial = name[0];
  element.style.setProperty("--hue", (name.codePointAt(0) * 67) % 360);
  return element;
}
