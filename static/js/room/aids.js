// What helps someone follow a game: lines of force, the what-if board, the evaluation bar and hints.
// The page loads this only for those who use it.

import { api } from "../api.js";
import { fetchMoves, FreePlay } from "../board/free-play.js";
import { byId, el, setText } from "../dom.js";
import { describeOpinion } from "../replay/evaluation.js";
import { loadTexts, t } from "../text.js";
import { at, play, step } from "../ui/cursor.js";
import { toast } from "../ui/toast.js";
import { gameOf, newsOf, sceneOf } from "./state.js";

/** @typedef {import("./state.js").State} State */

/** @param {import("./main.js").Page} page */
export function startAids({ board, state, change }) {
  const gauge = byId("gauge");
  /** @type {FreePlay | undefined} */
  let freePlay;
  let forcesOf = "";
  let gaugeOf = "";

  /** @param {string} position */
  const analyse = (position) => api(["analysis"], { position, rules: state().room.rules });

  /** Whether a rock has fallen in the position on the board. */
  const over = () => sceneOf(state()).over;

  /** @param {State} state */
  async function drawForces({ forces, room, options, whatIf, rewound }) {
    const { position } = board;
    const live = !whatIf && rewound === undefined;
    if (!forces || !room.aids || over() || live) {
      forcesOf = "";
      return board.forces(forces && room.aids && live ? (options ?? null) : null);
    }
    if (forcesOf === position) return;
    forcesOf = position;
    const answer = await fetchMoves(position, room.rules).catch(() => undefined);
    if (answer && forcesOf === position) board.forces(answer.options);
  }

  /** @param {State} state */
  async function drawGauge({ gauge: wanted, room }) {
    const { position } = board;
    const shown = wanted && room.aids && room.advice && !over();
    if (!shown) [gauge.hidden, gaugeOf] = [true, ""];
    if (!shown || gaugeOf === position) return;
    gaugeOf = position;
    const [answer] = await Promise.all([analyse(position), loadTexts("replay")]).catch(() => []);
    if (gaugeOf !== position) return;
    // No bar is better than the bar of another position.
    gauge.hidden = !answer;
    if (!answer) return;
    const percent = Math.round(answer.chance * 100);
    gauge.style.setProperty("--share", `${percent}%`);
    gauge.setAttribute("aria-valuenow", String(percent));
    gauge.setAttribute("aria-valuetext", describeOpinion(answer));
    setText(gauge, el("span", {}, describeOpinion(answer)));
    gauge.title = t("room.chance", { percent });
  }

  return {
    explore() {
      const { room, rewound, whatIf } = state();
      if (whatIf) return;
      const game = gameOf(room, rewound);
      board.setPending(null);
      change({ whatIf: { game, cursor: at(game, Infinity), news: newsOf(room) }, leaveAt: undefined });
      freePlay ??= new FreePlay(board, {
        onMove(played) {
          const { whatIf } = state();
          if (played.winner) toast(t("room.wouldWin", { side: played.winner }));
          if (whatIf) change({ whatIf: { ...whatIf, cursor: play(whatIf.game, whatIf.cursor, played) } });
        },
      });
      void freePlay.load(sceneOf(state()));
    },

    undo() {
      const { whatIf } = state();
      if (whatIf?.cursor.depth) change({ whatIf: { ...whatIf, cursor: step(whatIf.game, whatIf.cursor, -1) } });
      void freePlay?.load(sceneOf(state()));
    },

    async hint() {
      const { position } = state().room;
      try {
        const { best } = await analyse(position);
        if (board.position === position) board.hint(best);
      } catch (error) {
        toast(/** @type {Error} */ (error).message);
      }
    },

    /** Gives the board back to the game once the what-if is over. @param {State} state */
    beforeBoard({ whatIf }) {
      if (whatIf) return;
      freePlay?.stop();
      freePlay = undefined;
    },

    /** @param {State} state */
    afterBoard(state) {
      void drawForces(state);
      void drawGauge(state);
    },
  };
}
