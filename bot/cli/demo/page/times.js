// Discord's `<t:…>` times, in the reader's own zone and language.

import { make } from "./dom.js";
import { me } from "./session.js";

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };

export function timeText(seconds, style) {
  const locale = me().language.replace("_", "-");
  if (style !== "R") return new Date(seconds * 1000).toLocaleString(locale, STYLES[style]);
  const ahead = seconds - Date.now() / 1000;
  const unit = Object.keys(UNITS).find((name) => Math.abs(ahead) >= UNITS[name]) ?? "second";
  return new Intl.RelativeTimeFormat(locale).format(Math.round(ahead / UNITS[unit]), unit);
}

export function time(seconds, style) {
  const element = make("time.stamp", { title: timeText(seconds, "F") }, timeText(seconds, style));
  if (style === "R") element.dataset.relative = seconds;
  return element;
}

setInterval(() => {
  for (const element of document.querySelectorAll("[data-relative]")) {
    element.textContent = timeText(Number(element.dataset.relative), "R");
  }
}, 5000);
