// "Check a solution", against `gridplay grade`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { app, drop, press, shows, stored } from "./app-support.mjs";
import {
  HASTY,
  RIGHT,
  checked,
  choose,
  prefixed,
  renamed,
  running,
  textsIn,
  written,
  zipOf,
  zipped,
} from "./check-support.mjs";
import {
  HOSTILE,
  PHONE,
  count,
  folder,
  gridplay,
  inEachBrowser,
  keys,
  textOf,
  write,
} from "./support.mjs";

gridplay(["cases", "few", "--counts", "4,4,4,4", "--seed", "5"]);
const FEW_CASES = zipOf("few");

const zipBytes = (name, files) => readFileSync(zipped(name, files));
const STUDENTS = {
  ...prefixed("right_1_10_", RIGHT),
  ...prefixed("hasty_LATE_2_20_", HASTY),
  ...prefixed("loops_3_30_", running("if (moves[0] === 'u') for (;;) try { for (;;); } catch {}")),
  ...prefixed("stuck_4_40_", running("while (moves.length > 12);")),
  ...prefixed(
    "again_5_50_",
    renamed(RIGHT, (name) => name.replace(".js", "-1.js")),
  ),
  ...prefixed(
    "misnamed_6_60_",
    renamed(RIGHT, (name) => name.replace("csce322homeWork02", "")),
  ),
  "copies_7_70_hw.zip": zipBytes("copies", {
    ...prefixed("backup/", HASTY),
    "final.zip": zipBytes("final", RIGHT),
    "__MACOSX/._final.zip": "",
  }),
  "rar_8_80_hw.rar": "Rar!",
  ...prefixed("throws_9_90_", running("if (moves[0] === 'l') throw new Error('no way');")),
  ...prefixed("broken_10_100_", running("let 1;")),
};
const DOWNLOAD = zipped("submissions", STUDENTS);
const ROSTER = write(
  "roster.csv",
  `Student,ID,Section,Quiz (1),Maze (2)\n${[1, 2, 3, 4, 5, 6, 7, 8, 9, 11].map((id) => `S,${id},A,1.00,\n`).join("")}`,
);

async function downloaded(page, label) {
  await page.evaluate(() => {
    window.downloaded = new Promise(
      (resolve) =>
        (URL.createObjectURL = (blob) => (
          resolve(blob.arrayBuffer().then((bytes) => [...new Uint8Array(bytes)])),
          "#"
        )),
    );
    HTMLAnchorElement.prototype.click = () => {};
  });
  await press(page, label);
  return Buffer.from(await page.evaluate("downloaded"));
}

