// What a player needs when the opponent is not at the table: the deadline, Nudge,
// the next game that waits, and notifications. A room loads it only then.

import { api } from "../api.js";
import { other } from "../board/position.js";
import { all, byId, el, setText } from "../dom.js";
import { url } from "../link.js";
import { loadTexts, t } from "../text.js";
import { formatMoment } from "../ui/local-time.js";
import { absence, inPlay, myTurn } from "./state.js";

/**
 * What the room's own script lends, so that those modules can stay in its bundle.
 * @typedef {object} Lent
 * @property {() => State} state
 * @property {(request: object) => boolean} send
 * @property {(words: string) => void} toast
 * @property {typeof import("../ui/share.js").share} share
 * @property {typeof import("../ui/share.js").copy} copy
 * @property {string} origin of links for other people
 * @typedef {import("./state.js").State} State
 */

/**
 * @param {Lent} page
 * @returns {Promise<(state: State) => void>} what follows each change of state
 */
export async function startSlowGame(page) {
  const followVisibility = tellVisibility(page);
  await loadTexts("slow");
  const [menu] = all("#menu-dialog .choices");
  const [prompt] = all(".prompt");
  const nudges = [nudgeButton(page), nudgeButton(page)];
  const row = el("div", { id: "slow-row" }, nudges[0]);
  const deadline = el("span", { id: "deadline", className: "soft" });
  deadline.style.paddingInline = "var(--space-2)";
  const next = el("a", { id: "next-game", className: "button primary", hidden: true });
  const followNext = findNext(page, next, render);
  /** @type {HTMLElement[]} */
  let switches = [];
  prompt.append(row);
  menu.prepend(nudges[1]);
  byId("countdown").after(deadline, next);

  function render() {
    const state = page.state();
    const { room } = state;
    const { you = "", clock } = room;
    const slow = Boolean(room.control?.e.daysPerMove);
    const friend = you.length === 1 && !room.seats[other(you)]?.bot && !room.party;
    const waiting = friend && inPlay(room) && !room.paused && !myTurn(room);
    const unhurried = slow || (!room.control && absence(state, other(you), performance.now()) !== undefined);
    const plainStatus = state.link === "online" && !room.offer && !state.whatIf && state.rewound === undefined;
    for (const nudge of nudges) nudge.hidden = !waiting || !unhurried;
    // The prompt has two rows, and the aids or the lesson may have the second.
    row.hidden = !waiting || !unhurried || Boolean(room.aids && room.moves.length) || Boolean(state.newcomer && room.moves.length <= (room.book ?? 0));
    next.hidden = !waiting || !unhurried || !plainStatus || !next.href;
    const due = slow && plainStatus && myTurn(room) && clock?.running && Date.now() + state.clockAt - performance.now() + clock[clock.running];
    setText(deadline, due ? t("slow.by", { when: formatMoment(due) }) : "");
    const [inRow, beforeGame] = switches;
    if (inRow) inRow.hidden = inRow.dataset.notices === "on";
    if (beforeGame) beforeGame.hidden = inRow.hidden || !friend || inPlay(room) || Boolean(room.result);
    followNext(waiting && unhurried);
  }

  async function offerNotices() {
    const [{ noticeSwitch }, { dismiss }] = await Promise.all([import("../push/switch.js"), import("../push/subscription.js")]);
    const seen = () => document.hidden || dismiss(page.state().room.id);
    document.addEventListener("visibilitychange", seen);
    void seen();
    const button = await noticeSwitch((words) => {
      page.toast(words);
      render();
    });
    if (!button) return;
    switches = [button(), button()];
    row.append(switches[0]);
    prompt.firstElementChild?.append(switches[1]);
    nudges[1].after(button());
    render();
  }

  // A game can be played without them.
  if (isSecureContext) offerNotices().catch(() => undefined);
  return (state) => {
    followVisibility(state);
    render();
  };
}

/**
 * Tells the server whether the page is on the screen, since it notifies only someone who is not looking.
 * @param {Lent} page
 */
function tellVisibility({ state, send }) {
  let toldHidden = false;
  /** @param {State} state */
  function follow({ link }) {
    // A new connection counts as visible.
    if (link !== "online") toldHidden = false;
    else if (toldHidden !== document.hidden && send({ type: document.hidden ? "invisible" : "visible" })) toldHidden = document.hidden;
  }
  document.addEventListener("visibilitychange", () => follow(state()));
  return follow;
}

/**
 * Points a link at the next game that waits, asking once each time that this one stops waiting.
 * @param {Lent} page
 * @param {HTMLAnchorElement} link
 * @param {() => void} onFound
 */
function findNext({ state }, link, onFound) {
  let asked = false;
  async function ask() {
    /** @type {{games: {id: string, person: boolean, leftMs?: number}[]}} */
    const { games } = await api(["guests", "waiting"]).catch(() => ({ games: [] }));
    const others = games.filter(({ id, person, leftMs }) => id !== state().room.id && (person || leftMs));
    link.textContent = t("slow.next", { n: others.length });
    if (others.length) link.href = url("r", others[0].id);
    else link.removeAttribute("href");
    onFound();
  }
  // The other games move on while the page is put away, or kept for the Back button.
  document.addEventListener("visibilitychange", () => asked && !document.hidden && ask());
  /** @param {boolean} wanted */
  return (wanted) => {
    if (wanted && !asked) void ask();
    if (!wanted) link.removeAttribute("href");
    asked = wanted;
  };
}

/** @param {Lent} page */
function nudgeButton({ state, share, copy, toast, origin }) {
  const button = el("button", { type: "button", className: "button nudge", hidden: true }, t("slow.nudge"));
  button.onclick = async () => {
    const { room } = state();
    const line = t("slow.nudgeLine", { name: room.seats[other(room.you ?? "")]?.name });
    const address = origin + url("r", room.id);
    // With no share sheet nothing is awaited, since a browser copies only within the tap.
    if ("share" in navigator && (await share(address, line))) return;
    const field = el("input", { readOnly: true, value: `${line} ${address}`, ariaLabel: t("slow.nudge") });
    button.after(field);
    const copied = copy(field);
    field.onblur = () => field.remove();
    if (copied) button.focus();
    toast(t(copied ? "slow.nudgeCopied" : "room.copyByHand"));
  };
  return button;
}
