// What helps someone follow a game: lines of force, the what-if board, the evaluation bar and hints.
// The page loads this only for those who use it.

import { api } from "../api.js";
import { fetchMoves, FreePlay } from "../board/free-play.js";
import { byId } from "../dom.js";
import { t } from "../text.js";
import { toast } from "./dialogs.js";
import { shownOf } from "./render.js";

/** @typedef {import("./state.js").State} State */

/** @param {import("./main.js").Page} page */
export function startAids({ board, state, change }) {
  const gauge = byId("gauge");
  /** @type {FreePlay | undefined} */
  let play;
  /** @type {{position: string, last: string, over?: boolean}[]} The what-if line, from where it left the game. */
  let line = [];
  let forcesOf = "";
  let gaugeOf = "";

  /** @param {string} position */
  const analyse = (position) => api(["analysis"], { position, rules: state().room.rules });

  /** Whether a rock has fallen in the position on the board. */
  function over() {
    const { exploring, rewound, room } = state();
    return exploring ? Boolean(line.at(-1)?.over) : rewound === undefined && room.result?.reason === "rock";
  }

  /** @param {State} state */
  async function drawForces({ forces, room, options, exploring, rewound }) {
    const { position } = board;
    const live = !exploring && rewound === undefined;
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
    const answer = await analyse(position).catch(() => undefined);
    if (gaugeOf !== position) return;
    // No bar is better than the bar of another position.
    gauge.hidden = !answer;
    if (!answer) return;
    const percent = Math.round(answer.chance * 100);
    gauge.style.setProperty("--share", `${percent}%`);
    gauge.setAttribute("aria-valuenow", String(percent));
    gauge.title = t("room.chance", { percent });
  }

  return {
    explore() {
      if (state().exploring) return;
      line = [{ ...shownOf(state()), over: over() }];
      board.setPending(null);
      change({ exploring: true, leaveAt: undefined });
      play ??= new FreePlay(board, {
        onMove({ position, move, winner }) {
          line.push({ position, last: move, over: Boolean(winner) });
          if (winner) toast(t("room.wouldWin", { side: winner }));
          change({});
        },
      });
      void play.load(line[0]);
    },

    undo() {
      if (line.length > 1) line.pop();
      void play?.load(line[line.length - 1]);
      change({});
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
    beforeBoard({ exploring }) {
      if (exploring) return;
      play?.stop();
      play = undefined;
    },

    /** @param {State} state */
    afterBoard(state) {
      void drawForces(state);
      void drawGauge(state);
    },
  };
}
