// The app's Command takes what the terminal's prompt takes.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  app,
  download,
  downloaded,
  fromFiles,
  logs,
  press,
  settled,
  shows,
  stands,
  type,
} from "./app-support.mjs";
import { inEachBrowser, keys, textOf } from "./support.mjs";

inEachBrowser((open) => {
  test("a value is printed, and clear empties the answers but keeps the game", async () => {
    const page = await open(app);
    await type(page, "layout fill a { u..mm.r }; start; move d");
    await type(page, "6 * 707");
    await logs(page, "4242");
    await type(page, "clear");
    await settled(page);
    assert.doesNotMatch(await textOf(page, "[role=log]"), /4242/);
    await stands(page, "Round 2");
  });

  test("the viewer downloads a marked part, with a note that was added there", async () => {
    const page = await open(app);
    await type(page, "layout fill a { u..mm.r }; start; move d,d,d");
    await stands(page, "You win");
    assert.match(await download(page, "Download a picture"), /^.PNG/);
    await fromFiles(page, "Step through it");
    await press(page, "Edit");
    await keys(page, "ArrowRight", "ArrowRight");
    await press(page, "From here");
    await keys(page, "ArrowRight");
    await press(page, "To here");
    await press(page, "Note…");
    await page.keyboard.type("Bait\n");
    await shows(page, "#range", "From step 3 to step 5");
    await shows(page, "#now", "Bait");
    await press(page, "Download this part…");
    const text = await downloaded(page, () => press(page, "Recording"));
    assert.match(text, /command: start\n[^]*command: move d\n[^]*note "Bait"\n...\n$/);
    assert.equal(text.match(/command:/g).length, 4);
  });

  test("a session is exported as a test, which runs as the answer says", async () => {
    const page = await open(app);
    await type(page, "layout fill a { u..mm.r }; start; move d");
    await type(page, "export mine.grid");
    await logs(page, "Open it under Files, and press Test");
    await press(page, "Files");
    await page.locator('[aria-label="Open mine.grid"]').click();
    await shows(page, ".cm-content", "expect");
    await press(page, "Test");
    await logs(page, "1 passed, 0 failed");
  });
});
