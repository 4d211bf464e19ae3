// Chat, quick reactions, muting, and who is watching.

import { all, byId, el, properName, recall, remember, setText } from "../dom.js";
import { say, t } from "../text.js";
import { toast } from "../ui/toast.js";
import { inPlay } from "./state.js";
import { unsentLine } from "./unsent.js";

/** @typedef {import("./state.js").ChatLine} ChatLine */

const KEPT_MUTES = 50;
/** The lines of more spectators than this would never let the screen rest. */
const SMALL_CROWD = 5;
const NEAR_END_PX = 40;
const log = byId("chat");
const input = /** @type {HTMLInputElement} */ (byId("chat-text"));
const muteAll = /** @type {HTMLInputElement} */ (byId("chat-mute"));
let muted = recall("muted").split(" ");
/** @type {Map<number, HTMLElement>} */
const nodes = new Map();
/** @type {import("./state.js").Room | undefined} */
let drawn;
/** @type {HTMLElement[]} */
let unsent = [];
let drawnUnsent = "";

/** @param {ChatLine} line */
const wordsOf = (line) => line.text ?? t(`room.react.${line.reaction}`);

/** @param {ChatLine} line */
const speakerOf = (line) => line.name || t("room.spectator");

/** @param {(request: object) => void} send */
export function startChat(send) {
  muteAll.checked = recall("chatOff") === "1";
  muteAll.onchange = () => {
    remember("chatOff", muteAll.checked ? "1" : "");
    renderMutes();
  };
  byId("chat-form").onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) send({ type: "chat", text: input.value });
    input.value = "";
  };
  for (const button of all("[data-reaction]")) button.onclick = () => send({ type: "react", reaction: button.dataset.reaction });
}

/**
 * Marks the chat as unread when lines that were held back during play have come.
 * @param {import("./state.js").Room} before
 * @param {import("./state.js").Room} room
 */
export function announceHeld(before, room) {
  const held = room.chat.filter((line) => line.hushed && before.you);
  for (const line of held) if (!before.chat.some(({ id }) => id === line.id)) announceLine(line, room.me);
}

/**
 * Tells of a new line where the chat is folded away.
 * @param {ChatLine} line
 * @param {string | undefined} me
 * @param {number} [watching] how many spectators there are
 */
export function announceLine(line, me, watching = 0) {
  if (line.from === me || muteAll.checked || muted.includes(line.from) || log.offsetParent) return;
  byId("talk-open").classList.add("unread");
  if (line.side || watching <= SMALL_CROWD) toast(...say("room.said", { name: speakerOf(line), text: wordsOf(line) }));
}

/**
 * @param {import("./state.js").State} state
 * @param {import("./main.js").Page} page
 */
export function renderChat({ room, presence, outbox = [], link }, page) {
  const names = (presence?.names ?? []).flatMap((name, i) => [i ? ", " : " ", properName(name)]);
  setText(byId("watchers"), t("room.watching", { n: presence?.watching ?? 0, names: names.length }), ...names);
  input.placeholder = t(!room.you && inPlay(room) ? "room.sayHushed" : "room.say");
  const own = outbox.filter(({ request }) => request.type === "chat" || request.type === "react");
  const ownNow = own.length ? JSON.stringify([own, link]) : "";
  if (room.chat === drawn?.chat && ownNow === drawnUnsent) return;
  drawn = room;

  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX;
  if (ownNow !== drawnUnsent) {
    for (const node of unsent) node.remove();
    unsent = own.map((entry) => log.appendChild(unsentLine(page, entry, wordsOf(entry.request))));
  }
  drawnUnsent = ownNow;
  const ids = new Set(room.chat.map((line) => line.id));
  for (const [id, node] of nodes) if (!ids.has(id) && nodes.delete(id)) node.remove();
  // Lines that were kept from a player arrive late, and belong among the older ones.
  let next = unsent.at(0) ?? null;
  for (const line of [...room.chat].reverse()) {
    const node = nodes.get(line.id) ?? lineNode(line, room.me);
    if (!nodes.has(line.id)) nodes.set(line.id, log.insertBefore(node, next));
    next = node;
  }
  renderMutes();
  if (atEnd) log.scrollTop = log.scrollHeight;
}

/**
 * @param {ChatLine} line
 * @param {string | undefined} me
 */
function lineNode(line, me) {
  const name = speakerOf(line);
  const speaker = el("button", { type: "button", className: `speaker ${line.side ?? ""}`, disabled: line.from === me }, properName(name));
  if (line.from !== me) speaker.title = t("room.mute", { name });
  speaker.onclick = () => {
    muted = muted.includes(line.from) ? muted.filter((from) => from !== line.from) : [...muted, line.from].slice(-KEPT_MUTES);
    remember("muted", muted.join(" "));
    renderMutes();
  };
  return el("p", {}, speaker, " ", el("bdi"));
}

/** A muted speaker keeps their name in the chat, which is how they are unmuted. */
function renderMutes() {
  for (const line of drawn?.chat ?? []) {
    const node = /** @type {HTMLElement} */ (nodes.get(line.id));
    const [speaker, words] = all(".speaker, p > bdi", node);
    const silenced = muted.includes(line.from);
    node.hidden = muteAll.checked && line.from !== drawn?.me;
    speaker.setAttribute("aria-pressed", String(silenced));
    words.className = silenced || line.reaction ? "aside" : "";
    setText(words, silenced ? t("room.muted") : wordsOf(line));
  }
}
