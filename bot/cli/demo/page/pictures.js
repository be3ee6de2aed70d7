// Attachments: pictures that enlarge at a tap, and files to download.

import { button, make } from "./dom.js";

const ENLARGED_WIDTH = 1100;

export function address(file) {
  return `files/${file.id}/${encodeURIComponent(file.name)}`;
}

export function attachment(file, description) {
  if (file.size) return picture(file, description ?? file.alt ?? file.name);
  const size = make("small", {}, `${Math.ceil(file.bytes / 1024)} KB`);
  return make("a.download", { href: address(file), download: file.name }, `↓ ${file.name}`, size);
}

function picture(file, alt) {
  const [width, height] = file.size;
  const image = make("img", { src: address(file), alt, width, height, decoding: "sync" });
  const element = button("picture", (event) => enlarge(file, alt, spot(event, image)), image);
  element.title = "Enlarge";
  element.style.setProperty("--ratio", width / height);
  element.style.setProperty("--width", `${width}px`);
  return element;
}

/** Where the picture was tapped, as fractions of its size. A key press counts as the middle. */
function spot(event, image) {
  if (!event.detail) return [0.5, 0.5];
  const box = image.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

function enlarge(file, alt, tapped) {
  const [width, height] = file.size;
  const image = make("img", { src: address(file), alt, width, height });
  const frame = make("div.frame", {}, image);
  const save = make("a.control", { href: address(file), download: file.name }, "Save");
  const close = button("control.primary", () => dialog.close(), "Close");
  const bar = make("footer", {}, make("span", {}, "Tap the picture to zoom in or out"), save, close);
  const dialog = make("dialog.viewer", { ariaLabel: "Picture", onclose: () => dialog.remove() }, frame, bar);

  function zoom([across, down]) {
    if (!frame.classList.toggle("zoomed")) return;
    frame.scrollTo(
      across * frame.scrollWidth - frame.clientWidth / 2,
      down * frame.scrollHeight - frame.clientHeight / 2,
    );
  }

  frame.style.setProperty("--ratio", width / height);
  frame.style.setProperty("--zoomed", `${Math.min(width, Math.max(ENLARGED_WIDTH, 2 * innerWidth))}px`);
  frame.onclick = (event) => (event.target === image ? zoom(spot(event, image)) : dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  close.focus();
  // On a phone the whole picture would be no larger than it was in the message.
  if (innerWidth < 720) zoom(tapped);
}
