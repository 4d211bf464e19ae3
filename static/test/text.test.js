import assert from "node:assert/strict";
import { test } from "node:test";
import { addTexts, t } from "../js/text.js";

function filled(template, params) {
  addTexts({ sample: template });
  return t("sample", params);
}

test("templates read as the server reads them", () => {
  assert.equal(filled("{name} won", { name: "{name|x}" }), "{name|x} won");
  assert.equal(filled("{n} {n|1=rock|rocks}", { n: 1 }), "1 rock");
  assert.equal(filled("{n|0=none|1=one|{n} in all}.", { n: 7 }), "7 in all.");
  assert.equal(filled("{a|1={b|1=x|y}|z}", { a: 1, b: 2 }), "y");
  assert.equal(filled("{n|1=one|so n = many}", { n: 2 }), "so n = many");
  assert.equal(filled("{winner|=a draw|a win}", {}), "a draw");
});
