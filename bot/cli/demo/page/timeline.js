// The list of messages, and where it is scrolled to.

import { byId } from "./dom.js";
import { drawMessage } from "./message.js";
import { address } from "./pictures.js";

const scroller = byId("timeline");
const list = byId("messages");
const newer = byId("newer");
const NEAR = 24;

/** By id: each message's element, and the JSON that it was drawn from. */
let drawn = new Map();
let following = true;

export function clear() {
  drawn = new Map();
  list.replaceChildren();
  following = true;
  newer.hidden = true;
}

export function newestId() {
  return list.lastElementChild?.dataset.id;
}

export function countBefore(id) {
  return [...drawn.keys()].filter((each) => isAfter(id, each)).length;
}

export function isFollowing() {
  return following;
}

/** Loads the newest messages' pictures first, so that one picture replaces another without a blank. */
export async function preload(messages) {
  const changed = messages
    .slice(-3)
    .filter((message) => drawn.get(message.id)?.json !== JSON.stringify(message));
  const files = changed.flatMap((message) => message.files).filter((file) => file.size);
  const loading = files.map((file) => Object.assign(new Image(), { src: address(file) }).decode());
  await Promise.race([Promise.allSettled(loading), new Promise((resolve) => setTimeout(resolve, 500))]);
}

/** Redraws what has changed. Away from the bottom, the message `heldId` or else the one being read stays put. */
export function update(messages, heldId) {
  const ids = new Set(messages.map((message) => message.id));
  const anchorId = ids.has(heldId) && drawn.has(heldId) ? heldId : readingId(ids);
  const before = anchorId && bottomOf(anchorId);
  const newest = newestId();
  for (const [id, { element }] of drawn) {
    if (ids.has(id)) continue;
    element.remove();
    drawn.delete(id);
  }
  let next = null;
  for (const message of [...messages].reverse()) next = place(message, next);
  if (following) return toBottom();
  if (anchorId) scroller.scrollTop += bottomOf(anchorId) - before;
  if (isAfter(newestId(), newest)) newer.hidden = false;
  noteScroll();
}

/** Brings the answer to one's own action into view. `newestBefore` was the last message when it began. */
export function showAnswer(answerId, newestBefore) {
  const answer = drawn.get(answerId)?.element;
  const isNew = isAfter(answerId, newestBefore);
  if (!answer || (!isNew && isAfter(newestId(), newestBefore))) return toBottom();
  if (isNew) toBottom();
  const frame = scroller.getBoundingClientRect();
  const box = answer.getBoundingClientRect();
  // What does not fit is read from its top, unless its buttons are the point.
  const fromTop = box.height <= frame.height || (isNew && !answer.querySelector(".picture"));
  if (fromTop && box.top < frame.top) scroller.scrollTop += box.top - frame.top;
  else if (!fromTop || box.bottom > frame.bottom) scroller.scrollTop += box.bottom - frame.bottom;
  if (isAfter(newestId(), newestBefore) && newestId() !== answerId) newer.hidden = false;
  noteScroll();
}

function place(message, next) {
  const json = JSON.stringify(message);
  const old = drawn.get(message.id);
  if (old?.json === json) return old.element;
  const element = drawMessage(message);
  if (old) {
    const hadFocus = old.element.contains(document.activeElement);
    old.element.replaceWith(element);
    if (hadFocus) Object.assign(element, { tabIndex: -1 }).focus({ preventScroll: true });
  } else {
    list.insertBefore(element, next);
  }
  drawn.set(message.id, { element, json });
  return element;
}

function isAfter(id, other) {
  return BigInt(id ?? 0) > BigInt(other ?? 0);
}

function bottomOf(id) {
  return drawn.get(id).element.getBoundingClientRect().bottom;
}

/** The last message that has come into view and is staying. */
function readingId(staying) {
  const edge = scroller.getBoundingClientRect().bottom - NEAR;
  const inView = (element) => staying.has(element.dataset.id) && element.getBoundingClientRect().top < edge;
  return [...list.children].findLast(inView)?.dataset.id ?? null;
}

function toBottom() {
  scroller.scrollTop = scroller.scrollHeight;
  noteScroll();
}

function noteScroll() {
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR;
  if (following) newer.hidden = true;
}

// When the picker or a keyboard takes room, the bottom edge is the one that stays.
let height = scroller.clientHeight;
new ResizeObserver(() => {
  scroller.scrollTop = following
    ? scroller.scrollHeight
    : scroller.scrollTop + height - scroller.clientHeight;
  height = scroller.clientHeight;
}).observe(scroller);
scroller.onscroll = () => height === scroller.clientHeight && noteScroll();
newer.onclick = toBottom;
