// What each button does.

import { api } from "../api.js";
import { other } from "../board/position.js";
import { all, byId, remember } from "../dom.js";
import { asset, url } from "../link.js";
import { say, t } from "../text.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { copy, share } from "../ui/share.js";
import { listenToStepKeys } from "../ui/step-keys.js";
import { toast } from "../ui/toast.js";
import { myTurn, rewind, seatName } from "./state.js";
import { statusOf } from "./status.js";

const unreachable = () => toast(t("net.unreachable"));

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {import("./main.js").Page} page */
export function startCommands(page) {
  const commands = commandsOf(page);
  for (const button of all("[data-action], [data-do]")) {
    const [name, argument] = (button.dataset.action ?? button.dataset.do ?? "").split("-");
    button.addEventListener("click", (event) => {
      // Review is also a link to the replay, for a tab of its own.
      if (name === "review" && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
      if (name === "review") event.preventDefault();
      if (name !== "share" && name !== "sound" && name !== "list") closeDialogs();
      commands[name]?.(argument, button);
    });
  }
  byId("rename-form").onsubmit = () => {
    const name = field("rename-text").value.trim();
    page.send({ type: "rename", name, side: field("rename-text").dataset.side });
    // On a shared device the name may be the other person's.
    if (page.state().room.you === "er") return;
    page.unasked = false;
    remember("name", (page.name = name));
    api(["guests", "name"], { name }).catch(() => {});
  };
  field("watch-only").onchange = () => {
    const { checked } = field("watch-only");
    byId("share-play").hidden = checked;
    byId("share-watch").hidden = !checked;
  };
  page.board.grid.addEventListener("click", () => {
    // A tap on a board that takes no move gets the reason.
    const state = page.state();
    if (!page.board.picker && !state.whatIf && !myTurn(state.room)) toast(...say(...statusOf(state, performance.now())));
  });
  /** @param {string} where */
  const step = (where) => () => page.state().room.aids && commands.go(where, document.body);
  listenToStepKeys({ previous: step("previous"), next: step("next") }, ".board, .controls, input, select, dialog");
}

/**
 * @param {import("./main.js").Page} page
 * @returns {Record<string, (argument: string, button: HTMLElement) => unknown>}
 */
function commandsOf(page) {
  const { state, send, change } = page;
  /** @param {string} kind */
  const offer = (kind) => () => send({ type: "offer", kind });
  /** @param {string} type */
  const answer = (type) => () => send({ type, kind: state().room.offer?.kind });
  /** @param {"silent" | "forces" | "gauge"} name */
  const toggle = (name) => () => {
    change({ [name]: !state()[name] });
    remember(name, state()[name] ? "1" : "0");
  };
  /** @param {string} side */
  const unseat = (side) => send({ type: "unseat", side });

  return {
    open(id) {
      if (id === "talk") byId("talk-open").classList.remove("unread");
      change({ leaveAt: undefined });
      openDialog(`${id}-dialog`);
    },
    sit: (side) => send({ type: "sit", side, name: page.name }),
    stand: () => send({ type: "stand" }),
    unseat,
    clear: unseat,
    computer: () => openDialog("computer-dialog"),
    level: (level) => send({ type: "bot", side: other(state().room.you ?? ""), level: Number(level) }),
    rename(side = "") {
      const { room } = state();
      const chosen = room.you === "er" ? side : "";
      field("rename-text").dataset.side = chosen;
      field("rename-text").value = seatName({ ...room, you: chosen || room.you }) ?? page.name;
      openDialog("rename-dialog");
      field("rename-text").select();
    },
    seat: () => import("./seat-requests.js").then((requests) => requests.open(page), unreachable),
    spectators: () => send({ type: "spectators" }),
    carry: () => send({ type: "carry" }),
    list: () => send({ type: "list", listed: !state().room.listed }),
    share(_, button) {
      const now = () => shareLink(/** @type {HTMLInputElement} */ (button.previousElementSibling));
      if (!page.unasked || byId("invite").hidden || !button.closest("#invite, #share-play")) return now();
      // Its address is computed, which keeps this script's bundle from being split for the modules that they share.
      return import(asset("js/room/ask-name.js")).then(({ askName }) => askName(page, now)).catch(now);
    },
    elsewhere: (_, button) => import(asset("js/room/elsewhere.js")).then(({ show }) => show(page, button)).catch(unreachable),

    resign: (sure) => (sure ? send({ type: "resign" }) : openDialog("resign-dialog")),
    claim: () => send({ type: "claim" }),
    draw: offer("draw"),
    takeback: offer("takeback"),
    pause: offer("pause"),
    resume: offer("resume"),
    rematch: (reply) => send({ type: !reply ? "offer" : reply === "accept" ? reply : "decline", kind: "rematch", terms: JSON.parse(state().termsShown ?? "null") }),
    review: () => change({ ...rewind(state(), Infinity), reviewing: !state().reviewing }),
    teach: (how) => send(how === "end" ? { type: "endTeaching" } : { type: "offer", kind: how ? "learn" : "teach" }),
    queue: () => send({ type: "queue", name: page.name }),
    unqueue: () => send({ type: "unqueue" }),
    accept: answer("accept"),
    decline: answer("decline"),
    withdraw: answer("decline"),
    stay: () => change({ leaveAt: undefined }),

    flip: () => change({ flipped: !state().flipped }),
    sound: toggle("silent"),
    forces: () => page.aids().then(toggle("forces")),
    gauge: () => page.aids().then(toggle("gauge")),
    go(where) {
      const { rewound, room } = state();
      const at = rewound ?? room.moves.length;
      change(rewind(state(), { first: 0, previous: at - 1, next: at + 1 }[where] ?? Infinity));
    },
    live: () => change(rewind(state(), Infinity)),
    explore: () => page.aids().then((aids) => aids?.explore()),
    undo: () => page.aids().then((aids) => aids?.undo()),
    hint: () => page.aids().then((aids) => aids?.hint()),
  };
}

/**
 * Shares the link in a field by the device's own means, or else copies it.
 * @param {HTMLInputElement} link
 */
async function shareLink(link) {
  // With no share sheet nothing is awaited, since a browser copies only within the tap.
  if ("share" in navigator && (await share(link.value))) return;
  toast(t(copy(link) ? "room.copied" : "room.copyByHand"));
}

/**
 * Shows the one-time link that moves this guest's seat to another device.
 * @param {string} origin
 * @param {string} id
 * @param {string} code
 */
export function showCarryLink(origin, id, code) {
  const path = url("r", id, "carry", code);
  const [picture, link] = all("img, input", byId("carry-dialog"));
  picture.setAttribute("src", `${path}/qr.svg`);
  link.setAttribute("value", origin + path);
  openDialog("carry-dialog");
}
