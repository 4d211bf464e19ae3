// The calls and notices that the guest has put away, so that the next page does not bring them back.

import { recall, remember } from "../dom.js";

const KEPT = 20;

/** For a browser that forbids storage. @type {string[]} */
const onThisPage = [];

const stored = () => recall("dismissed").split(",");

/** @param {string} key */
export const isDismissed = (key) => onThisPage.includes(key) || stored().includes(key);

/**
 * @param {string} key
 * @param {boolean} [forGood] on later pages too
 */
export function dismiss(key, forGood = true) {
  onThisPage.push(key);
  if (forGood) remember("dismissed", [key, ...stored()].slice(0, KEPT).join());
}
