// The app in WebKit, the engine of every browser on an iPhone. Puppeteer cannot drive it, so this
// speaks WebDriver.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { SMALL_SCREENS, answersOutOfView } from "./answers-in-view.mjs";
import { APP, app } from "./app-support.mjs";
import { HASTY } from "./check-support.mjs";
import { BROWSERS, addressOf, folder, gridplay, write } from "./support.mjs";

const ENTER = "\uE007";
let base;

async function call(method, path, body) {
  const { value } = await (
    await fetch(base + path, { method, body: body && JSON.stringify(body) })
  ).json();
  if (value?.error) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Tries for 30 seconds. */
async function retried(action) {
  for (let tries = 300; ; tries--) {
    try {
      return await action();
    } catch (error) {
      if (!tries) throw error;
      await sleep(100);
    }
  }
}

const evaluate = (script, ...args) => call("POST", "/execute/sync", { script, args });
const find = async (using, value) =>
  Object.values(await call("POST", "/element", { using, value }))[0];
const shows = (selector, text) =>
  retried(async () =>
    assert.ok(
      (
        await evaluate("return document.querySelector(arguments[0]).textContent", selector)
      ).includes(text),
      `no ${text} in ${selector}`,
    ),
  );
const settled = () => retried(() => find("css selector", "main[aria-busy=false]"));
const typeInto = async (selector, text) =>
  call("POST", `/element/${await find("css selector", selector)}/value`, { text });
const press = (label) =>
  retried(async () =>
    call(
      "POST",
      `/element/${await find("xpath", `//button[normalize-space()="${label}" and not(ancestor-or-self::*[@hidden] or ancestor::dialog[not(@open)])]`)}/click`,
      {},
    ),
  );

async function open(url) {
  await (url ? call("POST", "/url", { url }) : call("POST", "/refresh", {}));
  await settled();
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

describe("webkit", { skip: !BROWSERS.includes("webkit") }, () => {
  let driver;
  before(async () => {
    base = `http://127.0.0.1:${await freePort()}`;
    driver = spawn(
      "xvfb-run",
      ["-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver", `--port=${new URL(base).port}`],
      { detached: true, stdio: "ignore" },
    );
    await retried(() => call("GET", "/status"));
    const binary = execFileSync("find", ["/usr/lib", "/usr/libexec", "-name", "MiniBrowser"], {
      encoding: "utf8",
    }).split("\n")[0];
    const { sessionId } = await call("POST", "/session", {
      capabilities: {
        alwaysMatch: { "webkitgtk:browserOptions": { binary, args: ["--automation"] } },
      },
    });
    base += `/session/${sessionId}`;
  });
  after(async () => {
    await call("DELETE", "").finally(() => process.kill(-driver.pid));
  });

  for (const { width, height } of SMALL_SCREENS) {
    test(`at ${width} x ${height} each short answer is whole, and the board stays put`, async () => {
      // The window cannot be made that small, so the app is put into a frame.
      await call("POST", "/url", {
        url: addressOf(
          write("frame.html", `<iframe src="${app}" width=${width} height=${height}></iframe>`),
        ),
      });
      await call("POST", "/frame", { id: 0 });
      await settled();
      await evaluate(
        "document.querySelector('.files').querySelectorAll('button').forEach((one) => one.textContent === 'Begin afresh' && one.click())",
      );
      await shows("[role=status]", "Setup");
      assert.deepEqual(
        await call("POST", "/execute/async", {
          script: `(${answersOutOfView})().then(arguments[0], (error) => arguments[0](String(error)))`,
          args: [],
        }),
        [],
      );
      await evaluate(
        "document.querySelector('.files').querySelectorAll('button').forEach((one) => one.textContent === 'Begin afresh' && one.click())",
      );
      await call("POST", "/frame", { id: null });
    });
  }

  test("a game, a saved file and an edited script outlive a reload", async () => {
    await open(app);
    await press("Play now");
    await shows("[role=status]", "Round 1");
    await typeInto("#command", `layout fill a { u..mm.r }; start; move d; save kept.grid${ENTER}`);
    await shows("[role=log]", "Saved kept.grid");
    await press("Script");
    await typeInto(".cm-content", "# mine");
    await shows(".editor select", "kept.grid");
    await open();
    await shows("[role=status]", "Round 2");
    await shows(".cm-content", "# mine");
    await press("Files");
    await shows("[aria-label='Your files']", "kept.grid");
  });

  test("a link opens on the position that it was made of", async () => {
    await press("Link to the position");
    const link = await retried(
      async () => new URL(await evaluate("return document.querySelector('#link').value")).href,
    );
    await press("Begin afresh");
    await shows("[role=status]", "Setup");
    await call("POST", "/url", { url: link });
    await shows("[role=status]", "Round 2");
  });

  test("a hand-out is played over a reload, and marked", async () => {
    const lesson = write(
      "kit.grid",
      'layout fill a { u..mm.r }; start\ntask "Win." goal outcome user solution { move d,d,d }',
    );
    assert.equal(gridplay(["export", lesson, "-o", "kit.html", "--app", APP]).status, 0);
    await open(addressOf(join(folder, "kit.html")));
    await typeInto("#command", `d${ENTER}`);
    await shows("[role=status]", "Round 2");
    await open();
    await typeInto("#command", `d,d${ENTER}`);
    await press("Continue");
    await shows(".story", "earns 1 of 1");
    await evaluate(
      "URL.createObjectURL = (blob) => (blob.text().then((text) => (window.downloaded = text)), '#'); HTMLAnchorElement.prototype.click = () => {}",
    );
    await press("Download the hand-in");
    const handIn = await retried(() => evaluate("return window.downloaded.toString()"));
    assert.equal(
      gridplay(["grade", "--lesson", lesson, write("kit.replay.yaml", handIn)]).status,
      0,
    );
  });

  test("a solution is checked", async () => {
    await open(app);
    const drop = `const event = new Event("drop", { bubbles: true });
      event.dataTransfer = { files: Object.entries(arguments[0]).map(([name, text]) => new File([text], name)) };
      document.body.dispatchEvent(event);`;
    await evaluate(drop, HASTY);
    await shows(".feedback", "Every answer fits stops-at-corner.");
  });
});
