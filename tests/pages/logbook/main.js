"use strict";

const ICONS = { a: "🌑", m: "💣", r: "🤖", u: "🚀", active: "💥" };
const MOVES = { w: [0, -1, "up"], a: [-1, 0, "left"], s: [0, 1, "down"], d: [1, 0, "right"] };

const chart = document.getElementById("chart");
const journal = document.getElementById("journal");
const command = document.getElementById("command");
const beginButton = document.getElementById("begin");
const quitButton = document.getElementById("quit");

// Everything on the chart is an object { type, x, y }, with x and y from 1 to 10.
let things = [];
let roundNumber = 1;

const all = (type, list = things) => list.filter(t => t.type === type);
const same = (p, q) => p.x === q.x && p.y === q.y;
const touching = (p, q) => !same(p, q) && Math.abs(p.x - q.x) < 2 && Math.abs(p.y - q.y) < 2;
const inside = p => p.x >= 1 && p.x <= 10 && p.y >= 1 && p.y <= 10;
const holds = (type, p, list = things) => list.some(t => t.type === type && same(t, p));
const inBlast = p => things.some(t => t.type === "active" && touching(t, p));
const pick = list => list[Math.floor(Math.random() * list.length)];

/* ===== Output ===== */

function write(text, style) {
    const line = document.createElement("p");
    line.textContent = text;
    if (style) line.className = style;
    journal.appendChild(line);
    journal.scrollTop = journal.scrollHeight;
}

function complain(text) {
    write("Error: " + text, "problem");
}

function iconsAt(p) {
    return things.filter(t => same(t, p)).map(t => ICONS[t.type]).join("");
}

function buildChart(makeCell) {
    chart.innerHTML = "";
    for (let y = 1; y <= 10; y++) {
        const row = chart.appendChild(document.createElement("li"));
        for (let x = 1; x <= 10; x++) row.appendChild(makeCell({ x, y }));
    }
}

function refresh() {
    buildChart(p => {
        const cell = document.createElement("span");
        cell.textContent = iconsAt(p);
        return cell;
    });
    document.getElementById("summary").textContent =
        `This is round ${roundNumber}, with ${all("m").length} inactive mine(s) ` +
        `and ${all("r").length} robot(s) on the grid.`;
}

/* ===== Setup ===== */

function setupCell(p) {
    const box = document.createElement("input");
    box.setAttribute("aria-label", `row ${p.y}, column ${p.x}`);
    box.addEventListener("input", () => {
        const typed = box.value.replace(iconsAt(p), "");
        if (typed) addThing(typed, p);
        box.value = iconsAt(p);
    });
    box.addEventListener("click", () => box.select());
    return box;
}

function addThing(type, p) {
    if (!["a", "m", "r", "u"].includes(type)) complain(`'${type}' does not stand for anything.`);
    else if (iconsAt(p)) complain("there is something in that cell already.");
    else if (type === "u" && all("u").length > 0) complain("you only get one spaceship.");
    else things.push({ type, ...p });
}

function beginPlay() {
    if (all("u").length === 0) {
        complain("the game needs your spaceship before it can begin.");
        return;
    }
    beginButton.disabled = true;
    quitButton.disabled = command.disabled = false;
    command.focus();
    write("The hunt is on.");
    if (!gameEnded() && userStuck()) write("Asteroids have shut you in. All you can do is end play.");
    refresh();
}

/* ===== The user's turn ===== */

function destination(letter) {
    const [user] = all("u");
    return { x: user.x + MOVES[letter][0], y: user.y + MOVES[letter][1] };
}

function userStuck() {
    return Object.keys(MOVES).map(destination).every(p => !inside(p) || holds("a", p));
}

function takeTurn(letter) {
    if (!Object.keys(MOVES).includes(letter)) return complain(`'${letter}' is not one of w, a, s, d.`);
    const p = destination(letter);
    if (!inside(p)) return complain("the grid stops there.");
    if (holds("a", p)) return complain("blocked by an asteroid.");

    write(`You fly ${MOVES[letter][2]}.`);
    moveUser(p);
    if (!gameEnded()) {
        moveRobots();
        if (!gameEnded()) roundNumber++;
    }
    refresh();
}

