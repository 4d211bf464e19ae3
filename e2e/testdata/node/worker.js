// Runs the test file that this worker's query names, and posts the results.

import { run } from "./test.js";

const stray = [];
addEventListener("unhandledrejection", ({ reason }) => stray.push({ name: "no promise is rejected", failure: reason?.stack ?? `${reason}` }));

import(location.search.slice(1))
  .then(run, (error) => [{ name: "the file loads", failure: error.stack }])
  .then((results) => setTimeout(() => postMessage([...results, ...stray])));
