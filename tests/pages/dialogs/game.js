var SIZE = 10;
var SEARCH_LIMIT = 60000; // five robots have at most 9^5 = 59049 positions

var stage = "setup";
var round = 1;
var grid = [];   // "" empty, "a" asteroid, "m" mine, "x" active mine, "r" robot
var ship = null; // kept apart from the grid, because it can stand on an active mine

function init() {
  var table = document.getElementById("board");
  for (var row = 0; row < SIZE; row++) {
    var tr = table.insertRow();
    grid.push([]);
    for (var col = 0; col < SIZE; col++) {
      grid[row].push("");
      tr.insertCell().onclick = cellClicked.bind(null, row, col);
    }
  }
  document.onkeypress = keyPressed;
}

// ---------- Helpers ----------

function onGrid(row, col) {
  return row >= 0 && row < SIZE && col >= 0 && col < SIZE;
}

function at(cell) {
  return grid[cell.row][cell.col];
}

function put(cell, what) {
  grid[cell.row][cell.col] = what;
}

function around(cell) {
  var cells = [];
  for (var row = cell.row - 1; row <= cell.row + 1; row++) {
    for (var col = cell.col - 1; col <= cell.col + 1; col++) {
      if (onGrid(row, col) && (row != cell.row || col != cell.col)) {
        cells.push({ row: row, col: col });
      }
    }
  }
  return cells;
}

function findAll(what) {
  var cells = [];
  for (var row = 0; row < SIZE; row++) {
    for (var col = 0; col < SIZE; col++) {
      if (grid[row][col] == what) cells.push({ row: row, col: col });
    }
  }
  return cells;
}

function isDeadly(cell) {
  return around(cell).some(function (c) { return at(c) == "x"; });
}

function distanceToShip(cell) {
  return Math.hypot(cell.row - ship.row, cell.col - ship.col);
}

function shipCanMove() {
  return around(ship).some(function (c) { return distanceToShip(c) == 1 && at(c) != "a"; });
}

function draw() {
  var table = document.getElementById("board");
  for (var row = 0; row < SIZE; row++) {
    for (var col = 0; col < SIZE; col++) {
      var td = table.rows[row].cells[col];
      var what = grid[row][col];
      td.textContent = what == "x" ? "M" : what.toUpperCase();
      td.className = what == "x" ? "live" : "";
    }
  }
  if (ship) table.rows[ship.row].cells[ship.col].textContent = "U";
  if (stage != "setup") {
    document.getElementById("info").innerHTML = "Round: " + round +
      "<br>Inactive mines: " + findAll("m").length +
      "<br>Robotic spaceships: " + findAll("r").length;
  }
}

// ---------- Setup stage ----------

function cellClicked(row, col) {
  if (stage != "setup") return;
  if (grid[row][col] != "" || (ship && ship.row == row && ship.col == col)) {
    alert("That cell is already occupied.");
    return;
  }
  var letter = prompt("Type a (asteroid), m (mine), r (robotic spaceship) or u (your spaceship):");
  if (letter === null) return;

  if (letter == "a" || letter == "m" || letter == "r") {
    grid[row][col] = letter;
  } else if (letter != "u") {
    alert("Invalid input! Only a, m, r and u are allowed.");
  } else if (ship) {
    alert("You have already placed your spaceship.");
  } else {
    ship = { row: row, col: col };
  }
  draw();
}

function finishSetup() {
  if (!ship) {
    alert("You must place your spaceship first.");
    return;
  }
  stage = "play";
  document.getElementById("setupButton").hidden = true;
  document.getElementById("stopButton").hidden = false;
  document.getElementById("help").textContent = shipCanMove()
    ? "Move with w (up), a (left), s (down) and d (right)."
    : "Your spaceship is boxed in. Press the button when you want to stop.";
  checkForEnd();
  draw();
}

// ---------- Play stage ----------

