// board has "" for nothing, "a" asteroid, "m" mine, "M" active mine, "r" robot
// the user is not in the board because it can be on top of a mine
var board = [];
var stage = "setup";
var userRow = -1;
var userCol = -1;
var clickedRow = -1;
var clickedCol = -1;
var round = 1;

// these are for working out the robots' moves
var robots = [];
var bestMoves = [];
var tries = 0;

function init() {
  for (var i = 0; i < 10; i++) {
    board[i] = [];
    for (var j = 0; j < 10; j++) {
      board[i][j] = "";
    }
  }
  draw();
}

function draw() {
  var html = "<table border='1'>";
  for (var i = 0; i < 10; i++) {
    html += "<tr>";
    for (var j = 0; j < 10; j++) {
      var text = board[i][j];
      var colour = "white";
      if (text == "M") colour = "orange";
      if (i == userRow && j == userCol) text = "<b>u</b>";
      if (stage == "setup" && i == clickedRow && j == clickedCol) colour = "yellow";
      html += "<td style='background:" + colour + "' onclick='cellClicked(" + i + "," + j + ")'>" + text + "</td>";
    }
    html += "</tr>";
  }
  document.getElementById("grid").innerHTML = html + "</table>";
  if (stage == "play") {
    document.getElementById("info").innerHTML = "<p>This is round " + round + ".<br>There are " +
      count("m") + " inactive mines and " + count("r") + " robotic spaceships left.</p>";
  }
}

function showError(text) {
  document.getElementById("error").innerHTML = text;
}

function count(letter) {
  var total = 0;
  for (var i = 0; i < 10; i++) {
    for (var j = 0; j < 10; j++) {
      if (board[i][j] == letter) total++;
    }
  }
  return total;
}

// gives back the squares around a square
function around(row, col) {
  var list = [];
  for (var i = row - 1; i <= row + 1; i++) {
    for (var j = col - 1; j <= col + 1; j++) {
      if (i >= 0 && i < 10 && j >= 0 && j < 10 && (i != row || j != col)) list.push([i, j]);
    }
  }
  return list;
}

function nearActiveMine(row, col) {
  var list = around(row, col);
  for (var k = 0; k < list.length; k++) {
    if (board[list[k][0]][list[k][1]] == "M") return true;
  }
  return false;
}

function cellClicked(row, col) {
  if (stage != "setup") return;
  clickedRow = row;
  clickedCol = col;
  showError("");
  draw();
}

function keyPressed(event) {
  if (stage == "setup") {
    place(event.key);
  } else if (stage == "play") {
    moveUser(event.key);
  }
}

function place(key) {
  if (clickedRow == -1) {
    showError("You have to click on a square first!");
  } else if (key != "a" && key != "m" && key != "r" && key != "u") {
    showError("Wrong key! Only a, m, r and u are allowed.");
  } else if (board[clickedRow][clickedCol] != "" || (clickedRow == userRow && clickedCol == userCol)) {
    showError("There is already something in that square!");
  } else if (key == "u" && userRow != -1) {
    showError("You can only have one spaceship!");
  } else {
    if (key == "u") {
      userRow = clickedRow;
      userCol = clickedCol;
    } else {
      board[clickedRow][clickedCol] = key;
    }
    showError("");
    draw();
  }
}

function finishSetup() {
  if (userRow == -1) {
    showError("You forgot to put your spaceship on the grid!");
    return;
  }
  stage = "play";
  showError("");
  document.getElementById("help").innerHTML = "w = up, a = left, s = down, d = right<br>Active mines are orange.";
  document.getElementById("buttons").innerHTML = "<input type='button' value='Stop playing' onclick='stopPlaying()'>";
  draw();
  checkEnd();
}

function stopPlaying() {
  gameOver("You stopped the game so it is a draw.");
}

function moveUser(key) {
  var row = userRow;
  var col = userCol;
  if (key == "w") row--;
  else if (key == "s") row++;
  else if (key == "a") col--;
  else if (key == "d") col++;
  else {
    showError("Wrong key! Only w, a, s and d are allowed.");
    return;
  }
  if (row < 0 || row > 9 || col < 0 || col > 9) {
    showError("You can't go outside the grid!");
    return;
  }
  if (board[row][col] == "a") {
    showError("You can't go there, it is an asteroid!");
    return;
  }
  showError("");
  userRow = row;
  userCol = col;
  if (board[row][col] == "r") {
    gameOver("You crashed into a robot. The computer wins.");
    return;
  }
  if (board[row][col] == "m") {
    board[row][col] = "M";
    var list = around(row, col);
    for (var k = 0; k < list.length; k++) {
      if (board[list[k][0]][list[k][1]] == "r") board[list[k][0]][list[k][1]] = "";
    }
  }
  checkEnd();
  if (stage == "play") computerTurn();
  if (stage == "play") checkEnd();
  if (stage == "play") {
    round++;
    draw();
  }
}

