// For a lesson that a room led to: the room hears that its guest is learning, and the lesson ends at its free seat.

import { followRoom } from "../calls/feeds.js";
import { byId, recall, setText } from "../dom.js";
import { t } from "../text.js";

/** @param {string} id */
export function offerSeat(id) {
  const finish = byId("finish");
  const form = /** @type {HTMLFormElement} */ (byId("take-seat"));
  const feed = followRoom(id, () => setText(finish, t(hasFreeSeat() ? "lesson.sit" : "lesson.back")), ["lesson"]);

  function hasFreeSeat() {
    const room = feed.room?.room;
    return room && !room.you && !(room.seats.e && room.seats.r);
  }

  finish.addEventListener("click", (event) => {
    if (!hasFreeSeat()) return;
    event.preventDefault();
    /** @type {HTMLInputElement} */ (form.elements.namedItem("name")).value = recall("name");
    form.submit();
  });
}
