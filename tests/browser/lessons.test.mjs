// What the app tells a learner is what `gridplay grade` gives their hand-in.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  APP,
  app,
  download,
  fromFiles,
  labels,
  logs,
  press,
  seededPicker,
  settled,
  shows,
  tap,
  type,
} from "./app-support.mjs";
import { PHONE, addressOf, folder, gridplay, inEachBrowser, textOf, write } from "./support.mjs";

const LESSON = `layout fill . { u . . . . . . .........m ........aa ........ar }; start
task "One." goal user 1 3 within 3 hint "Right." solution { move d,d }
task "Two." goal user 2 3 solution { move s }
maze layout { 1--x xx-g }
task "Three." goal maze solved solution { maze r }
layout fill a { u..mm.r }; start
task "Four." goal outcome user within 3 solution { move d,d,d }
`;
const SOLUTIONS = new Map([
  ["One.", "move d,d"],
  ["Two.", "move s"],
  ["Three.", "maze r"],
  ["Four.", "move d,d,d"],
]);

const ON_THE_BOARD = `layout fill a { .r.r aaaa u..m }; start
task "One." predict cells("r") solution { move d }
layout fill a { rr.a aaaa u..m }; start
task "Two." goal round 2 and proper within 1 solution { move d robots 1,2>1,3 1,1>1,2 }
`;

/** Exports the lesson over any earlier copy, with this comment in it. */
function handOut(comment, lesson = LESSON) {
  assert.equal(
    gridplay([
      "export",
      write("week.grid", `# ${comment}\n${lesson}`),
      "-o",
      "week.html",
      "--app",
      APP,
      "--force",
    ]).status,
    0,
  );
  return addressOf(join(folder, "week.html"));
}

const taskIn = async (page) => /Task: (\w+\.)/.exec(await textOf(page, ".story"))?.[1];

async function solve(page, task) {
  await page.bringToFront();
  await shows(page, ".story", `Task: ${task}`);
  await type(page, SOLUTIONS.get(task));
  await press(page, "Continue");
}

async function marked(page) {
  const handIn = write("me.replay.yaml", await download(page, "Download the hand-in"));
  const { points } = JSON.parse(
    gridplay(["grade", "--lesson", "week.grid", handIn, "--json"]).stdout,
  );
  return [...SOLUTIONS.keys()].slice(0, points.length).filter((_, index) => points[index].earned);
}

inEachBrowser((open) => {
  test("tasks that are solved in two tabs, and after the lesson is exported again, are in one hand-in", async () => {
    const first = await open(handOut("first"));
    await solve(first, "One.");
    const second = await open(handOut("second"));
    await solve(second, "Two.");
    await solve(second, "Three.");
    await first.bringToFront();
    await fromFiles(first, "Begin afresh");
    await press(first, "Lesson");
    await solve(first, "Four.");
    await shows(first, ".story", "Your hand-in earns 4 of 4 points.");
    assert.ok((await labels(first)).includes("Download the hand-in"));
    assert.equal(await textOf(first, "h1"), "Lesson: week");
    assert.equal((await marked(first)).length, 4);
  });

  test("on a phone, a prediction and the robots' steps are given on the board", async () => {
    const page = await open(handOut("first", ON_THE_BOARD), { ...PHONE, hasTouch: true });
    const choose = async (...cells) => {
      for (const cell of cells) {
        await settled(page);
        await tap(page, cell);
      }
    };
    await shows(page, ".story", "Only a first answer counts.");
    await choose("1-3", "1-4", "1-1", "1-4");
    await logs(page, "Chosen: 1,3 1,1.");
    await press(page, "Answer");
    await logs(page, "Well done!");
    assert.doesNotMatch(await textOf(page, ".story"), /first answer/);
    await press(page, "Continue");
    await shows(page, ".story", "Task: Two.");
    await choose("3-2", "1-1", "1-2");
    await choose("1-3", "1-1", "1-2");
    await press(page, "Done");
    await press(page, "Continue");
    await shows(page, ".story", "Your hand-in earns 2 of 2 points.");
    assert.deepEqual(await marked(page), ["One.", "Two."]);
  });

  for (const seed of [1, 2, 3]) {
    test(`a random learner is shown the marks of their hand-in, with seed ${seed}`, async () => {
      const pick = seededPicker(seed);
      const pages = [await open(handOut("first"))];
      await shows(pages[0], ".story", "Task: One.");
      await type(pages[0], "hint");
      const shownAsSolved = new Set();
      for (let step = 0; step < 25; step++) {
        const page = pick(pages);
        await page.bringToFront();
        await settled(page);
        const [task, offered] = [await taskIn(page), await labels(page)];
        const choice = offered.includes("Skip")
          ? pick(["solve", "solve", "type", "type", "type", "press", "reload", "tab"])
          : "go on";
        if (choice === "solve") await type(page, SOLUTIONS.get(task));
        if (choice === "type")
          await type(
            page,
            pick([
              "s",
              "undo",
              "for i in 1..3 { move d }",
              "repeat 4 { move s }",
              "maze moves r,l",
            ]),
          );
        if (choice === "press")
          await press(page, pick(offered.filter((label) => label !== "Leave")));
        if (choice === "reload") await page.reload();
        if (choice === "tab" && pages.length < 3)
          pages.push(await open(handOut(`edition ${step}`)));
        if (choice === "go on")
          await press(page, offered.includes("Continue") ? "Continue" : "Lesson");
        await page.bringToFront();
        await settled(page);
        const isTyped = choice === "solve" || choice === "type";
        if (isTyped && (await textOf(page, "[role=log] > :last-child")).includes("Well done"))
          shownAsSolved.add(task);
      }
      assert.ok(shownAsSolved.size > 0);
      await pages[0].bringToFront();
      assert.deepEqual(new Set(await marked(pages[0])), shownAsSolved);
    });
  }

  test("a double click on Continue does not press the Hint that takes its place", async () => {
    const page = await open(app);
    await press(page, "Puzzles");
    await press(page, "Skip");
    await logs(page, "Skipped.");
    const { x, y } = await (await page.$(".buttons button")).boundingBox();
    await page.mouse.click(x + 20, y + 20);
    await shows(page, "h1", "Puzzle 2");
    const hint = await (await page.$(".buttons button")).boundingBox();
    await page.$eval(
      ".buttons button",
      (button, { x, y }) =>
        button.dispatchEvent(
          new MouseEvent("click", { bubbles: true, detail: 2, clientX: x, clientY: y }),
        ),
      hint,
    );
    await settled(page);
    assert.equal((await labels(page))[0], "Hint");
    assert.doesNotMatch(await textOf(page, "[role=log]"), /forces a win/);
  });
});
