// Keeps the rules fields of a form in step: a preset fills the switches, so that Custom starts from it.

import { api } from "./api.js";
import { blockedFor, parsePosition } from "./board/position.js";
import { all } from "./dom.js";

/**
 * @param {HTMLElement} fields a `.rules-fields`
 * @param {string} name
 */
const inputs = (fields, name) => /** @type {HTMLInputElement[]} */ (all(`[name=${name}]`, fields));

/**
 * The rules that the fields stand for, as the protocol writes them.
 * @param {HTMLElement} fields
 */
export function readRules(fields) {
  const blocked = inputs(fields, "blocked").flatMap((cell) => (cell.checked ? [cell.value] : []));
  const blockedPlies = Number(inputs(fields, "blockedPlies")[0].value);
  return {
    ...(blocked.length ? { blocked: blocked.sort() } : {}),
    ...(blocked.length && blockedPlies ? { blockedPlies } : {}),
    ...(inputs(fields, "oneExit")[0].checked ? { oneExit: true } : {}),
    ...(inputs(fields, "entryPush")[0].checked ? { entryPush: true } : {}),
  };
}

/**
 * Tells the fields which position the game starts from, so that no piece can be blocked.
 * @param {HTMLElement} fields
 * @param {string} position
 */
export function showPosition(fields, position) {
  const { cells } = parsePosition(position);
  fields.dataset.position = position;
  for (const cell of inputs(fields, "blocked")) {
    const piece = cells[cell.value];
    cell.disabled = Boolean(piece) && !cell.checked;
    if (piece) cell.dataset.holds = piece === "o" ? piece : piece < "a" ? "e" : "r";
    else delete cell.dataset.holds;
  }
  void warn(fields);
}

/**
 * @param {HTMLElement} fields
 * @param {any} rules
 */
function fill(fields, rules) {
  for (const cell of inputs(fields, "blocked")) cell.checked = Boolean(rules.blocked?.includes(cell.value));
  inputs(fields, "blockedPlies")[0].value = rules.blockedPlies ?? "";
  for (const name of ["oneExit", "entryPush"]) inputs(fields, name)[0].checked = Boolean(rules[name]);
}

/**
 * Whether the rules block cells for fewer plies than a position has behind it.
 * @param {import("./board/position.js").Rules} rules
 * @param {string} position
 */
export const hasLapsed = (rules, position) => Boolean(rules.blocked?.length) && !blockedFor(rules, parsePosition(position).ply);

/**
 * Says so when the blocked cells have lapsed, or leave no rock that can be pushed off.
 * The form's `.rules-warning` elements repeat it beside the buttons that start the game.
 * @param {HTMLElement} fields
 */
async function warn(fields) {
  const [notice] = all(".notice", fields);
  const question = () => ({ position: fields.dataset.position ?? "", rules: readRules(fields) });
  const asked = question();
  const lapsed = hasLapsed(asked.rules, asked.position);
  // Without an answer there is no warning; the server still checks the rules when the form is sent.
  const answer = asked.rules.blocked && !lapsed && (await api(["winnable"], asked).catch(() => undefined));
  if (JSON.stringify(asked) !== JSON.stringify(question())) return;
  const warning = lapsed ? notice.dataset.lapsed : answer?.winnable === false ? notice.dataset.unwinnable : "";
  for (const node of [notice, ...all(".rules-warning", fields.closest("form") ?? fields)]) node.textContent = warning ?? "";
}

/**
 * @param {HTMLElement} fields
 * @param {HTMLInputElement} changed
 */
function onChange(fields, changed) {
  const rules = readRules(fields);
  if (changed.dataset.rules) {
    fill(fields, JSON.parse(changed.dataset.rules));
  } else if ((rules.blocked?.length ?? 0) > Number(changed.parentElement?.dataset.most)) {
    const [notice] = all(".notice", fields);
    changed.checked = false;
    notice.textContent = notice.dataset.full ?? "";
    return;
  }
  void warn(fields);
}

/**
 * Starts fields that came after the page did.
 * @param {HTMLElement} fields
 * @param {string} position the game's start
 */
export function startRulesFields(fields, position) {
  listen(fields);
  showPosition(fields, position);
}

/** @param {HTMLElement} fields */
function listen(fields) {
  fields.addEventListener("input", ({ target }) => onChange(fields, /** @type {HTMLInputElement} */ (target)));
  // The fields may come back filled in, by the server or by Back.
  addEventListener("pageshow", () => warn(fields));
}

all(".rules-fields").forEach(listen);
