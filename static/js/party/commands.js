// Sends a party its commands, and says why one is refused.

import { api } from "../api.js";
import { toast } from "../ui/toast.js";
import { partyId } from "./connection.js";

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
 * @param {string} type
 * @param {object} [fields]
 */
export const command = (type, fields) => callParty("commands", { type, ...fields });
