// A sample of benches/mutation.mjs. It needs Node, but no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mutationTrial } from "../../benches/mutation/trial.mjs";

test("wrong mutants of right solutions lose marks on the cases of each seed", () => {
  const results = [...mutationTrial({ seeds: [0, 1], mazes: 1000, oneIn: 7 })];
  assert.equal(results.length, 3);
  for (const { name, wrong, survivors } of results) {
    assert.ok(wrong.length > 40 && wrong.some(({ kind }) => kind === "cap"), name);
    assert.deepEqual(survivors, [], name);
  }
});
