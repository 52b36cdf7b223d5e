// The rules of the game for the pages in this folder, which differ only in how they look and are worked.
// A cell is a number from 0 to 99. `things` holds "", "a", "m", "r" or "*" for each.

const WAYS = { w: [-1, 0], a: [0, -1], s: [1, 0], d: [0, 1] };

function cellAt(row, col) {
  return row >= 0 && row < 10 && col >= 0 && col < 10 ? row * 10 + col : null;
}

function shifted(cell, [down, right]) {
  return cellAt(Math.floor(cell / 10) + down, (cell % 10) + right);
}

function around(cell) {
  const offsets = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
  return offsets.map((offset) => shifted(cell, offset)).filter((other) => other !== null);
}

class Game {
  things = Array(100).fill("");
  ship = null;
  stage = "setup";
  round = 0;
  isWrecked = false;

  /** `order` sorts the cells that a robot may enter, the one that it likes best first. */
  constructor(order) {
    this.order = order;
  }

  all(thing) {
    return this.things.flatMap((there, cell) => (there === thing ? [cell] : []));
  }

  isBlasted(cell, things = this.things) {
    return around(cell).some((other) => things[other] === "*");
  }

  /** Returns the name of the error, if there is one. */
  place(letter, cell, replaces) {
    if (!["a", "m", "r", "u"].includes(letter)) return "letter";
    if (!replaces && (this.things[cell] || cell === this.ship)) return "occupied";
    if (!replaces && letter === "u" && this.ship !== null) return "second";
    if (cell === this.ship) this.ship = null;
    this.things[cell] = letter === "u" ? "" : letter;
    if (letter === "u") this.ship = cell;
  }

  start() {
    if (this.ship === null) return "ship";
    this.stage = "play";
    this.round = 1;
    this.checkEnd();
  }

  canShipMove() {
    return Object.values(WAYS).map((way) => shifted(this.ship, way)).some((to) => to !== null && this.things[to] !== "a");
  }

  moveShip(key) {
    if (!Object.hasOwn(WAYS, key)) return "key";
    const to = shifted(this.ship, WAYS[key]);
    if (to === null) return "edge";
    if (this.things[to] === "a") return "asteroid";
    this.ship = to;
    if (this.things[to] === "r") this.isWrecked = true;
    if (this.things[to] === "m") {
      this.things[to] = "*";
      for (const other of around(to)) if (this.things[other] === "r") this.things[other] = "";
    }
    this.checkEnd();
  }

  options(robot, things) {
    const free = around(robot).filter((to) => things[to] !== "a" && things[to] !== "r");
    const mines = free.filter((to) => things[to] === "m");
    const offered = mines.length ? mines : free;
    const safe = offered.filter((to) => !this.isBlasted(to, things));
    return this.order(safe.length ? safe : offered, this.ship);
  }

  stepped(things, robot, to) {
    const after = [...things];
    after[robot] = "";
    if (after[to] === "m") after[to] = "";
    if (!this.isBlasted(to, things)) after[to] = "r";
    return after;
  }

  /** The turn that moves the most of the waiting robots. */
  bestTurn(things, waiting) {
    let best = { moved: 0, things };
    for (const robot of waiting) {
      for (const to of this.options(robot, things)) {
        const rest = this.bestTurn(this.stepped(things, robot, to), waiting.filter((other) => other !== robot));
        if (rest.moved + 1 > best.moved) best = { moved: rest.moved + 1, things: rest.things };
        if (best.moved === waiting.length) return best;
      }
    }
    return best;
  }

  moveRobots() {
    if (this.stage !== "play") return;
    const hunter = around(this.ship).find((cell) => this.things[cell] === "r");
    if (hunter !== undefined) {
      this.things = this.stepped(this.things, hunter, this.ship);
      this.isWrecked = true;
    } else {
      this.things = this.bestTurn(this.things, this.all("r")).things;
    }
    this.checkEnd();
    if (this.stage === "play") this.round += 1;
  }

  checkEnd() {
    const canRobotsMove = this.all("r").some((robot) => this.options(robot, this.things).length > 0);
    const isStuck = !this.canShipMove() && !canRobotsMove;
    if (this.isWrecked || this.all("r").length === 0 || this.all("m").length === 0 || isStuck) this.stage = "end";
  }

  get outcome() {
    const hasRobots = this.all("r").length > 0;
    if (!this.isWrecked && !hasRobots) return "user";
    return this.isWrecked && hasRobots ? "computer" : "draw";
  }
}

globalThis.Game = Game;

globalThis.nearestFirst = (cells, ship) => {
  const distance = (cell) => Math.hypot(Math.floor(cell / 10) - Math.floor(ship / 10), (cell % 10) - (ship % 10));
  return cells.toSorted((a, b) => distance(a) - distance(b));
};

globalThis.shuffled = (cells) => cells.map((cell) => [Math.random(), cell]).sort((a, b) => a[0] - b[0]).map(([, cell]) => cell);
