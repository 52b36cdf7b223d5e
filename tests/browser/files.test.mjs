// The app keeps a person's files and games.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { SMALL_SCREENS, answersOutOfView } from "./answers-in-view.mjs";
import {
  app,
  append,
  drop,
  fromFiles,
  linkFrom,
  logs,
  press,
  seededPicker,
  settled,
  shows,
  stands,
  stored,
  tap,
  type,
} from "./app-support.mjs";
import { count, inEachBrowser, keys, textOf } from "./support.mjs";

const GAME = "layout fill a { u..mm.r }; start";
const LESSON = `${GAME}\ntask "Win." goal outcome user solution { move d,d,d }\n`;
const OLD = JSON.parse(readFileSync("tests/frozen/stored/app-storage-1.json", "utf8"));
const read = (path) => readFileSync(path, "utf8");

async function onFile(page, label) {
  if (!(await page.$("dialog.files[open]"))) await press(page, "Files");
  await page.locator(`[aria-label="${label}"]`).click();
}

/** Returns once the app has heard of it, so that typing does not race with the link's opening. */
const changeFragment = (page, fragment) =>
  page.evaluate(async (fragment) => {
    if (location.hash === fragment) return;
    location.hash = fragment;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  }, fragment);

/** Waits until the stored files are as `holds` wants them. */
async function filesCome(page, holds) {
  for (let tries = 50; !holds(await stored(page, "files")); tries--) {
    assert.ok(tries, JSON.stringify(await stored(page, "files")));
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/**
 * A script that fills an empty storage. Firefox also runs it in a document that has no storage,
 * where it must not fail. It leaves a reload alone: Chromium can lose a file's session storage if
 * that is touched before the page's own scripts run.
 */
const seeding = (storage, json) =>
  `try { if (!performance.navigation.type && !${storage}.length) Object.assign(${storage}, ${json}); } catch {}`;

inEachBrowser((open) => {
  for (const seed of [1, 2]) {
    test(`no text that a person wrote is ever lost, with seed ${seed}`, async () => {
      const pick = seededPicker(seed);
      const pages = [await open(app)];
      const links = [await linkFrom(pages[0], "Link to it")];
      const written = [];
      for (let step = 0; step < 40; step++) {
        const page = pick(pages);
        const words = `text-${step}.`;
        await page.bringToFront();
        await settled(page);
        const choice = pick([
          "edit",
          "edit",
          "edit",
          "edit and reload",
          "edit and close",
          "open",
          "link",
          "follow",
          "run",
          "reload",
          "tab",
          "afresh",
          "switch",
        ]);
        if (choice.startsWith("edit")) {
          await append(page, words);
          written.push(words);
        }
        if (choice.endsWith("reload")) await page.reload();
        if (choice === "edit and close") {
          await page.goto("about:blank");
          pages[pages.indexOf(page)] = await open(app);
        }
        if (choice === "open") {
          await drop(page, { "script.grid": `# ${words}` });
          await page.waitForFunction(
            (words) =>
              document.querySelector("dialog.question") ||
              document.querySelector(".cm-content").textContent.includes(words),
            {},
            words,
          );
          if (await page.$("dialog.question")) await press(page, "Keep both");
          await shows(page, ".cm-content", words);
          written.push(words);
        }
        if (choice === "link") links.push(await linkFrom(page, "Link to it"));
        if (choice === "follow") await changeFragment(page, new URL(pick(links)).hash);
        if (choice === "run" && (await page.$(".editor:not([hidden])"))) await press(page, "Run");
        if (choice === "tab" && pages.length < 3) pages.push(await open(pick([app, ...links])));
        if (choice === "afresh") await fromFiles(page, "Begin afresh");
        if (choice === "switch")
          await page.select(
            ".editor select",
            pick(
              await page.$$eval(".editor option", (options) => options.map(({ value }) => value)),
            ),
          );
      }
      assert.ok(written.length > 10);
      await filesCome(await open(app), (files) =>
        written.every((words) => Object.values(files).some((text) => text.includes(words))),
      );
    });
  }

  test("a visit stores nothing, and neither does a position until it is played", async () => {
    const page = await open(app);
    const visitor = await open(app + OLD.links.position);
    await visitor.reload();
    await stands(visitor, "Round 1");
    for (const name of ["files", "games", "records"])
      assert.deepEqual(await stored(page, name), {});
  });

  test("a link's files are a folder, which is used again until it changes, and is deleted as a whole", async () => {
    const page = await open(app);
    await append(page, "mine");
    const follow = async () => {
      await page.evaluate((link) => (location.hash = link), OLD.links.script);
      await page.waitForFunction(() => !location.hash);
      await settled(page);
    };
    await follow();
    await follow();
    await page.reload();
    await shows(page, ".editor:not([hidden]) .cm-content", "the second draft");
    await append(page, "edited");
    await filesCome(page, (files) => files["links/script/script.grid"].includes("edited"));
    await follow();
    await onFile(page, "Delete links/script/");
    await press(page, "Delete it");
    await filesCome(
      page,
      (files) =>
        Object.keys(files).join() ===
        "links/script-2/hall.emf,links/script-2/script.grid,script.grid",
    );
    assert.match((await stored(page, "files"))["script.grid"], /mine/);
  });

  test("a game that was stored with a link's script opens with that link's folder", async () => {
    const old = JSON.parse(read("tests/frozen/stored/app-database-1.json"));
    const first = await open(app);
    await first.evaluate(async (old) => {
      const database = await new Promise(
        (resolve) =>
          (indexedDB.open("gridplay").onsuccess = ({ target }) => resolve(target.result)),
      );
      const transaction = database.transaction(["games", "gameInfo"], "readwrite");
      for (const name of ["games", "gameInfo"])
        for (const [key, value] of Object.entries(old[name]))
          transaction.objectStore(name).put(value, key);
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, old);
    const page = await open(
      app,
      undefined,
      seeding("sessionStorage", JSON.stringify(old.sessionStorage)),
    );
    await shows(page, ".editor:not([hidden]) .cm-content", "def keep()");
    await type(page, "keep()");
    await filesCome(
      page,
      (files) =>
        Object.keys(files).join() ===
        "links/shared/hall.emf,links/shared/out.emf,links/shared/shared.grid",
    );
  });

  test("each lesson's link is a game of its own, and Files shares the lesson in view", async () => {
    const page = await open(app);
    const links = [];
    for (const name of ["one", "two"]) {
      await drop(page, { [`${name}.grid`]: LESSON.replace("Win", name) });
      await shows(page, ".story", `Task: ${name}`);
      links.push(await linkFrom(page, "Link to it"));
    }
    for (const link of links) {
      await page.evaluate((link) => (location.hash = new URL(link).hash), link);
      await page.waitForFunction(() => !location.hash);
    }
    await press(page, "Files");
    await shows(page, "dialog h2", "The script links/two/two.grid");
    await shows(page, "[aria-label='Earlier games']", "Lesson: one");
    await page.evaluate(() => (location.hash = "#v1:damaged"));
    await shows(page, "dialog .notices", "This link is cut short");
  });

  test("an edit in another tab leaves the cursor where it is", async () => {
    const first = await open(app);
    await append(first, "one");
    await filesCome(first, (files) => files["script.grid"]?.includes("one"));
    const second = await open(app);
    await press(second, "Script");
    await second.type(".cm-content", "# top ");
    await filesCome(second, (files) => files["script.grid"].includes("top"));
    await first.bringToFront();
    await first.evaluate(() => dispatchEvent(new Event("focus")));
    await shows(first, ".cm-content", "# top");
    await first.keyboard.type("two");
    await filesCome(first, (files) => /^# top[^]*onetwo$/.test(files["script.grid"]));
  });

  test("opening a lesson takes the last game's hint out of the log", async () => {
    const page = await open(app);
    await type(page, `${GAME}; hint`);
    await logs(page, "Play ");
    await drop(page, {
      "l.grid":
        'maze layout { 1-x-g x---x }; task "Slide home." goal maze solved solution { maze r }',
    });
    await shows(page, ".story", "Slide home.");
    assert.doesNotMatch(await page.$eval("[role=log]", (log) => log.textContent), /Play |hint/);
  });

  test("two tabs that edit one file keep both texts", async () => {
    const first = await open(app);
    await append(first, "shared");
    await filesCome(first, (files) => files["script.grid"]?.includes("shared"));
    const second = await open(app);
    await append(second, "second");
    await filesCome(second, (files) => files["script.grid"].includes("second"));
    await first.bringToFront();
    await append(first, "first");
    await filesCome(first, (files) =>
      ["first", "second"].every((words) => Object.values(files).join().includes(words)),
    );
  });

  test("what commands write is among the files, which can be renamed and deleted", async () => {
    const page = await open(app);
    await type(page, `${GAME}; save a.grid; record r.replay.yaml; maze new 5 5; maze save m.emf`);
    await logs(page, "Saved m.emf");
    assert.deepEqual(Object.keys(await stored(page, "files")), [
      "a.grid",
      "m.emf",
      "r.replay.yaml",
    ]);
    await onFile(page, "Rename a.grid");
    await page.keyboard.type("m.emf\n");
    await shows(page, ".question", "keeps its name");
    await press(page, "Cancel");
    await onFile(page, "Rename a.grid");
    await page.keyboard.type("b.grid\n");
    await onFile(page, "Delete m.emf");
    await press(page, "Delete it");
    await filesCome(page, (files) => Object.keys(files).join() === "b.grid,r.replay.yaml");
  });

  test("a different file of the same name is replaced only when asked, and a script opens without running", async () => {
    const page = await open(app);
    await drop(page, { "a.grid": GAME });
    await shows(page, ".cm-content", "layout");
    await stands(page, "Setup");
    for (const [choice, files] of [
      ["Cancel", { "a.grid": GAME }],
      ["Keep both", { "a-2.grid": "# new", "a.grid": GAME }],
      ["Replace", { "a-2.grid": "# new", "a.grid": "# new" }],
    ]) {
      await drop(page, { "a.grid": "# new" });
      await press(page, choice);
      await filesCome(page, (found) => JSON.stringify(found) === JSON.stringify(files));
    }
  });

  test("courtyard.grid runs when it is opened with its two files, and in a dropped folder", async () => {
    const paths = [
      "examples/courtyard.grid",
      "mazes/courtyard.maze.emf",
      "mazes/courtyard.moves.emf",
    ];
    const page = await open(app);
    await drop(
      page,
      Object.fromEntries(paths.map((path) => [path.split("/")[1], read(`scripts/${path}`)])),
    );
    await press(page, "Run");
    await stands(page, "Solved");
    await fromFiles(page, "Begin afresh");
    await page.evaluate(
      (files) => {
        const entries = files.map(([path, text]) => ({
          isFile: true,
          name: path,
          fullPath: `/scripts/${path}`,
          file: (take) => take(new File([text], path)),
        }));
        const batches = [entries.slice(0, 2), entries.slice(2), []];
        const folder = {
          isDirectory: true,
          createReader: () => ({ readEntries: (take) => take(batches.shift()) }),
        };
        const event = new Event("drop", { bubbles: true });
        event.dataTransfer = { files: [{}], items: [{ webkitGetAsEntry: () => folder }] };
        document.body.dispatchEvent(event);
      },
      paths.map((path) => [path, read(`scripts/${path}`)]),
    );
    await page.waitForFunction(
      () => document.querySelector(".editor input").value === "scripts/examples/courtyard.grid",
    );
    await press(page, "Run");
    await stands(page, "Solved");
  });

  test("a lesson opens with its task in view, and its teacher can edit it again", async () => {
    const page = await open(app);
    await press(page, "Script");
    await drop(page, { "l.grid": LESSON });
    await shows(page, ".desk:not(.editing) .story", "Task: Win.");
    await onFile(page, "Edit l.grid");
    await shows(page, ".cm-content", "solution");
  });

  test("a duplicate of a tab plays a game of its own", async () => {
    const first = await open(app);
    await type(first, `${GAME}; move d`);
    await stands(first, "Round 2");
    // A tab names its game only once that is stored, which is after the board is drawn.
    await settled(first);
    const state = await first.evaluate(() => JSON.stringify({ ...sessionStorage }));
    const second = await open(app, undefined, seeding("sessionStorage", state));
    await type(second, "move d");
    await stands(second, "Round 3");
    for (const [page, round] of [
      [first, "Round 2"],
      [second, "Round 3"],
    ]) {
      await page.bringToFront();
      await settled(page);
      await page.reload();
      await stands(page, round);
    }
    await press(second, "Files");
    await shows(second, "[aria-label='Earlier games']", "Spaceship, 3 steps. Round 2");
  });

  test("when room runs out the oldest game goes, and no file", async () => {
    const page = await open(app);
    for (const commands of [
      "place u 1 1; save a.grid",
      "place u 2 2; place m 3 3",
      "place u 3 3",
    ]) {
      await fromFiles(page, "Begin afresh");
      await type(page, commands);
      await logs(page, commands);
      await settled(page);
    }
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = () => {
        IDBObjectStore.prototype.put = put;
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await type(page, "save b.grid");
    await logs(page, "Saved b.grid");
    assert.deepEqual(Object.keys(await stored(page, "files")), ["a.grid", "b.grid"]);
    assert.deepEqual(
      Object.values(await stored(page, "games"))
        .map(({ recording }) => /place u \d/.exec(recording)[0])
        .sort(),
      ["place u 2", "place u 3"],
    );
  });

  test("no game goes unless that makes room", async () => {
    const page = await open(app);
    for (const commands of ["place u 1 1", "place u 2 2", "place u 3 3"]) {
      await fromFiles(page, "Begin afresh");
      await type(page, commands);
      await logs(page, commands);
      await settled(page);
    }
    const before = await stored(page, "games");
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        if (value.recording?.includes("place m"))
          throw new DOMException("full", "QuotaExceededError");
        return put.call(this, value, key);
      };
    });
    await type(page, "place m 5 5");
    await logs(page, "storage is full");
    assert.deepEqual(await stored(page, "games"), before);
  });

  test("the keys work after a click on an answer, and New drops the chosen piece", async () => {
    const page = await open(app);
    await type(page, GAME);
    await stands(page, "Round 1");
    await page.click(".log");
    await keys(page, "d");
    await stands(page, "Round 2");
    await press(page, "New");
    await page.locator(".pad [aria-pressed]").click();
    await tap(page, "2-2");
    await press(page, "New");
    await settled(page);
    assert.equal(await count(page, ".pad [aria-pressed=true]"), 0);
  });

  test("procedures nest 600 deep, or else get gridplay's own error", async () => {
    const page = await open(app);
    await type(page, "def dive(n) { if $n > 0 { dive($n - 1) } }; dive(600); print 6 * 7");
    await page.waitForFunction(() =>
      /42|error\[limit\]: procedures are nested/.test(document.querySelector(".log").textContent),
    );
  });

  for (const viewport of SMALL_SCREENS) {
    test(`at ${viewport.width} x ${viewport.height} each short answer is whole, and the board stays put`, async () => {
      const page = await open(app, viewport);
      assert.deepEqual(await page.evaluate(answersOutOfView), []);
    });
  }

  test("what version 1 stored is brought over once, and its links open", async () => {
    const page = await open(
      app,
      undefined,
      seeding("localStorage", JSON.stringify(OLD.localStorage)),
    );
    await shows(page, "h1", "Puzzle 2");
    const files = await stored(page, "files");
    for (const words of ["the first draft", "the second draft", "1--g", 'task "Four."'])
      assert.ok(Object.values(files).join().includes(words), words);
    assert.ok("kept.grid" in files);
    await press(page, "Files");
    await shows(page, "dialog", "l, with tries at 3 tasks");
    await onFile(page, "Delete kept.grid");
    await press(page, "Delete it");
    await filesCome(page, (found) => !("kept.grid" in found));
    await page.reload();
    await settled(page);
    assert.equal(Object.keys(await stored(page, "files")).length, Object.keys(files).length - 1);
    await stands(await open(app + OLD.links.position), "Round 1");
    await shows(await open(app + OLD.links.game), "#counter", "of 3");
  });

  test("the viewer keeps its step over a reload, shows warnings, and offers the parts", async () => {
    const page = await open(app);
    await drop(page, {
      "cut.replay.yaml": read("scripts/recordings/first-game.replay.yaml").trimEnd().slice(0, -4),
    });
    await shows(page, ".notices", "cut short");
    await keys(page, "ArrowRight", "ArrowRight");
    await page.reload();
    await shows(page, "#counter", "Step 3 of");
    await drop(
      page,
      Object.fromEntries(
        ["part01.maze.emf", "part01.moves.emf"].map((name) => [
          name,
          read(`tests/cases/maze/${name}`),
        ]),
      ),
    );
    await shows(page, "#counter", "Step 1 of 2");
    assert.equal(await count(page, "#steps li"), 2);
    await page.select("[aria-label='Part of the exercise']", "Part 2: one player, all moves");
    await page.waitForFunction(() => document.querySelectorAll("#steps li").length > 2);
  });

  test("Stop can be pressed while Files is open", async () => {
    const page = await open(app);
    await type(page, 'repeat 100000 { repeat 100000 { let a = cells("a") } }');
    await fromFiles(page, "Stop");
    await logs(page, "Stopped");
  });

  test("the first screen leads into a game, in which a click that takes the focus back makes no move", async () => {
    const page = await open(app);
    assert.match(await textOf(page, ".welcome"), /gridplay[^]*you win/);
    assert.deepEqual(
      await page.$$eval(".desk button.first", (all) =>
        all.filter((one) => one.offsetParent).map((one) => one.innerText),
      ),
      ["Play now"],
    );
    await press(page, "Play now");
    await stands(page, "Round 1");
    await type(page, GAME);
    await settled(page);
    await tap(page, "1-3");
    await settled(page);
    assert.match(await textOf(page, "[role=status]"), /Round 1/);
    await tap(page, "1-3");
    await stands(page, "Round 2");
  });

  for (const viewport of [
    { width: 360, height: 640 },
    { width: 640, height: 360 },
    { width: 1280, height: 720 },
  ]) {
    test(`at ${viewport.width} x ${viewport.height} all that is needed is in view, and nothing jumps when the game ends`, async () => {
      const page = await open(app, viewport);
      const boxes = (...selectors) =>
        page.evaluate(
          (selectors) =>
            selectors.map((selector) =>
              document.querySelector(selector).getBoundingClientRect().toJSON(),
            ),
          selectors,
        );
      const assertInView = async (...selectors) => {
        await page.evaluate(() => scrollTo(0, 0));
        for (const [index, { top, bottom, right, height }] of (
          await boxes(...selectors)
        ).entries()) {
          assert.ok(
            height > 0 && top >= 0 && bottom <= viewport.height + 1 && right <= viewport.width,
            `${selectors[index]} ends at ${bottom}`,
          );
        }
      };
      await assertInView(".board", ".welcome .first");
      await type(page, `${GAME}; move d,d`);
      await stands(page, "Round 3");
      await page.evaluate(() => (document.activeElement.blur(), scrollTo(0, 0)));
      const tops = async () =>
        (await boxes(".board", ".standing", ".actions")).map(({ top, height }) => [top, height]);
      const before = await tops();
      await keys(page, "d");
      await stands(page, "You win");
      assert.deepEqual(await tops(), before);
      await press(page, "Lessons");
      await press(page, "Flying the ship");
      await shows(page, ".story", "Task:");
      await assertInView(".board", ".task", ".pads", ".actions");
      await keys(page, "s", "s", "d");
      await logs(page, "Well done");
      await assertInView(".board", ".task", ".log", ".actions .first");
    });
  }

  test("an arrow points to a goal that is out of view", async () => {
    const page = await open(app, { width: 360, height: 640 });
    await press(page, "Maze");
    await stands(page, "Player 1");
    assert.deepEqual(
      [await count(page, ".board.partial"), await count(page, ".goal-arrow")],
      [0, 0],
    );
    await type(page, "maze new 101 101 corridors");
    await page.waitForSelector(".board.partial .goal-arrow");
  });
});
