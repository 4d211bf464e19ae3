// Calls the server's JSON routes.

import { url } from "./link.js";
import { t } from "./text.js";

const PATIENCE_MS = 30_000;

/**
 * Posts a body to /api/ROUTE, or gets it if there is none. A failure is an
 * Error whose message can be shown to the player, with the server's `code`.
 * @param {(string | number)[]} route
 * @param {unknown} [body]
 * @param {number | AbortSignal} [patience] in milliseconds, or until the signal
 * @returns {Promise<any>}
 */
export async function api(route, body, patience = PATIENCE_MS) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  /** @type {{code?: string, message?: string}} */
  let refusal = {};
  try {
    const response = await fetch(url("api", ...route), {
      ...(body === undefined ? {} : post),
      signal: typeof patience === "number" ? AbortSignal.timeout?.(patience) : patience,
    });
    const answer = response.status === 204 ? {} : await response.json();
    if (response.ok) return answer;
    refusal = answer;
  } catch {
    // No answer, or a proxy's own page: either way the server is out of reach.
  }
  throw Object.assign(new Error(refusal.message ?? t("net.unreachable")), { code: refusal.code ?? "unreachable" });
}
