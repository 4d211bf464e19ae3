// Keeps a page's state of the party current, and sends it commands.

import { api } from "../api.js";
import { byId, pageData, setText } from "../dom.js";
import { socketUrl } from "../link.js";
import { connect } from "../socket.js";
import { t } from "../text.js";

/** @import { State } from "./state.js" */

const TICK_MS = 250;

/** @type {State} Each message replaces the fields that have changed. */
export const state = pageData("party-data").state;

let ahead = state.now - performance.now();

/** The server's clock, whatever this device's says. */
export const serverNow = () => performance.now() + ahead;

/**
 * Draws the page now and whenever the party changes.
 * @param {object} page
 * @param {() => void} [page.render]
 * @param {() => void} page.tick keeps the countdowns going
 * @param {(boards: any[]) => void} [page.onBoards] asks for the position of every game
 */
export function follow({ render, tick, onBoards }) {
  const draw = () => {
    render?.();
    tick();
  };
  connect({
    address: () => socketUrl("ws", "parties", state.party.id) + (onBoards ? "?with=boards" : ""),
    route: ["parties", state.party.id],
    onMessage(message) {
      if (message.type === "party") {
        Object.assign(state, message);
        ahead = state.now - performance.now();
        draw();
      } else if (message.type === "boards") {
        onBoards?.(message.boards);
        draw();
      }
    },
    onLink(link) {
      // Loading the page again shows the server's own word on a party that is no more.
      if (link === "gone") location.reload();
      setText(byId("link"), link === "offline" ? t("net.reconnecting") : "");
    },
  });
  draw();
  setInterval(tick, TICK_MS);
}

const TROUBLE_MS = 6000;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let troubleTimer;

/**
 * Calls one of the party's routes. If it is refused, the page says why and the answer is undefined.
 * @param {string} route
 * @param {object} body
 */
export async function ask(route, body) {
  const trouble = byId(byId("dialog").hasAttribute("open") ? "dialog-trouble" : "trouble");
  trouble.replaceChildren();
  try {
    return await api(["parties", state.party.id, route], body);
  } catch (error) {
    trouble.textContent = /** @type {Error} */ (error).message;
    clearTimeout(troubleTimer);
    troubleTimer = setTimeout(() => byId("trouble").replaceChildren(), TROUBLE_MS);
    return undefined;
  }
}

/**
 * @param {string} type
 * @param {object} [fields]
 */
export const command = (type, fields) => ask("commands", { type, ...fields });
