// A puzzle page's one state object, and the pure function that applies what happens to it.

/**
 * @typedef {object} State
 * @property {number} turn counts the solver's turns, so that whatever waits can tell that another has begun
 * @property {string[]} moves the right moves so far, with the defence's replies
 * @property {string} position where they lead
 * @property {number} hints how many have been asked for in this position
 * @property {boolean} open the solver may move
 * @property {boolean} helped by a hint or a slip
 */

/**
 * @typedef {{type: "turn", moves: string[], position: string}
 *   | {type: "again" | "moved" | "wrong" | "hintAsked" | "hintGiven" | "hintFailed"}} Happening
 */

/** @param {string} position @returns {State} */
export const begin = (position) => ({ turn: 0, moves: [], position, hints: 0, open: true, helped: false });

/**
 * @param {State} state
 * @param {Happening} what
 * @returns {State}
 */
export function apply(state, what) {
  switch (what.type) {
    case "turn":
      return { ...state, turn: state.turn + 1, moves: what.moves, position: what.position, hints: 0, open: true };
    case "again":
      return { ...state, turn: state.turn + 1, open: true };
    case "moved":
      return { ...state, open: false };
    case "wrong":
    case "hintGiven":
      return { ...state, helped: true };
    case "hintAsked":
      return { ...state, hints: state.hints + 1 };
    case "hintFailed":
      return { ...state, hints: Math.max(0, state.hints - 1) };
  }
}