// where a robot is allowed to go: mines first, then safe squares, then deadly ones
function choices(row, col) {
  var safeMines = [], deadlyMines = [], safe = [], deadly = [];
  var list = around(row, col);
  for (var k = 0; k < list.length; k++) {
    var thing = board[list[k][0]][list[k][1]];
    var danger = nearActiveMine(list[k][0], list[k][1]);
    if (thing == "a" || thing == "r") continue;
    if (thing == "m" && !danger) safeMines.push(list[k]);
    else if (thing == "m") deadlyMines.push(list[k]);
    else if (!danger) safe.push(list[k]);
    else deadly.push(list[k]);
  }
  if (safeMines.length > 0) return safeMines;
  if (deadlyMines.length > 0) return deadlyMines;
  if (safe.length > 0) return safe;
  return deadly;
}

function moveRobot(from, to) {
  board[from[0]][from[1]] = "";
  if (nearActiveMine(to[0], to[1])) {
    board[to[0]][to[1]] = "";
  } else {
    board[to[0]][to[1]] = "r";
  }
}

// tries the robots in every order and remembers the longest list of moves
function tryMoves(moves) {
  tries++;
  if (moves.length > bestMoves.length) bestMoves = moves;
  for (var n = 0; n < robots.length; n++) {
    if (robots[n].moved) continue;
    var from = robots[n].square;
    var list = choices(from[0], from[1]);
    for (var k = 0; k < list.length; k++) {
      var to = list[k];
      var before = board[to[0]][to[1]];
      moveRobot(from, to);
      robots[n].moved = true;
      tryMoves(moves.concat([[from, to]]));
      // put everything back
      robots[n].moved = false;
      board[to[0]][to[1]] = before;
      board[from[0]][from[1]] = "r";
      if (bestMoves.length == robots.length) return;
      // with lots of robots it takes too long to try everything
      if (robots.length > 5 && tries > 100000) return;
    }
  }
}

function computerTurn() {
  var list = around(userRow, userCol);
  for (var k = 0; k < list.length; k++) {
    if (board[list[k][0]][list[k][1]] == "r") {
      moveRobot(list[k], [userRow, userCol]);
      if (count("r") == 0) {
        gameOver("The last robot got you but it blew up too. It is a draw.");
      } else {
        gameOver("A robot got you. The computer wins.");
      }
      return;
    }
  }
  robots = [];
  for (var i = 0; i < 10; i++) {
    for (var j = 0; j < 10; j++) {
      if (board[i][j] == "r") robots.push({ square: [i, j], moved: false });
    }
  }
  bestMoves = [];
  tries = 0;
  tryMoves([]);
  for (var n = 0; n < bestMoves.length; n++) {
    moveRobot(bestMoves[n][0], bestMoves[n][1]);
  }
}

function somebodyCanMove() {
  if (userRow > 0 && board[userRow - 1][userCol] != "a") return true;
  if (userRow < 9 && board[userRow + 1][userCol] != "a") return true;
  if (userCol > 0 && board[userRow][userCol - 1] != "a") return true;
  if (userCol < 9 && board[userRow][userCol + 1] != "a") return true;
  for (var i = 0; i < 10; i++) {
    for (var j = 0; j < 10; j++) {
      if (board[i][j] == "r" && choices(i, j).length > 0) return true;
    }
  }
  return false;
}

function checkEnd() {
  if (count("r") == 0) {
    gameOver("There are no robots left. You win!!!");
  } else if (count("m") == 0) {
    gameOver("There are no inactive mines left. It is a draw.");
  } else if (!somebodyCanMove()) {
    gameOver("Nobody can move. It is a draw.");
  }
}

function gameOver(text) {
  stage = "end";
  showError("");
  document.getElementById("help").innerHTML = "";
  document.getElementById("info").innerHTML = "";
  document.getElementById("grid").innerHTML = "";
  document.getElementById("buttons").innerHTML = "";
  document.getElementById("result").innerHTML = "GAME OVER<br>" + text;
}
