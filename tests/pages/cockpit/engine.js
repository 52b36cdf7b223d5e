'use strict';

const SIZE = 10;
const Cell = Object.freeze({ EMPTY: 0, ASTEROID: 1, MINE: 2, ARMED: 3, ROBOT: 4 });
const HEADINGS = new Map([['w', [-1, 0]], ['a', [0, -1]], ['s', [1, 0]], ['d', [0, 1]]]);

/** An order that the rules do not allow. Its message is meant for the player. */
class RuleError extends Error {}

/** The map. Cells are numbered 0 to 99, row by row. */
class Sector {
  constructor(cells = new Uint8Array(SIZE * SIZE), ship = null) {
    this.cells = cells;
    this.ship = ship;
  }

  static offset(index, [down, right]) {
    const row = Math.floor(index / SIZE) + down, col = index % SIZE + right;
    return row < 0 || col < 0 || row >= SIZE || col >= SIZE ? null : row * SIZE + col;
  }

  static distance(a, b) {
    return Math.hypot(Math.floor(a / SIZE) - Math.floor(b / SIZE), a % SIZE - b % SIZE);
  }

  static NEIGHBOURS = Array.from({ length: SIZE * SIZE }, (_, i) =>
    [-1, 0, 1].flatMap(down => [-1, 0, 1].map(right => Sector.offset(i, [down, right])))
      .filter(n => n !== null && n !== i));

  static random() {
    const sector = new Sector();
    const free = [...sector.cells.keys()];
    const draw = () => free.splice(Math.floor(Math.random() * free.length), 1)[0];
    for (const [type, amount] of [[Cell.ASTEROID, 12], [Cell.MINE, 9], [Cell.ROBOT, 3]]) {
      for (let n = 0; n < amount; n++) sector.cells[draw()] = type;
    }
    sector.ship = draw();
    return sector;
  }

  clone() { return new Sector(this.cells.slice(), this.ship); }
  find(type) { return [...this.cells.keys()].filter(i => this.cells[i] === type); }
  inBlast(index) { return Sector.NEIGHBOURS[index].some(n => this.cells[n] === Cell.ARMED); }

  /** A copy with one more object. Placing the ship again relocates it. */
  withObject(index, letter) {
    const type = { a: Cell.ASTEROID, m: Cell.MINE, r: Cell.ROBOT }[letter];
    if (!type && letter !== 'u') throw new RuleError(`Unknown object code "${letter}". Valid codes: a, m, r, u.`);
    if (this.cells[index] || this.ship === index) throw new RuleError('Cell occupied. Select another one.');
    const next = this.clone();
    if (type) next.cells[index] = type;
    else next.ship = index;
    return next;
  }

  /** The [key, cell] pairs that the ship can fly to. */
  shipMoves() {
    return [...HEADINGS].map(([key, step]) => [key, Sector.offset(this.ship, step)])
      .filter(([, to]) => to !== null && this.cells[to] !== Cell.ASTEROID);
  }

  /** The best-ranked cells for a robot (mines before space, safety before death), nearest to the ship first. */
  robotMoves(from) {
    const open = Sector.NEIGHBOURS[from].filter(n => this.cells[n] !== Cell.ASTEROID && this.cells[n] !== Cell.ROBOT);
    const ranks = open.map(n => (this.cells[n] === Cell.MINE ? 0 : 2) + (this.inBlast(n) ? 1 : 0));
    const top = Math.min(...ranks);
    return open.filter((_, i) => ranks[i] === top)
      .sort((a, b) => Sector.distance(a, this.ship) - Sector.distance(b, this.ship));
  }

  stepRobot(from, to) {
    this.cells[from] = Cell.EMPTY;
    this.cells[to] = this.inBlast(to) ? Cell.EMPTY : Cell.ROBOT;
    if (to === this.ship) this.ship = null;
  }
}

/** Plans the robots' turn: depth first, most cramped robot first, never visiting a position twice. */
class FleetPlanner {
  static BUDGET = 60000; // five robots have at most 9^5 = 59049 positions

  static plan(sector) {
    const robots = sector.find(Cell.ROBOT);
    const captor = robots.find(r => Sector.NEIGHBOURS[r].includes(sector.ship));
    if (captor !== undefined) return [[captor, sector.ship]];

    const seen = new Set();
    const stack = [{ before: sector, steps: [] }];
    let best = [];
    while (stack.length && best.length < robots.length) {
      const { before, steps } = stack.pop();
      const key = steps.map(String).sort().join(' ');
      if (seen.has(key)) continue;
      seen.add(key);
      const position = before.clone();
      if (steps.length) position.stepRobot(...steps.at(-1));
      const options = robots.filter(r => !steps.some(([from]) => from === r))
        .map(from => position.robotMoves(from).map(to => [from, to]))
        .sort((a, b) => a.length - b.length).flat();
      if (!options.length && steps.length > best.length) best = steps;
      if (seen.size > FleetPlanner.BUDGET) break;
      for (const step of options.reverse()) stack.push({ before: position, steps: [...steps, step] });
    }
    return best;
  }
}

/** One game, from the first round to the result. */
class Mission {
  constructor(sector) {
    this.sector = sector;
    this.round = 1;
    this.fleetSize = sector.find(Cell.ROBOT).length;
    this.result = this.judge();
  }

  judge() {
    const { sector } = this, robots = sector.find(Cell.ROBOT);
    if (sector.ship === null) {
      return robots.length ? { winner: 'computer', why: 'ship destroyed' } : { winner: 'none', why: 'mutual destruction' };
    }
    if (!robots.length) return { winner: 'player', why: 'no robots remain' };
    if (!sector.find(Cell.MINE).length) return { winner: 'none', why: 'no inactive mines remain' };
    if (!sector.shipMoves().length && robots.every(r => !sector.robotMoves(r).length)) return { winner: 'none', why: 'stalemate' };
    return null;
  }

  playRound(key) {
    const { sector } = this;
    if (!HEADINGS.has(key)) throw new RuleError(`Unknown command "${key}". Steer with w, a, s, d.`);
    const to = Sector.offset(sector.ship, HEADINGS.get(key));
    if (to === null) throw new RuleError('Course rejected: it leaves the sector.');
    if (sector.cells[to] === Cell.ASTEROID) throw new RuleError('Course rejected: asteroid ahead.');

    sector.ship = sector.cells[to] === Cell.ROBOT ? null : to;
    if (sector.cells[to] === Cell.MINE) {
      sector.cells[to] = Cell.ARMED;
      for (const r of sector.find(Cell.ROBOT)) if (sector.inBlast(r)) sector.cells[r] = Cell.EMPTY;
    }
    if ((this.result = this.judge())) return;
    for (const step of FleetPlanner.plan(sector)) sector.stepRobot(...step);
    if (!(this.result = this.judge())) this.round++;
  }

  abort() { this.result = { winner: 'none', why: 'mission aborted' }; }

  /** The key that leads towards the nearest mine while keeping out of the robots' reach, if there is one. */
  advise() {
    const { sector } = this;
    const nearest = (type, from) => Math.min(...sector.find(type).map(i => Sector.distance(i, from)));
    return sector.shipMoves().filter(([, to]) => sector.cells[to] === Cell.MINE || nearest(Cell.ROBOT, to) >= 2)
      .sort(([, a], [, b]) => nearest(Cell.MINE, a) - nearest(Cell.MINE, b))[0]?.[0];
  }
}
