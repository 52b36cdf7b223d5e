// Drawing, mouse and keyboard.

const ROBOT_DELAY = 300;
const $ = (selector) => document.querySelector(selector);

const space = new Space();
let phase = "editing"; // then "player" and "robots" in turn, and at last "over"
let chosen = null;
let round = 1;
let timer;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function toast(text) {
  const note = element("div", { className: "toast", textContent: text });
  $(".toasts").append(note);
  setTimeout(() => note.remove(), 3000);
}

const sectors = SQUARES.map((square) => {
  const sector = element("div", { className: "sector" });
  sector.addEventListener("click", () => {
    if (phase !== "editing") return;
    chosen = square;
    render();
  });
  return sector;
});

function render() {
  sectors.forEach((sector, square) => {
    const pictures = [];
    const show = (file, alt) => pictures.push(element("img", { src: `img/${file}.svg`, alt }));
    if (space.rocks.has(square)) show("rock", "asteroid");
    if (space.mines.has(square)) show("mine", "mine");
    if (space.armed.has(square)) show("mine-armed", "armed mine");
    if (space.robots.has(square)) show("enemy", "robot");
    if (space.player === square) show("player", "your ship");
    sector.replaceChildren(...pictures);
    sector.classList.toggle("glow", space.glow.has(square));
    sector.classList.toggle("chosen", square === chosen);
  });
  $(".space").classList.toggle("editing", phase === "editing");
  $("#turn").textContent = round;
  $("#dormant").textContent = space.mines.size;
  $("#enemies").textContent = space.robots.size;
}

function edit(key) {
  if (chosen === null) return toast("Select a square first.");
  if (!"amru".includes(key)) return toast(`"${key}" is not an object. Try a, m, r or u.`);
  space.place(chosen, key);
  render();
}

function launch() {
  if (space.player === null) return toast("There is nothing to launch: add your ship with u.");
  chosen = null;
  $(".hud").hidden = false;
  $("#action").textContent = "Abort mission";
  if (space.verdict) return finish(space.verdict);
  if (space.boxedIn) toast("You are boxed in, so only the robots will move.");
  playerTurn();
}

function playerTurn() {
  phase = "player";
  render();
  if (space.boxedIn) robotTurn();
}

function steer(key) {
  if (!HEADINGS.has(key)) return toast(`"${key}" is not a direction. Try w, a, s or d.`);
  const square = space.ahead(HEADINGS.get(key));
  if (square === null) return toast("That is the edge of space!");
  if (space.rocks.has(square)) return toast("An asteroid is in the way!");
  space.fly(square);
  if (space.verdict) return finish(space.verdict);
  render();
  robotTurn();
}

function robotTurn() {
  phase = "robots";
  timer = setTimeout(() => {
    space.moveRobots();
    if (space.verdict) return finish(space.verdict);
    round++;
    playerTurn();
  }, ROBOT_DELAY);
}

function finish([headline, reason]) {
  phase = "over";
  clearTimeout(timer);
  const finale = element("div", { className: "finale" });
  finale.append(element("h2", { textContent: headline }), element("p", { textContent: reason }));
  $("main").replaceChildren(finale);
  $(".toasts").replaceChildren();
}

document.addEventListener("keydown", (event) => {
  if (event.key.length > 1 || event.ctrlKey || event.metaKey || phase === "over") return;
  event.preventDefault();
  if (phase === "editing") edit(event.key);
  else if (phase === "player") steer(event.key);
  else toast("Wait, the robots are moving.");
});

$("#action").addEventListener("click", (event) => {
  event.target.blur();
  if (phase === "editing") launch();
  else finish(["Draw", "You called off the mission."]);
});

$(".space").append(...sectors);
render();
