// Ada and Bo play a short game in Firefox, and Bo has it reviewed.
// Usage: node firefox.js FIREFOX SITE, where the site's host stands for 127.0.0.1.

import assert from "node:assert/strict";
import { join } from "node:path";
import puppeteer from "puppeteer-core";

const [executablePath, site] = process.argv.slice(2);
const PATIENCE_MS = 90_000;

const firefox = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  timeout: PATIENCE_MS,
  extraPrefsFirefox: { "network.dns.localDomains": new URL(site).hostname, "network.proxy.type": 0, "dom.security.https_first": false },
});
const pages = [];
const faults = [];

async function arrive(address, viewport) {
  const page = await (await firefox.createBrowserContext()).newPage();
  pages.push(page);
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.setViewport(viewport);
  await page.goto(address);
  return page;
}

const tap = async (page, selector) => (await page.waitForSelector(selector, { visible: true })).click();
const cell = (name) => `.board-grid [data-cell="${name}"]`;

const see = (page, selector, text) =>
  page.waitForFunction((selector, text) => document.querySelector(selector)?.textContent.includes(text), { polling: 50 }, selector, text);

/** Plays a move by its taps. */
async function play(page, ...taps) {
  await page.bringToFront();
  await page.waitForSelector('#board[data-stage="idle"]');
  for (const selector of taps) await tap(page, selector);
}

const facing = (way) => `.controls [data-facing="${way}"]`;
const act = (name) => `.controls [data-pick="${name}"]`;

async function photograph(page, name) {
  const folder = process.env.SIAM_TEST_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `firefox-${name}.png`) });
}

try {
  const ada = await arrive(site, { width: 1280, height: 800 });
  assert.equal(await ada.evaluate(() => isSecureContext), false);
  await tap(ada, '.ways [value="friend"]');
  await ada.waitForSelector('#room[data-link="online"]');
  const bo = await arrive(ada.url(), { width: 360, height: 640 });
  await bo.waitForSelector('#room[data-link="online"]');
  await tap(bo, '[data-action="sit-r"]');

  await play(ada, ".reserve:enabled", cell("b1"), facing("N"));
  await play(bo, ".reserve:enabled", cell("e5"), facing("S"));
  await play(ada, cell("b1"), cell("b2"), facing("N"));
  for (const [from, way] of Object.entries({ b2: "W", b3: "S", b4: "W" })) {
    await play(bo, cell("e5"), act("turn"), facing(way));
    await play(ada, cell(from), act("push"), act("confirm"));
  }
  await see(ada, "#status", "You won");
  await photograph(ada, "room");
  await bo.bringToFront();
  await see(bo, "#status", "an elephant was nearest the rock");
  for (const page of [ada, bo]) {
    assert.equal(await page.$eval("#board", (board) => board.dataset.position), ".N..w/...../..oo./...../..... r - 9");
  }
  await photograph(bo, "phone");

  await tap(bo, '[data-action="review"]');
  await bo.waitForSelector("#review.done");
  await tap(bo, '[data-do="go-previous"]');
  await see(bo, "#headline", "4… e5W");
  await photograph(bo, "review");
  assert.deepEqual(faults, []);
} catch (error) {
  for (const [i, page] of pages.entries()) await photograph(page, `failed-${i}`);
  console.error(faults.join("\n"));
  throw error;
} finally {
  await firefox.close();
}
