// The app that `web/build` writes, used as a person would.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  APP,
  app,
  download,
  drop,
  fromFiles,
  logs,
  middleOf,
  press,
  shows,
  stands,
  tap,
  type,
} from "./app-support.mjs";
import {
  HOSTILE,
  PHONE,
  addressOf,
  count,
  folder,
  gridplay,
  inEachBrowser,
  keys,
  pieces,
  textOf,
  write,
} from "./support.mjs";

const GAME = "layout fill a { u..mm.r }; start";
const LESSON = `source board.grid\nnote ${HOSTILE}\ntask "Win." goal outcome user solution { move d,d,d }\n`;

test("the app is at most 3.3 MB", () => assert.ok(statSync(APP).size <= 3.3e6));

inEachBrowser((open) => {
  test("the exercise's game is played by clicks and keys, and its recording is the terminal's", async () => {
    const page = await open(app);
    for (const [cell, key] of [
      ["1-1", "u"],
      ["1-3", "m"],
      ["9-9", "r"],
      ["5-5", "x"],
    ]) {
      await tap(page, cell);
      await keys(page, key);
    }
    await logs(page, "Error");
    assert.equal(
      await page.evaluate(() => document.getElementById("cell-1-3").getAttribute("aria-label")),
      "Row 1, column 3: mine",
    );
    await press(page, "Start");
    await stands(page, "Round 1");
    await keys(page, "d", "q", "ArrowDown");
    await stands(page, "Round 3");
    await press(page, "End");
    await stands(page, "raw");
    const commands =
      "place u 1 1; place m 1 3; place r 9 9; place x 5 5; start; move d; move q; move s; end";
    gridplay(["run", "--keep-going", "-e", `record same.replay.yaml force; ${commands}`]);
    assert.equal(
      await download(page, "Download the recording"),
      readFileSync(join(folder, "same.replay.yaml"), "utf8"),
    );
  });

  test("a phone places with the palette, and moves by a tap or a swipe", async () => {
    const page = await open(app, PHONE);
    for (const [piece, cell] of [
      ["your ship", "2-2"],
      ["mine", "9-1"],
      ["robot", "9-9"],
    ]) {
      await page.click(`[aria-label="${piece}"]`);
      await tap(page, cell);
      // The first piece ends the welcome, which moves the palette and the board. The board is
      // redrawn a frame later.
      await logs(page, `at ${cell.replace("-", ",")}.`);
      await page.evaluate(
        () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
      );
    }
    await press(page, "Start");
    await stands(page, "Round 1");
    await tap(page, "2-6");
    await stands(page, "Round 2");
    const [x, y] = await middleOf(page, "5-5");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 60);
    await page.mouse.up();
    await stands(page, "Round 3");
    assert.ok((await pieces(page)).includes("1,3 u"));
    assert.equal(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
  });

  test("two tabs each keep their game, variables and history over a reload", async () => {
    const first = await open(app);
    await type(first, `let n = 7; ${GAME}; move d`);
    await stands(first, "Round 2");
    const second = await open(app);
    await stands(second, "Round 2");
    await type(second, "move d");
    await stands(second, "Round 3");
    await first.bringToFront();
    await first.reload();
    await stands(first, "Round 2");
    await type(first, "print $n * 6");
    await logs(first, "42");
    await keys(first, "ArrowUp", "ArrowUp");
    assert.match(await first.$eval("#command", (line) => line.value), /^let n = 7/);
  });

  test("Stop ends a loop, and the game is intact", async () => {
    const page = await open(app);
    await type(page, GAME);
    await type(page, 'repeat 100000 { repeat 100000 { let a = cells("a") } }');
    await press(page, "Stop");
    await logs(page, "Stopped");
    await type(page, "move d");
    await stands(page, "Round 2");
  });

  test("forbidden storage is mentioned once, and play goes on", async () => {
    const page = await open(
      app,
      undefined,
      () =>
        (Storage.prototype.setItem = () => {
          throw new Error("full");
        }),
    );
    await type(page, `${GAME}; move d`);
    await stands(page, "Round 2");
    assert.equal((await textOf(page, "[role=log]")).match(/storage is full/g).length, 1);
  });

  test("the command line completes, and the editor colours, checks, formats and tests", async () => {
    const page = await open(app);
    await page.type("#command", "strat");
    await keys(page, "Tab");
    await page.waitForFunction(() => document.querySelector("#command").value === "strategy ");
    await drop(page, { "a.grid": `# é😀\r\n${GAME}\r\ntest "t"   {expect round 2}\r\nplase` });
    await shows(page, ".cm-lintRange-error", "plase");
    assert.equal(await textOf(page, ".is-command"), "layout");
    await page.click(".cm-line:last-child");
    await keys(page, "End", ...Array(5).fill("Backspace"));
    await press(page, "Format");
    await shows(page, ".cm-content", `test "t" { expect round 2 }`);
    await press(page, "Test");
    await logs(page, "1 failed");
  });

  test("a maze with its moves is stepped through and taken over, and damage is named", async () => {
    const page = await open(app);
    await drop(page, {
      "a.maze.emf": "x,x,x,x,x\nx,1,-,-,x\nx,x,x,x,x\nx,g,x,x,x\n",
      "a.moves.emf": "r,l,r\n",
    });
    await shows(page, "#counter", "Step 1 of 2");
    await keys(page, "ArrowRight");
    await press(page, "Take over");
    await page.waitForSelector(".desk:not([hidden]) [data-cell='2,4 1']");
    await drop(page, { "bad.replay.yaml": "gridplay-recording: [" });
    await logs(page, "bad.replay.yaml");
    assert.ok((await pieces(page)).includes("2,4 1"));
  });

  test("a link carries a game, and one that is cut short says so", async () => {
    const page = await open(app);
    await type(page, `${GAME}; move d`);
    await fromFiles(page, "Link to the game");
    await page.waitForSelector("#link:not([hidden])");
    const link = await page.$eval("#link", (field) => field.value);
    await logs(await open(link.slice(0, -9)), "cut short");
    await shows(await open(link), "#counter", "of 3");
  });

  test("a lesson is handed out, played over a reload, and handed in", async () => {
    write("board.grid", GAME);
    assert.match(
      gridplay(["export", write("l.grid", LESSON), "-o", "l.html", "--app", APP, "--force"]).stdout,
      /board\.grid/,
    );
    const page = await open(addressOf(join(folder, "l.html")));
    await shows(page, ".story", HOSTILE);
    await keys(page, "d");
    await stands(page, "Round 2");
    await page.reload();
    await stands(page, "Round 2");
    await keys(page, "d", "d");
    await logs(page, "Well done");
    const handIn = await download(page, "Download the hand-in");
    assert.match(handIn, /solved/);
    assert.equal(gridplay(["replay", write("me.replay.yaml", handIn)]).status, 0);
    assert.equal(await count(page, "img"), 0);
  });

  test("the app hands out a copy of itself that opens on the editor's script", async () => {
    const page = await open(app);
    await press(page, "Script");
    await page.click(".cm-line:last-child");
    await page.keyboard.type(`task "Go down." goal user 2 1 solution { move s }`);
    const copy = await open(
      addressOf(write("copy.html", await download(page, "Hand out an app that opens on it"))),
    );
    await shows(copy, ".story", "Go down.");
  });

  test("a puzzle and its progress outlive a reload", async () => {
    const page = await open(app);
    await press(page, "Puzzles");
    await shows(page, ".banner", "Win in");
    await press(page, "Skip");
    await press(page, "Continue");
    await shows(page, "h1", "2");
    const before = [await textOf(page, "h1"), await pieces(page)];
    await page.reload();
    await shows(page, ".banner", "Win in");
    assert.deepEqual([await textOf(page, "h1"), await pieces(page)], before);
  });
});
