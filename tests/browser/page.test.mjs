// The page that `export` writes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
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

function exported(name, script, ...flags) {
  assert.equal(
    gridplay(["export", write(`${name}.grid`, script), "-o", `${name}.html`, "--force", ...flags])
      .status,
    0,
  );
  return addressOf(join(folder, `${name}.html`));
}

const lesson = exported(
  "<b>lesson",
  `layout fill a { u..mm.r }
note ${HOSTILE}
start
hint
task "Win." goal outcome user hint "Go right." solution { move d,d,d }
maze layout { 1--x xx-g }
maze move r
`,
);
const ending = exported(
  "ending",
  `layout fill a { u..mm.r }; start; task "Win." goal outcome user solution { move d,d,d }\nnote It had to step closer.`,
);
const notes = exported(
  "notes",
  "note `move d` הספינה זזה ימינה\nlayout fill a { u..mm.r }; start; move d; move a; note Wrong way\nundo; move d; move a",
  "--review",
);
const large = exported(
  "large",
  "maze new 101 101 players 2; maze moves u,d,l,r,u,d,l,r,u,d,l,r,u,d",
);

const explained = exported(
  "explained",
  `layout fill a { u..mm.r }; start; task "Win." goal outcome user solution { move d,d,d }
note It had to step closer.
maze layout { 1--x xx-g }`,
);
const long = exported("long", "maze layout { 1-x xxg }; repeat 1000 { maze r; maze l }");
const huge = exported("huge", "maze new 601 601; maze moves u,d");

const script = (path) => readFileSync(new URL(`../../scripts/${path}`, import.meta.url), "utf8");
const corners = exported("corners", script("lessons/8-corners.grid"));
const hunted = exported("hunted", script("examples/hunted.grid"));

