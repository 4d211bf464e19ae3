import assert from "node:assert/strict";
import { test } from "node:test";
import { nextTime, skew } from "../js/party/time-of-day.js";

/** How many minutes lie between a moment and a time of day, in a time zone. */
function minutesUntil(time, zone, moment) {
  process.env.TZ = zone;
  const next = nextTime(time, Date.parse(moment));
  return next && (next - Date.parse(moment)) / 60_000;
}

test("a time to finish by is read in the device's time zone", () => {
  assert.equal(minutesUntil("22:00", "Europe/Rome", "2027-01-08T19:30Z"), 90);
  assert.equal(minutesUntil("22:00", "Asia/Kathmandu", "2027-01-08T15:00Z"), 75);
});

test("it may lie past midnight, or past a change of the clocks", () => {
  assert.equal(minutesUntil("00:30", "Europe/Paris", "2027-12-31T22:00Z"), 90);
  assert.equal(minutesUntil("04:00", "Europe/Paris", "2027-03-27T22:00Z"), 240);
});

test("one that has just passed is not taken for tomorrow's", () => {
  assert.equal(minutesUntil("22:00", "UTC", "2027-01-08T22:00Z"), undefined);
  assert.equal(minutesUntil("23:50", "UTC", "2027-01-09T00:10Z"), undefined);
});

test("only whole minutes between the device's clock and the server's count", () => {
  assert.equal(skew({ now: Date.now() + 4000, at: performance.now() }), 0);
  assert.equal(skew({ now: Date.now() - 3_604_000, at: performance.now() }), -3_600_000);
});
