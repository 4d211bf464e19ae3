// The result card. It frames the status line and the buttons under it, and adds the series, Share and the next step.

import { all, byId, el, setText } from "../../dom.js";
import { url } from "../../link.js";
import { say, t } from "../../text.js";
import { copy, share } from "../../ui/share.js";
import { toast } from "../../ui/toast.js";
import { nextStepOf, seriesOf } from "./offers.js";

/** @param {import("../main.js").Page} page */
export function startCard(page) {
  const series = el("p", { id: "series" });
  const note = el("p", { id: "next-note" });
  const step = el("button", { id: "next-step", type: "button", className: "button" });
  const foot = el("div", { id: "result" }, series, note, step);
  const [arrows] = all('[data-action="rewind"]');
  arrows.before(foot);

  step.onclick = () => {
    const request = nextStepOf(page.state(), page.name)?.request;
    if (request) page.send(request);
  };

  const [icon] = all('[data-do="open-share"] svg');
  const sharer = el("button", { id: "share-game", type: "button", className: "button", title: t("after.share") }, icon.cloneNode(true));
  sharer.setAttribute("aria-label", sharer.title);
  all('[data-action="review"]')[0].after(sharer);
  const link = el("input", { id: "game-link", readOnly: true, hidden: true });
  link.setAttribute("aria-label", sharer.title);
  foot.append(link);
  sharer.onclick = async () => {
    const { room } = page.state();
    link.value = page.origin + url("r", room.id, "games", room.game);
    if ("share" in navigator && (await share(link.value))) return;
    link.hidden = false;
    const copied = copy(link);
    toast(t(copied ? "room.copied" : "room.copyByHand"));
    if (copied) sharer.focus();
  };
  link.onblur = () => (link.hidden = true);

  return (/** @type {import("../state.js").State} */ state) => {
    const { room } = state;
    const over = Boolean(room.result) && state.link !== "gone";
    const next = over ? nextStepOf(state, page.name) : undefined;
    const focused = document.activeElement;
    byId("room").classList.toggle("carded", over);
    byId("status").dataset.winner = (over && !state.whatIf && state.rewound === undefined && room.result?.winner) || "";
    foot.hidden = !over || Boolean(state.reviewing) || state.rewound !== undefined;
    sharer.hidden = !over || Boolean(state.reviewing) || Boolean(room.you && room.offer) || !room.moves.length || !room.seats.e || !room.seats.r;
    if (over) setText(series, ...say(...seriesOf(room)));
    [step.hidden, note.hidden] = [!next?.request, !next || Boolean(next.request)];
    if (next) setText(next.request ? step : note, el("span", {}, ...say(...next.words)));
    if (focused === step && (step.hidden || foot.hidden)) page.board.focusCell();
  };
}
