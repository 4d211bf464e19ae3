// Asks the server what would come of the host's form, and shows its forecast and its offers.

import { all, byId, el, setText } from "../dom.js";
import { url } from "../link.js";
import { t } from "../text.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { currentState } from "./connection.js";
import { currentMembers } from "./state.js";
import { nextTime, skew, timeOfDay } from "./time-of-day.js";

/**
 * @import { State } from "./state.js"
 *
 * @typedef {object} Planned
 * @property {{format: string, clock: {initialMs: number, incrementMs: number}, minutes?: number, rounds?: number, games?: number}} settings
 * @property {number} likely
 * @property {number} endsBy
 * @property {boolean} [exact]
 * @property {number} fewestGames
 * @property {number} mostGames
 *
 * @typedef {{players?: number, problem?: string, forecast?: Planned, offers?: Planned[]}} Plan
 */

/** The least time between two questions, and the most, since the evening draws on. */
const PAUSE_MS = 300;
const REFRESH_MS = 20_000;
const PATIENCE_MS = 10_000;

export const form = /** @type {HTMLFormElement} */ (byId("settings"));

/** @param {string} name */
export const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

let asking = false;
let outdated = false;
let crowd = "";

/** The moment on this device that the host wants to finish by, if they named one that is still to come. */
const finishBy = () => (field("finishBy").value ? nextTime(field("finishBy").value, Date.now()) : undefined);

/** @param {number} moment on the server's clock */
const localTime = (moment) => timeOfDay(moment - skew(currentState()));

/** @param {Planned["settings"]} settings */
const clockOf = ({ clock }) => [clock.initialMs / 60_000, clock.incrementMs / 1000];

/** @param {Planned} planned */
function gamesWords({ fewestGames: min, mostGames: max }) {
  return min === max ? t("plan.games", { n: max }) : t("plan.gamesRange", { min, max });
}

/** @param {Planned["settings"]} settings */
function title(settings) {
  const { format, minutes, rounds, games } = settings;
  const length = [minutes && t("plan.minutes", { n: minutes }), rounds && t("plan.rounds", { n: rounds }), games === 2 && t("plan.twoGameTies")];
  return [t(`party.format.${format}`), ...length, clockOf(settings).join("+")].filter(Boolean).join(" · ");
}

/**
 * Fills the form in from an offer.
 * @param {Planned["settings"]} settings
 */
function take(settings) {
  const [minutes, seconds] = clockOf(settings);
  const preset = all(`[name=clock][value="${minutes}+${seconds}"]`, form).length;
  const values = { format: settings.format, duration: settings.minutes, rounds: settings.rounds, games: settings.games, minutes, seconds };
  for (const [name, value] of Object.entries({ ...values, clock: preset ? `${minutes}+${seconds}` : "custom" })) {
    if (value !== undefined) field(name).value = String(value);
  }
  if (settings.minutes) field("hardStop").checked = true;
  byId("forecast").scrollIntoView({ block: "center" });
  byId("start").focus({ preventScroll: true });
  void ask();
}

/**
 * @param {Plan} plan
 * @param {number | undefined} by
 */
function showOffers({ players = 0, forecast, offers = [] }, by) {
  let words = t("plan.finishByHow");
  if (by === undefined && field("finishBy").value) words = t("plan.passed");
  else if (by && players > 1) words = offers.length ? t("plan.offers", { time: timeOfDay(by) }) : t("plan.nothingFits", { time: timeOfDay(by) });
  else if (by) words = t("plan.noOffersYet");
  setText(byId("offers-words"), words);

  // An offer's button stays while its words change, so that it keeps the focus and a tap.
  renderKeyed(byId("offers"), offers.map(({ settings }) => ({ key: settings.format })), ({ key }) =>
    el("button", { type: "button", className: "button", id: `offer-${key}` }, el("span"), el("span", { className: "soft" })));
  for (const offer of offers) {
    const button = byId(`offer-${offer.settings.format}`);
    setText(button.children[0], title(offer.settings));
    setText(button.children[1], `${gamesWords(offer)} · ${t("party.endsBy", { time: localTime(offer.endsBy) })}`);
    button.setAttribute("aria-pressed", String(Boolean(forecast && title(forecast.settings) === title(offer.settings))));
    button.onclick = () => take(offer.settings);
  }
}

/**
 * @param {Plan} plan
 * @param {number | undefined} by
 */
function showForecast({ players = 0, problem, forecast }, by) {
  let end = problem ?? "";
  if (forecast) {
    const [time, likely] = [localTime(forecast.endsBy), localTime(forecast.likely)];
    end = forecast.exact ? t("plan.endsAt", { time }) : time === likely ? t("plan.endsBy", { time }) : t("plan.endsByLikely", { time, likely });
  }
  setText(byId("forecast-end"), end);
  setText(byId("forecast-games"), forecast ? `${t("plan.players", { n: players })} · ${gamesWords(forecast)}` : "");
  const late = by && forecast && forecast.endsBy - skew(currentState()) > by;
  const repeats = forecast?.settings.rounds && forecast.settings.rounds > players - 1 + (players % 2);
  setText(byId("forecast-warning"), [late && t("plan.late", { time: timeOfDay(by) }), repeats && t("plan.repeats")].filter(Boolean).join(" "));
}

/**
 * @param {number | undefined} by
 * @returns {Promise<Plan>}
 */
async function fetchPlan(by) {
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (by) query.set("by", String(by + skew(currentState())));
  try {
    const response = await fetch(`${url("p", currentState().party.id, "forecast")}?${query}`, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
    const answer = await response.json();
    return response.ok ? answer : { problem: answer.message };
  } catch {
    return { problem: t("net.unreachable") };
  }
}

/** Asks one question at a time, and shows only an answer to the form as it stands. */
async function ask() {
  outdated = true;
  if (asking || form.hidden) return;
  asking = true;
  byId("forecast").setAttribute("aria-busy", "true");
  while (outdated) {
    outdated = false;
    const [by, fields] = [finishBy(), JSON.stringify([...new FormData(form)])];
    const plan = await fetchPlan(by);
    if (fields === JSON.stringify([...new FormData(form)])) {
      showOffers(plan, by);
      showForecast(plan, by);
    }
    if (outdated) await new Promise((resume) => { setTimeout(resume, PAUSE_MS); });
  }
  byId("forecast").removeAttribute("aria-busy");
  asking = false;
}

/**
 * Asks again if those who would play have changed.
 * @param {State} state
 */
export function followPlan(state) {
  const now = JSON.stringify([form.hidden, currentMembers(state).map(({ here, resting }) => [here, resting])]);
  if (now !== crowd) void ask();
  crowd = now;
}

form.addEventListener("input", ask);
// Enter would start the tournament, before the host has seen what fits.
field("finishBy").addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
// The fields may come back filled in by Back.
addEventListener("pageshow", ask);
setInterval(() => document.hidden || ask(), REFRESH_MS);