inEachBrowser((open) => {
  async function opened(viewport) {
    const page = await open(app, viewport);
    await press(page, "Check a solution");
    await choose(page, FEW_CASES);
    return page;
  }

  test("a class gets the marks, the sheet and the feedback that the program gives", async () => {
    const grade = (...flags) =>
      gridplay(["grade", DOWNLOAD, "--cases", "few", "--timeout", "60", "--force", ...flags]);
    const page = await opened();
    await choose(page, DOWNLOAD);
    await shows(page, ".check dl", "Found a Canvas download with 10 submissions");
    await shows(page, ".attention", "hw.rar was not opened");
    grade("--csv", "own.csv", "--feedback", "own.zip");
    assert.equal(
      String(await downloaded(page, "Download the marks")),
      readFileSync(join(folder, "own.csv"), "utf8"),
    );
    assert.deepEqual(
      textsIn(write("page.zip", await downloaded(page, "Download the feedback"))),
      textsIn(join(folder, "own.zip")),
    );

    await choose(page, ROSTER);
    await shows(page, ".report", "Choose the roster's column");
    await checked(page, () => page.select(".controls select", "Maze (2)"));
    await checked(page, () => page.type(".controls input", "12,5"));
    await shows(page, ".report", "S (11)");
    grade("--roster", ROSTER, "--column", "Maze", "--out-of", "12.5", "--csv", "filled.csv");
    assert.equal(
      String(await downloaded(page, "Download the marks")),
      readFileSync(join(folder, "filled.csv"), "utf8"),
    );
    await press(page, "right");
    await shows(page, ".feedback", "Feedback for right: 12.5 of 12.5");
    assert.deepEqual(await stored(page, "files"), {});
  });

  test("a dropped solution is marked, its example is stepped through, and a fix is checked again", async () => {
    const page = await open(app, PHONE);
    await checked(page, () => drop(page, HASTY));
    written("hasty", HASTY);
    const { score } = JSON.parse(gridplay(["grade", "hasty", "--json"]).stdout);
    await shows(page, ".feedback", `: ${score} of 100`);
    await shows(page, ".feedback", "Your player stops at a corner.");
    assert.deepEqual(
      [await count(page, ".mazes figure"), await count(page, ".mazes .differs")],
      [3, 2],
    );
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await press(page, "Step through it");
    await keys(page, "End");
    await shows(page, ".checking .viewer", "Player 1 slides up");
    await press(page, "Back to the feedback");
    await checked(page, () => drop(page, { "helpers (1).js": RIGHT["helpers.js"] }));
    await shows(page, ".feedback", "100 of 100");
    await shows(page, ".check [role=status]", "Kept from before: csce322homeWork02part01.js, ");
    await press(page, "Close");
    await shows(page, ".welcome", "Play now");
    assert.deepEqual([await stored(page, "files"), await stored(page, "games")], [{}, {}]);
  });

  test("a fix reaches into a zip, and only the copy that was marked", async () => {
    const page = await opened();
    await choose(
      page,
      zipped("mine", { ...prefixed("old/", running("throw 1;")), ...prefixed("new/", HASTY) }),
    );
    await checked(page, () => drop(page, { "helpers.js": RIGHT["helpers.js"] }));
    await shows(page, ".feedback", "mine.zip/new/ (score 16), mine.zip/old/ (score 0)");
  });

  test("a folder of students is pointed out, and can be marked as a class", async () => {
    const page = await opened();
    await choose(
      page,
      zipped("plain", {
        ...prefixed("one/", RIGHT),
        ...prefixed("two/", RIGHT),
        ...prefixed(`${HOSTILE.replace("/", "")}/`, HASTY),
      }),
    );
    await shows(page, ".check [role=status]", "several students");
    await checked(page, () => press(page, "Mark each of them"));
    assert.equal(await count(page, ".results tbody tr"), 3);
    await shows(page, ".results table", "<img src=x onerror=alert(1)>");
  });

  test("two downloads at once are refused", async () => {
    const page = await opened();
    await choose(page, DOWNLOAD, zipped("more", prefixed("other_20_200_", RIGHT)));
    await shows(page, ".check [role=status]", "drop one download at a time");
  });

  test("a folder can be dropped on a page that was opened from the disk", async (context) => {
    const page = await opened();
    if (!(await page.browser().version()).includes("Chrome"))
      return context.skip("only Chromium can be made to drop a folder");
    written("dropped", {
      ...prefixed("src/", RIGHT),
      "node_modules/old/csce322homeWork02part01.js": "",
    });
    const session = await page.createCDPSession();
    const data = { items: [], files: [join(folder, "dropped")], dragOperationsMask: 1 };
    await checked(page, async () => {
      for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
    });
    await shows(page, ".feedback", "Feedback for dropped: 16 of 16");
  });

  test("a program reaches nothing of the page, and Stop ends one that runs away", async () => {
    const page = await opened();
    const names = [
      "self",
      "window",
      "document",
      "indexedDB",
      "postMessage",
      "importScripts",
      "XMLHttpRequest",
    ];
    await checked(page, () =>
      drop(
        page,
        running(
          `if (${JSON.stringify(names)}.some((name) => name in Function("return this")())) throw 1;`,
        ),
      ),
    );
    await shows(page, ".feedback", "16 of 16");
    await drop(page, { "helpers.js": running("for (;;) [...Array(1e6).keys()];")["helpers.js"] });
    await page.waitForSelector(".check progress[value]");
    await press(page, "Stop");
    await shows(page, ".check [role=status]", "Stopped, so there is no mark for your files.");
    assert.equal(await textOf(page, ".results"), "");
    await checked(page, () => drop(page, { "helpers.js": RIGHT["helpers.js"] }));
    await shows(page, ".feedback", "16 of 16");
  });

  test("a mark that the browser's stack or memory may have lowered says so", async () => {
    for (const code of [
      "try { (function down(depth) { if (depth) down(depth - 1); })(1e6); } catch {}",
      "for (const kept = []; ; ) kept.push(new ArrayBuffer(1e7));",
    ]) {
      const page = await opened();
      await checked(page, () => drop(page, running(code)));
      await shows(page, ".feedback", "may give another mark");
      await page.close();
    }
  });

  test("a runaway that fills the memory gets the program's words", async () => {
    for (const code of [
      'const trail = []; while (maze[0][0] !== "?") trail.push([0, 0]);',
      "const kept = []; for (;;) kept.push(maze.map((row) => row.slice()));",
    ]) {
      const page = await opened();
      await checked(page, () => drop(page, running(code)));
      written("greedy", running(code));
      const reasons = (text) => [...new Set(text.match(/It (ran|threw)[^.]*\./g))].sort();
      assert.deepEqual(
        reasons(await textOf(page, ".feedback")),
        reasons(gridplay(["grade", "greedy", "--cases", "few"]).stdout),
      );
      await page.close();
    }
  });

  test("a case that is too deep for the browser is undecided, and not called wrong", async () => {
    const page = await opened();
    await checked(page, () =>
      drop(page, running("(function down(depth) { if (depth) down(depth - 1); })(12000);")),
    );
    await shows(page, ".feedback", "incomplete with 16 tests undecided");
    assert.equal(await count(page, ".feedback :is(.example, .bad)"), 0);
  });

  test("Stop keeps the marks so far, and the page ends a program that the worker cannot", async () => {
    const page = await opened();
    const stuck = running("for (;;) String(7n ** 300000n);");
    await page.evaluate(() => {
      const { setTimeout } = window;
      window.setTimeout = (action, delay) =>
        setTimeout(action, delay === 15_000 ? (window.patience ?? delay) : delay);
    });
    await (
      await page.$(".check input[multiple]")
    ).uploadFile(
      zipped("slow-class", {
        ...prefixed("a_1_10_", RIGHT),
        ...prefixed("b_2_20_", stuck),
        ...prefixed("c_3_30_", RIGHT),
      }),
    );
    await shows(page, ".progress", "Marking b");
    await checked(page, () => press(page, "Stop"));
    await shows(page, ".check [role=status]", "there is no mark for b, c");
    await shows(page, ".results tbody", "16/16");
    await checked(page, () =>
      drop(page, { "helpers.js": "" })
        .then(() => shows(page, ".progress", "Marking b"))
        .then(() => press(page, "Stop")),
    );
    await checked(page, () => press(page, "Leave it"));
    await shows(page, ".check [role=status]", "there is no mark for b, c");
    await page.evaluate(() => (window.patience = 1500));
    await checked(page, () => press(page, "Go on"));
    assert.deepEqual(
      await page.$$eval(".results tbody td:first-of-type", (all) =>
        all.map((one) => one.textContent),
      ),
      ["16/16", "0/16", "16/16"],
    );
    await shows(page, ".results tbody", "incomplete");
  });

  test("a lecturer's folder is taken apart, each input can be removed, and an ambiguous drop is asked about", async () => {
    const page = await open(app);
    const cases = {
      "part01test01.maze.emf": "1,-,g",
      "part01test01.moves.emf": "r",
      "info.json": "{}",
    };
    const folder = {
      "download.zip": zipBytes("one", prefixed("right_1_10_", RIGHT)),
      "roster.csv": readFileSync(ROSTER),
      ...prefixed("private/", cases),
    };
    await press(page, "Check a solution");
    await choose(page, zipped("course", folder));
    for (const words of [
      "Found a Canvas download with 1 submission",
      "private (1 case)",
      "roster.csv",
    ])
      await shows(page, ".check dl", words);
    await choose(page, zipped("unclear", { ...cases, "make.js": "" }));
    await shows(page, ".check [role=status]", "What should become of unclear.zip?");
    await checked(page, () => press(page, "Use it as the cases"));
    await checked(page, () => page.click("[aria-label='Remove: Roster']"));
    assert.match(await textOf(page, ".check dl"), /Canvas[^]*unclear.zip \(1 case\)\s*Remove$/);
    assert.ok(
      await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))),
    );
  });

  test("an error is not put on a line that may not be its own", async () => {
    const page = await opened();
    await checked(page, () =>
      drop(page, running("const far = maze[99];\n  const row = 1;\n  const cell = far[row];")),
    );
    const feedback = await textOf(page, ".feedback");
    assert.match(feedback, /helpers\.js:3[0-3] or below: TypeError/);
  });
});
