// The core that is built for the app answers as the program does.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gridplay, write } from "./support.mjs";
import { newCore } from "./wasm.mjs";

const filesIn = (folder, ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => [name, readFileSync(`${folder}/${name}`)]);
const helpers = filesIn("tests/frozen/transcripts/files", "");
const games =
  "for n in 1..100 { seed $n; new random; strategy random; start; autoplay; maze new 11 15 players 2; maze solve }";

/** An `io` error is worded by the system, which a browser has none of. */
const answersIn = (lines) =>
  lines
    .trim()
    .split("\n")
    .map((line) =>
      JSON.parse(line, (_, value) =>
        value?.code === "io" ? { ...value, message: "", help: "" } : value,
      ),
    );

for (const [name, script] of [
  ...filesIn("tests/frozen", ".grid"),
  ...filesIn("tests/frozen/transcripts", ".script"),
  ["100 seeded games", games],
]) {
  test(name, () => {
    const ask = newCore();
    const files = helpers.map(([name, bytes]) => (write(name, bytes), [name, String(bytes)]));
    const native = gridplay(["run", "-", "--json", "--keep-going"], { input: script }).stdout;
    assert.ok(native.length > 100);
    assert.deepEqual(answersIn(ask({ batch: String(script) }, files).text), answersIn(native));
  });
}
