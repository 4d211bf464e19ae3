// The editor: the position's text is the state, which the board and the form both change.

import { Board } from "../board/board.js";
import { fetchMoves } from "../board/free-play.js";
import { START, parsePosition } from "../board/position.js";
import { all, byId, recall, remember, setText } from "../dom.js";
import { hasLapsed, readRules, showPosition } from "../setup.js";
import { t } from "../text.js";
import { setQuery } from "../ui/address-bar.js";
import { showTurn } from "../ui/seats.js";
import { EMPTY, drawable, restarted, tap, withTurn } from "./edit.js";

const board = new Board(byId("board"));
const form = /** @type {HTMLFormElement} */ (byId("editor"));
const text = /** @type {HTMLInputElement} */ (byId("position"));
const analyse = /** @type {HTMLAnchorElement} */ (byId("analyse"));
const [rulesFields] = all(".rules-fields");
let illegal = false;
let checks = 0;

/** @param {string} name */
const field = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));

/** @param {string} position */
function edit(position) {
  text.value = position;
  update();
}

function update() {
  draw();
  void check();
  setQuery({ ...query(), side: field("side").value });
}

/** While the text is half typed, the board keeps the last position that it could draw. */
function draw() {
  const position = drawable(text.value) ? text.value.trim() : board.position;
  board.show({ position, rules: readRules(rulesFields) });
  field("turn").value = parsePosition(position).turn;
  showTurn(position);
  analyse.search = String(new URLSearchParams(query()));
  showPosition(rulesFields, position);
  byId("count-from-here").hidden = !hasLapsed(readRules(rulesFields), position);
  setText(byId("how"), t("editor.how", { tool: field("tool").value }));
}

/** Says why the position cannot be played. With no answer it says nothing, since the form is checked again when it is sent. */
async function check() {
  const asked = ++checks;
  illegal = false;
  const why = await fetchMoves(text.value, readRules(rulesFields)).then(
    () => "",
    ({ code, message }) => (code === "bad_message" ? message : ""),
  );
  if (asked !== checks) return;
  illegal = Boolean(why);
  text.setAttribute("aria-invalid", String(illegal));
  setText(byId("fault"), why && t("editor.illegal", { why }));
}

/** The position and its rules, as an address has them. */
function query() {
  const rules = Object.entries(readRules(rulesFields)).map(([name, value]) => (value === true ? name : `${name}=${value}`));
  return { position: text.value, rules: rules.join(" ") };
}

/** @param {Event} event would take the position elsewhere */
function stopIfIllegal(event) {
  if (!illegal) return;
  event.preventDefault();
  byId("fault").scrollIntoView({ block: "center" });
}

board.pickCells((cell) => edit(tap(board.position, cell, field("tool").value)));
byId("usual").addEventListener("click", () => edit(START));
byId("clear").addEventListener("click", () => edit(EMPTY));
byId("count-from-here").addEventListener("click", () => {
  edit(restarted(board.position));
  all("#ways .primary")[0].focus({ preventScroll: true });
});
form.addEventListener("input", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  if (name === "level") remember("level", value);
  if (name === "turn") edit(withTurn(board.position, value));
  else update();
});
// Enter in a field would press the first button, and open a room that nobody asked for.
form.addEventListener("keydown", (event) => event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault());
form.addEventListener("submit", (event) => {
  field("name").value = recall("name");
  stopIfIllegal(event);
});
analyse.addEventListener("click", stopIfIllegal);

draw();
field("level").value = recall("level");
// What the server has said stays until something changes.
if (!byId("fault").textContent) void check();