function keyPressed(event) {
  if (stage != "play") return;
  event.preventDefault();
  var target = { row: ship.row, col: ship.col };
  switch (event.key) {
    case "w": target.row--; break;
    case "s": target.row++; break;
    case "a": target.col--; break;
    case "d": target.col++; break;
    default:
      alert("Invalid key! Use w, a, s or d.");
      return;
  }
  if (!onGrid(target.row, target.col)) {
    alert("You cannot move outside the grid.");
  } else if (at(target) == "a") {
    alert("You cannot move into an asteroid.");
  } else {
    playRound(target);
    draw();
  }
}

function playRound(target) {
  ship = at(target) == "r" ? null : target;
  if (at(target) == "m") {
    put(target, "x");
    around(target).forEach(function (c) {
      if (at(c) == "r") put(c, "");
    });
  }
  if (checkForEnd()) return;

  planRobots().forEach(function (step) {
    moveRobot(step.from, step.to);
    if (ship && distanceToShip(step.to) == 0) ship = null;
  });
  if (!checkForEnd()) round++;
}

function moveRobot(from, to) {
  put(from, "");
  put(to, isDeadly(to) ? "" : "r");
}

// Where a robot may go now: mines first, then safe cells, nearest to the ship first.
function robotOptions(robot) {
  var cells = around(robot).filter(function (c) { return at(c) == "m"; });
  if (cells.length == 0) {
    cells = around(robot).filter(function (c) { return at(c) == ""; });
  }
  var safe = cells.filter(function (c) { return !isDeadly(c); });
  if (safe.length > 0) cells = safe;
  return cells.sort(function (p, q) { return distanceToShip(p) - distanceToShip(q); });
}

// Leaves out the robots that are walled in, whatever the other robots do.
function mobileRobots() {
  var mobile = findAll("r").filter(function (r) { return robotOptions(r).length > 0; });
  for (var i = 0; i < mobile.length; i++) {
    around(mobile[i]).forEach(function (c) {
      var known = mobile.some(function (r) { return r.row == c.row && r.col == c.col; });
      if (at(c) == "r" && !known) mobile.push(c);
    });
  }
  return mobile;
}

// Backtracks over orders and steps to find a turn that moves the most robots.
function planRobots() {
  var attacker = around(ship).find(function (c) { return at(c) == "r"; });
  if (attacker) return [{ from: attacker, to: ship }];

  var robots = mobileRobots();
  var goneTo = robots.map(function () { return -1; });
  var seen = new Set();
  var steps = [];
  var best = [];

  function search() {
    var key = goneTo.join();
    if (seen.has(key)) return;
    seen.add(key);
    if (steps.length > best.length) best = steps.slice();

    robots.forEach(function (robot, i) {
      if (goneTo[i] >= 0 || best.length == robots.length) return;
      // Past the limit, only finish off the best turn; do not try any others.
      if (seen.size > SEARCH_LIMIT && steps.length < best.length) return;
      robotOptions(robot).forEach(function (to) {
        if (best.length == robots.length) return;
        var before = at(to);
        moveRobot(robot, to);
        goneTo[i] = to.row * SIZE + to.col;
        steps.push({ from: robot, to: to });
        search();
        steps.pop();
        goneTo[i] = -1;
        put(to, before);
        put(robot, "r");
      });
    });
  }

  search();
  return best;
}

// ---------- End stage ----------

function checkForEnd() {
  var robotsLeft = findAll("r").length;
  if (!ship) {
    finishGame(robotsLeft > 0 ? "The computer wins!" : "It is a draw.");
  } else if (robotsLeft == 0) {
    finishGame("You win!");
  } else if (findAll("m").length == 0 || (!shipCanMove() && mobileRobots().length == 0)) {
    finishGame("It is a draw.");
  }
  return stage == "end";
}

function finishGame(outcome) {
  stage = "end";
  document.getElementById("help").textContent = "";
  document.getElementById("stopButton").hidden = true;
  document.getElementById("result").textContent = "Game over. " + outcome;
}

init();
