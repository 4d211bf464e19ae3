// The part of node:test that the scripts' unit tests use.

const tests = [];

export function test(name, body) {
  tests.push({ name, body });
}

/** Runs the tests in order. A result's failure is empty if the test passed. */
export async function run() {
  const results = [];
  for (const { name, body } of tests) {
    const cleanups = [];
    const after = (cleanup) => cleanups.push(cleanup);
    let failure = "";
    try {
      await body({ name, after, mock: { timers: mockTimers(after) } });
    } catch (error) {
      failure = error?.stack ?? `threw ${error}`;
    }
    for (const cleanup of cleanups) await cleanup();
    results.push({ name, failure });
  }
  return results;
}

function mockTimers(after) {
  const timers = new Map();
  let now = 0;
  let lastId = 0;
  return {
    enable({ apis }) {
      if (String(apis) !== "setTimeout") throw new Error(`only setTimeout can be mocked, not ${apis}`);
      const { setTimeout, clearTimeout } = globalThis;
      after(() => Object.assign(globalThis, { setTimeout, clearTimeout }));
      globalThis.clearTimeout = (id) => timers.delete(id);
      globalThis.setTimeout = (callback, ms = 0, ...args) => {
        timers.set(++lastId, { due: now + ms, fire: () => callback(...args) });
        return lastId;
      };
    },
    tick(ms) {
      now += ms;
      for (;;) {
        const [next] = [...timers].filter(([, { due }]) => due <= now).sort(([, a], [, b]) => a.due - b.due);
        if (!next) return;
        timers.delete(next[0]);
        next[1].fire();
      }
    },
  };
}
