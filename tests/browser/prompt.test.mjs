// The app's Command takes what the terminal's prompt takes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { app, logs, press, settled, shows, stands, type } from "./app-support.mjs";
import { inEachBrowser, textOf } from "./support.mjs";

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
