// Sends a party its commands through the outbox, and says why one is refused.

import { api } from "../api.js";
import { toast } from "../ui/toast.js";
import { partyId } from "./connection.js";
import { startDelivery } from "./delivery.js";

const send = startDelivery(partyId, (words) => (words ? toast(words) : toast()));

/**
 * Calls one of the party's routes. If it is refused, the page says why and the answer is undefined.
 * @param {string} route
 * @param {object} body
 */
export async function callParty(route, body) {
  toast();
  try {
    return await api(["parties", partyId, route], body);
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
    return undefined;
  }
}

/**
 * Gives the party a command, after those before it. If it is refused, the page says why and the answer is undefined.
 * @param {string} type
 * @param {object} [fields]
 */
export function command(type, fields) {
  toast();
  return send({ type, ...fields });
}