function moveUser(p) {
    things = things.filter(t => t.type !== "u");
    if (holds("r", p)) {
        write("You crash into a robot.");
        return;
    }
    const mine = all("m").find(t => same(t, p));
    if (mine) {
        mine.type = "active";
        const victims = all("r").filter(t => touching(t, mine));
        things = things.filter(t => !victims.includes(t));
        write(`You activate a mine, and it destroys ${victims.length} robot(s).`);
    }
    things.push({ type: "u", ...p });
}

/* ===== The robots' turn ===== */

function targets(robot, list) {
    const near = list.filter(t => touching(t, robot));
    let cells = all("m", near);
    if (cells.length === 0) {
        for (let y = robot.y - 1; y <= robot.y + 1; y++) {
            for (let x = robot.x - 1; x <= robot.x + 1; x++) cells.push({ x, y });
        }
        cells = cells.filter(p => inside(p) && !same(p, robot) && !holds("a", p, near) && !holds("r", p, near));
    }
    return cells.every(inBlast) ? cells : cells.filter(p => !inBlast(p));
}

// A plan is a list of steps, the things as those steps leave them, and the robots yet to move.
function nextSteps(plan) {
    return plan.idle.flatMap(robot => targets(robot, plan.things).map(to => ({ robot, to })));
}

function extend(plan, step) {
    const after = plan.things.filter(t => t !== step.robot && !same(t, step.to));
    if (!inBlast(step.to)) after.push({ type: "r", x: step.to.x, y: step.to.y });
    return { things: after, idle: plan.idle.filter(r => r !== step.robot), steps: [...plan.steps, step] };
}

function randomPlan(plan) {
    const steps = nextSteps(plan);
    return steps.length > 0 ? randomPlan(extend(plan, pick(steps))) : plan;
}

// Makes all plans of one step, then of two steps, and so on, until none can grow.
// With more than five robots there can be too many, so only some are kept.
function breadthFirstPlan(start) {
    const width = start.idle.length <= 5 ? Infinity : 15000 / start.idle.length;
    let level = [start];
    while (true) {
        const longer = new Map();
        for (const plan of level) {
            if (longer.size > width) break;
            for (const step of nextSteps(plan)) {
                const key = [...plan.steps, step].map(s => [s.robot.x, s.robot.y, s.to.x, s.to.y].join()).sort().join(";");
                if (!longer.has(key)) longer.set(key, extend(plan, step));
            }
        }
        if (longer.size === 0) return pick(level);
        level = [...longer.values()];
    }
}

function choosePlan() {
    const start = { things, idle: all("r"), steps: [] };
    const [user] = all("u");
    const captor = start.idle.find(r => touching(r, user));
    if (captor) return extend(start, { robot: captor, to: user });

    // A random order nearly always lets every robot move, so try that first.
    let best = start;
    for (let attempt = 0; attempt < 60; attempt++) {
        const plan = randomPlan(start);
        if (plan.idle.length === 0) return plan;
        if (plan.steps.length > best.steps.length) best = plan;
    }
    const searched = breadthFirstPlan(start);
    return searched.steps.length > best.steps.length ? searched : best;
}

function moveRobots() {
    const after = choosePlan().things;
    const taken = all("m").length - all("m", after).length;
    const lost = all("r").length - all("r", after).length;
    things = after;
    if (taken > 0) write(`The robots remove ${taken} mine(s).`);
    if (all("u").length === 0) write("A robot catches you.");
    if (lost > 0) write(`${lost} robot(s) blown up.`);
}

/* ===== The end ===== */

function findOutcome() {
    const robots = all("r");
    if (all("u").length === 0) return robots.length > 0 ? "the winner is the computer" : "a draw";
    if (robots.length === 0) return "the winner is the user";
    if (all("m").length === 0) return "a draw";
    if (userStuck() && robots.every(r => targets(r, things).length === 0)) return "a draw";
    return "";
}

function gameEnded() {
    const outcome = findOutcome();
    if (outcome) announce(outcome);
    return outcome !== "";
}

function announce(outcome) {
    quitButton.disabled = command.disabled = true;
    write(`Final result: ${outcome}.`, "final");
}

beginButton.addEventListener("click", beginPlay);
quitButton.addEventListener("click", () => announce("a draw"));
command.addEventListener("input", () => {
    const letter = command.value;
    command.value = "";
    if (letter) takeTurn(letter);
});
// Send typing to the move box even after a click elsewhere on the page.
document.addEventListener("keydown", event => {
    if (!command.disabled && /^\S$/.test(event.key)) command.focus();
});

buildChart(setupCell);
write("Click a cell and type a, m, r or u to fill it.");
