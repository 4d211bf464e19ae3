// Who waits to play the winner, as a line above the chat and a notice when someone joins.

import { byId, el, setText } from "../../dom.js";
import { say, t } from "../../text.js";
import { toast } from "../../ui/toast.js";

/** @import { Challenger, State } from "../state.js" */

/** @param {Challenger} challenger */
const nameOf = ({ name }) => name || t("room.spectator");

export function startQueue() {
  const line = el("p", { id: "queue", className: "soft" });
  byId("watchers").after(line);
  /** @type {Challenger[]} */
  let drawn = [];

  return (/** @type {State} */ { presence, room }) => {
    const queue = presence?.queue ?? [];
    const names = queue.map((challenger) => say("after.waiter", { name: nameOf(challenger), here: String(challenger.here) }));
    line.hidden = !queue.length;
    setText(line, t("after.queue"), ...names.flatMap((name, i) => [i ? ", " : " ", ...name]));

    const place = queue.findIndex(({ id }) => id === room.me) + 1;
    const joined = queue.filter(({ id, here }) => here && !drawn.some((known) => known.id === id));
    const waited = drawn.some(({ id }) => id === room.me);
    if (place && !waited) toast(t("after.place", { place }));
    else if (!place && waited) toast(t(room.you ? "after.seated" : "after.unqueued"));
    else if (joined.length) toast(...say("after.joined", { name: joined[0].name, named: joined[0].name ? "yes" : "no" }));
    drawn = queue;
  };
}
