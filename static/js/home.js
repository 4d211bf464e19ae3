// The home page: it sends along the guest's name and level, and keeps the listed games live.

import "./my-games.js";
import "./setup.js";
import { SIDES } from "./board/position.js";
import { BoardView } from "./board/view.js";
import { all, byId, recall, remember, setText } from "./dom.js";
import { socketUrl } from "./link.js";
import { apply, causeOf, inPlay } from "./room/state.js";
import { connect } from "./socket.js";
import { t } from "./text.js";
import { withCurrentLists } from "./ui/current-lists.js";

const form = /** @type {HTMLFormElement} */ (byId("new-game"));
const level = /** @type {RadioNodeList} */ (form.elements.namedItem("level"));
level.value = recall("level");
form.onsubmit = () => {
  /** @type {HTMLInputElement} */ (form.elements.namedItem("name")).value = recall("name");
  remember("level", level.value);
};

/**
 * @param {HTMLElement} card
 * @param {BoardView} view
 * @param {import("./room/state.js").Room} room
 */
function renderCard(card, view, room) {
  view.show({ position: room.position, last: room.moves.at(-1) });
  for (const [i, name] of all(".player bdi", card).entries()) {
    const seat = room.seats[SIDES[i]];
    setText(name, seat?.bot ? t("card.computer") : (seat?.name ?? t("card.freeSeat")));
  }
  const over = room.result && (room.result.winner ? `${room.result.winner}Won` : { abandoned: "calledOff", repetition: "repetition", host: "byHost" }[String(causeOf(room.result))] ?? "drawn");
  const state = over || (inPlay(room) ? "live" : "free");
  card.dataset.state = state;
  setText(all(".state", card)[0], t("card.state", { state }));
}

/** @param {HTMLElement} card */
function follow(card) {
  const view = new BoardView(all(".board", card)[0]);
  /** @type {import("./room/state.js").State | undefined} */
  let state;
  return connect({
    // In the background, a visitor who scrolls past is no spectator.
    address: () => `${socketUrl("ws", card.dataset.room ?? "")}?with=background,recent`,
    route: ["rooms", card.dataset.room ?? ""],
    onLink(link) {
      if (link === "gone") card.parentElement?.remove();
    },
    onMessage(message) {
      if (message.type === "snapshot") state = { room: message, clockAt: 0, link: "online" };
      else if (state) state = apply(state, message, 0);
      if (state) renderCard(card, view, state.room);
    },
  });
}

/** @type {{close: () => void}[]} */
const sockets = [];

// A board is followed once it scrolls into view, so a visitor who never looks costs no socket.
const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    observer.unobserve(target);
    sockets.push(follow(/** @type {HTMLElement} */ (target)));
  }
});

withCurrentLists(() => {
  observer.disconnect();
  for (const socket of sockets.splice(0)) socket.close();
  for (const card of all("#listed [data-room]")) observer.observe(card);
});
