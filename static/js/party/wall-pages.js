// Which part of the standings or of the bracket the wall shows, when the whole does not fit.

/** How many places never leave the wall, if it has room for twice as many rows. */
const LEADERS = 5;

/**
 * The leaders, and below them one page of the rest.
 * @template Row
 * @param {Row[]} rows
 * @param {number} room how many rows fit
 * @param {number} turn counts up as time passes
 */
export function pageOfRows(rows, room, turn) {
  if (rows.length <= room) return { rows, leaders: rows.length, page: 0, pages: 1 };
  const leaders = Math.min(LEADERS, Math.max(Math.floor(room / 2), Math.min(3, room - 1)));
  const perPage = room - leaders;
  const pages = Math.ceil((rows.length - leaders) / perPage);
  const page = turn % pages;
  const first = leaders + page * perPage;
  return { rows: [...rows.slice(0, leaders), ...rows.slice(first, first + perPage)], leaders, page, pages };
}

/**
 * One branch of a bracket, from the earliest round that is still open.
 * @template {{decided?: boolean}} Tie
 * @param {Tie[][]} bracket
 * @param {{rounds: number, ties: number}} room how many rounds fit side by side, and ties one above another; a power of two
 * @param {number} turn
 */
export function pageOfBracket(bracket, room, turn) {
  const open = bracket.findIndex((ties) => ties.some((tie) => !tie.decided));
  const first = Math.max(0, Math.min(open < 0 ? Infinity : open, bracket.length - room.rounds));
  const rounds = bracket.slice(first, first + room.rounds);
  const pages = Math.min(rounds[rounds.length - 1].length, Math.ceil(rounds[0].length / room.ties));
  const page = turn % pages;
  return { first: first + 1, page, pages, rounds: rounds.map((ties) => ties.slice((page * ties.length) / pages, ((page + 1) * ties.length) / pages)) };
}
