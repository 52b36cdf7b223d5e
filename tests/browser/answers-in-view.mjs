// Whether the latest answer can be read without scrolling. It is one function, so that any browser
// can be sent it.

export const SMALL_SCREENS = [
  { width: 360, height: 640 },
  { width: 640, height: 360 },
  { width: 1366, height: 625 },
];

/** Plays in a fresh app, and returns what was wrong with where things were. */
export async function answersOutOfView(view = window) {
  const { document } = view;
  const faults = [];
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const settled = async () => {
    do await new Promise((resolve) => setTimeout(resolve, 50));
    while (!document.querySelector("main[aria-busy=false]"));
  };
  const press = (label) => {
    const button = [...document.querySelectorAll(".desk button")].find(
      (one) => one.textContent.trim() === label && one.offsetParent,
    );
    button.scrollIntoView({ block: "nearest" });
    button.click();
    return settled();
  };
  const key = (key) => (
    document
      .querySelector(".board")
      .dispatchEvent(new view.KeyboardEvent("keydown", { key, bubbles: true })),
    settled()
  );
  const type = (command) => {
    const field = Object.assign(document.querySelector("#command"), { value: command });
    field.dispatchEvent(new view.KeyboardEvent("keydown", { key: "Enter" }));
    return settled();
  };
  const expect = (words, isShort = true) => {
    const [answer, log] = [box(".log > :last-child"), box(".log")];
    const end = isShort ? answer.bottom : answer.top + 16;
    if (!document.querySelector(".log > :last-child").textContent.includes(words))
      faults.push(`no "${words}"`);
    if (answer.top < Math.max(0, log.top) - 1 || end > Math.min(view.innerHeight, log.bottom) + 1)
      faults.push(`"${words}" is out of view`);
  };

  await settled();
  const board = JSON.stringify(box(".board"));
  for (const letter of "zm") {
    await key(letter);
    if (JSON.stringify(box(".board")) !== board) faults.push(`the board moved after ${letter}`);
  }
  await press("Undo");
  await press("Start");
  expect("your ship is not on the board");
  await type("seed 2; new random; start");
  await key("w");
  expect("You move");
  await press("Where did I lose?");
  expect("You lost it here");
  await type("help");
  expect("", false);
  return faults;
}
