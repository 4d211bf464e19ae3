import assert from "node:assert/strict";
import { test } from "node:test";
import { nextTime, skew } from "../js/party/time-of-day.js";

/** How many minutes lie between a local moment and a time of day. e2e/time_zone_test.go tries other zones. */
function minutesUntil(time, moment) {
  const next = nextTime(time, Date.parse(moment));
  return next && (next - Date.parse(moment)) / 60_000;
}

test("a time to finish by may lie past midnight", () => {
  assert.equal(minutesUntil("22:00", "2027-01-08T20:30"), 90);
  assert.equal(minutesUntil("00:30", "2027-12-31T23:00"), 90);
});

test("one that has just passed is not taken for tomorrow's", () => {
  assert.equal(minutesUntil("22:00", "2027-01-08T22:00"), undefined);
  assert.equal(minutesUntil("23:50", "2027-01-09T00:10"), undefined);
});

test("only whole minutes between the device's clock and the server's count", () => {
  assert.equal(skew({ now: Date.now() + 4000, at: performance.now() }), 0);
  assert.equal(skew({ now: Date.now() - 3_604_000, at: performance.now() }), -3_600_000);
});