inEachBrowser((open) => {
  test("a lesson prints as a sheet without answers, and as a key with them", async () => {
    const page = await open(corners);
    const printed = (id) =>
      page.evaluate((id) => {
        let text;
        window.print = () => {
          dispatchEvent(new Event("beforeprint"));
          text = document.querySelector(".sheet").textContent;
          dispatchEvent(new Event("afterprint"));
        };
        document.getElementById(id).click();
        return text;
      }, id);
    assert.match(await printed("print-key"), /Task 1.*Answer: 6,6.*4 corners.*Task 3/);
    const sheet = await printed("print");
    assert.equal(sheet.match(/This will be played: maze move.*?Your answer:/g).length, 3);
    assert.doesNotMatch(sheet, /6,6|slides/);
  });

  test("the brackets go from note to note, and later steps show only their numbers", async () => {
    const page = await open(hunted);
    await keys(page, "]");
    assert.doesNotMatch(await textOf(page, "#steps"), /shelter|move/);
    await keys(page, "]");
    assert.match(await textOf(page, "#now"), /shelter/);
    await keys(page, "[");
    assert.match(await textOf(page, "#now"), /Two robots/);
  });

  test("skipping a task passes the note that explains it, which otherwise stands beside that task's board", async () => {
    const page = await open(`${explained}#step-3`);
    await page.click("#skip");
    assert.doesNotMatch(await textOf(page, "aside"), /closer/);
    assert.ok((await pieces(page)).includes("2,4 g"));
    await keys(page, "ArrowLeft");
    await page.click("#reveal");
    await keys(page, ...Array(4).fill("ArrowRight"));
    assert.match(await textOf(page, "#now"), /closer/);
    assert.deepEqual(await pieces(page), ["1,4 @"]);
  });

  test("a step in a long page leaves the list's entries in place", async () => {
    const page = await open(`${long}#step-1010`);
    await page.$eval("#steps [data-step='1000']", (entry) => (entry.id = "kept"));
    await keys(page, "ArrowRight", "ArrowRight");
    assert.equal(await count(page, "#kept"), 1);
    assert.deepEqual(
      await page.$$eval("#steps [aria-current]", (all) => all.map((entry) => entry.dataset.step)),
      ["1012"],
    );
  });

  test("the focus moves on when Next is disabled", async () => {
    for (const [address, focused] of [
      [`${ending}#step-2`, "now"],
      [`${long}#step-2000`, "back"],
    ]) {
      const page = await open(address);
      await page.focus("#next");
      await keys(page, "Enter");
      assert.equal(await page.evaluate("document.activeElement.id"), focused);
    }
  });

  test("a task is on a small first screen with its limit, can be skipped, and is not given away by a review", async () => {
    const tasks = `seed 2; new random; start; move w; restart; start
task "First." goal round = 2 within 1 solution { move best() }\ntask "Second." goal round = 3 solution { move best() }`;
    const page = await open(`${exported("tasks", tasks, "--review")}#step-4`, {
      width: 320,
      height: 568,
    });
    assert.equal(await textOf(page, "#review"), "This move is a mistake.");
    await keys(page, "End");
    assert.match(await textOf(page, "#now"), /First\. \(1 move at most\)/);
    assert.ok(
      await page.evaluate(
        () =>
          document.querySelector("#reveal").getBoundingClientRect().bottom <=
          document.querySelector("nav").getBoundingClientRect().top,
      ),
    );
    await page.click("#skip");
    assert.match(await textOf(page, "#now"), /Second/);
  });

  test("keys move the view of a large maze, and zooming out shows all of it", async () => {
    const page = await open(`${huge}#step-1`, PHONE);
    const firstCell = () => page.$eval("[role=gridcell]", (cell) => cell.id);
    const before = await firstCell();
    await page.keyboard.down("Shift");
    await keys(page, "ArrowRight", "ArrowDown");
    await page.keyboard.up("Shift");
    assert.notEqual(await firstCell(), before);
    assert.equal(await textOf(page, "#counter"), "Step 1 of 2");
    await keys(page, ...Array(11).fill("-"));
    assert.equal(await textOf(page, ".part"), "");
  });

  test("a hostile note and file name stay text", async () => {
    const page = await open(`${lesson}#step-2`);
    assert.equal(await textOf(page, "#now"), HOSTILE);
    assert.equal(await page.title(), "<b>lesson");
    assert.equal(await count(page, "img, b"), 0);
  });

  test("the keys step through the board, and a task keeps its solution until asked", async () => {
    const page = await open(lesson);
    await keys(page, ...Array(4).fill("ArrowRight"));
    assert.match(await textOf(page, "#now"), /forces a win in 3 moves/);
    await keys(page, "ArrowRight", "ArrowRight", "End");
    assert.doesNotMatch(await textOf(page, "aside"), /move d|Go right/);
    assert.deepEqual(await pieces(page), ["1,1 u", "1,4 m", "1,5 m", "1,7 r"]);
    await page.click("#show-hint");
    assert.equal(await textOf(page, "#hint"), "Go right.");
    await page.click("#reveal");
    await keys(page, "ArrowRight");
    assert.deepEqual(await pieces(page), ["1,2 u", "1,4 m", "1,5 m", "1,6 r"]);
    assert.equal(await count(page, ".trail"), 2);
    await page.click("#next");
    await page.click("#next");
    assert.deepEqual(await pieces(page), ["1,4 @"]);
    assert.match(await textOf(page, "#ending"), /You win/);
    assert.match(await page.evaluate("location.hash"), /#at-6$/);
  });

  test("play stops at a task, and a link into its solution leads to it", async () => {
    const page = await open(lesson);
    await page.select("#speed", "200");
    await page.click("#play");
    await page.waitForSelector("#reveal");
    assert.equal(await textOf(page, "#play"), "Play");
    assert.equal(await (await open(`${lesson}#step-7`)).evaluate("location.hash"), "#at-3.2");
  });

  test("at a last task Next is off, and the note that explains it is not listed", async () => {
    const page = await open(ending);
    await keys(page, "End");
    assert.equal(await count(page, "#next:disabled"), 1);
    assert.doesNotMatch(await textOf(page, "aside"), /closer/);
  });

  test("a slide's path is drawn, and on a phone the controls are large and stay put", async () => {
    const page = await open(`${lesson}#step-9`, PHONE);
    const box = async () => (await page.$("#next")).boundingBox();
    const before = await box();
    await page.click("#next");
    assert.deepEqual(await pieces(page), ["2,4 g", "2,4 1"]);
    assert.match(await page.$eval(".trail", (trail) => trail.getAttribute("d")), /^M1,1 3,1 3,2 /);
    assert.deepEqual(await box(), before);
    assert.ok(before.width >= 44 && before.height >= 44);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
  });

  test("every slide of a list is a part of its step, and a large maze says that it is shown in part", async () => {
    const page = await open(`${large}#step-3`, PHONE);
    assert.equal(await textOf(page, "#counter"), "Step 2.2 of 2");
    assert.match(await textOf(page, ".part"), /Part of 101 × 101/);
    assert.equal(await count(page, ".board .next"), 1);
  });

  test("a note keeps its direction and its code, and goes when play goes on after an undo", async () => {
    const page = await open(`${notes}#step-1`);
    assert.equal(await textOf(page, "#now p[dir=rtl] code[dir=ltr]"), "move d");
    await keys(page, "End");
    assert.equal(await count(page, "#note[hidden]"), 1);
    assert.equal(await count(page, "#steps .undone"), 1);
    await keys(page, "Home");
    await page.click("#mistakes");
    assert.equal(await textOf(page, "#counter"), "Step 9 of 9");
  });

  test("the theme outlives a reload, and Enter in the list keeps the focus there", async () => {
    const page = await open(`${notes}#step-3`);
    await page.click("#theme");
    await page.reload();
    assert.equal(await count(page, "html[data-theme=dark]"), 1);
    await page.focus("#steps [aria-current]");
    await keys(page, "Enter");
    assert.equal(await count(page, "#steps :focus"), 1);
  });
});
