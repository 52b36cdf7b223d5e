# Small positions for the corners of docs/spaceship.md. A picture is the top left of the board, its rows parted by
# spaces; every other cell is an asteroid. Lay it out, `start`, and give the commands in `play`. Then either the last
# one is `refused` with that code, or the game is one of those in `after`, whatever the strategy and seed.
# The results are computed by a brute-force model of the rules.
- name: "no robots at the start: the user wins"
  board: "u."
  play: []
  after:
    - {board: "u.", round: 0, outcome: user}
- name: "no mines at the start: a draw, even side by side"
  board: "ur"
  play: []
  after:
    - {board: "ur", round: 0, outcome: draw}
- name: "nobody can move at the start: a draw"
  board: "uarram"
  play: []
  after:
    - {board: "uarram", round: 0, outcome: draw}
- name: "off the grid"
  board: "u.aram"
  play: [w]
  refused: off-grid
- name: "onto an asteroid"
  board: "u.aram"
  play: [d, d]
  refused: asteroid
- name: "the user moves while the robots are stuck"
  board: "u.aram"
  play: [d, a]
  after:
    - {board: "u.aram", round: 3, outcome: none}
- name: "activation destroys at once"
  board: "umr"
  play: [d]
  after:
    - {board: ".@.", round: 1, outcome: user}
- name: "activation destroys all around, diagonals too"
  board: "umram rrraa"
  play: [d]
  after:
    - {board: ".@.am ...aa", round: 1, outcome: user}
- name: "the last mine with a robot left is a draw, with no reply"
  board: "um..r"
  play: [d]
  after:
    - {board: ".@..r", round: 1, outcome: draw}
- name: "an active mine is harmless to enter again"
  board: "umaram"
  play: [d, a, d]
  after:
    - {board: ".@aram", round: 4, outcome: none}
- name: "ramming a robot loses"
  board: "uram"
  play: [d]
  after:
    - {board: ".ram", round: 1, outcome: computer}
- name: "the finished game refuses a move"
  board: "uram"
  play: [d, a]
  refused: game-over
- name: "arriving next to the user is no capture"
  board: "u..ar aaa.a maaaa"
  play: [d]
  after:
    - {board: ".u.a. aaara maaaa", round: 2, outcome: none}
- name: "capture outranks a mine"
  board: "u.rm"
  play: [d]
  after:
    - {board: ".r.m", round: 1, outcome: computer}
- name: "a capture passes diagonally between asteroids"
  board: "u.aa aara maaa"
  play: [d]
  after:
    - {board: ".raa aa.a maaa", round: 1, outcome: computer}
- name: "a capture in the blast zone destroys both"
  board: "@.ram"
  play: [d]
  after:
    - {board: "*..am", round: 1, outcome: draw}
- name: "after a capture no other robot moves"
  board: "@.rar.am"
  play: [d]
  after:
    - {board: "*..ar.am", round: 1, outcome: computer}
- name: "of two robots next to the user, one captures"
  board: "@.ram aaraa"
  play: [d]
  after:
    - {board: "*..am aaraa", round: 1, outcome: computer}
    - {board: "*.ram aa.aa", round: 1, outcome: computer}
- name: "a boxed-in user cannot move"
  board: "uar.am"
  play: [d]
  refused: boxed-in
- name: "a boxed-in user passes"
  board: "uar.am"
  play: [pass, pass]
  after:
    - {board: "uar.am", round: 3, outcome: none}
- name: "a user who can move cannot pass"
  board: "u.aram"
  play: [pass]
  refused: not-boxed-in
- name: "a robot must take a mine"
  board: ".rma aaaa u.am"
  play: [d]
  after:
    - {board: "..ra aaaa .uam", round: 2, outcome: none}
- name: "a forced mine in the blast zone: both go"
  board: "*mr. aaaa u.am"
  play: [d]
  after:
    - {board: "*... aaaa .uam", round: 1, outcome: user}
- name: "a safe mine before a deadly one"
  board: "*mra aama aaaa u.am"
  play: [d]
  after:
    - {board: "*m.a aara aaaa .uam", round: 2, outcome: none}
- name: "a robot may not stand still to survive"
  board: "*.ra aaaa u.am"
  play: [d]
  after:
    - {board: "*..a aaaa .uam", round: 1, outcome: user}
- name: "a safe cell before a deadly one"
  board: "*.r. aaaa u.am"
  play: [d]
  after:
    - {board: "*..r aaaa .uam", round: 2, outcome: none}
- name: "one zone cell takes two robots"
  board: "aara *.aa aara aaaa u.am"
  play: [d]
  after:
    - {board: "aa.a *.aa aa.a aaaa .uam", round: 1, outcome: user}
- name: "a queue moves up"
  board: "rrr. aaaa u.am"
  play: [d]
  after:
    - {board: ".rrr aaaa .uam", round: 2, outcome: none}
- name: "one free cell, either robot"
  board: "r.ra aaaa u.am"
  play: [d]
  after:
    - {board: ".rra aaaa .uam", round: 2, outcome: none}
    - {board: "rr.a aaaa .uam", round: 2, outcome: none}
- name: "each robot moves if it can be arranged"
  board: ".r.r aaaa u.am"
  play: [d]
  after:
    - {board: "r.r. aaaa .uam", round: 2, outcome: none}
- name: "robots cannot swap"
  board: "rr.rr aaaaa u.ama"
  play: [d]
  after:
    - {board: ".rrrr aaaaa .uama", round: 2, outcome: none}
    - {board: "rrrr. aaaaa .uama", round: 2, outcome: none}
- name: "a fork cannot feed both arms"
  board: "rrrrr aa.aa aaaaa u.ama"
  play: [d]
  after:
    - {board: ".rrrr aaraa aaaaa .uama", round: 2, outcome: none}
    - {board: "rrrr. aaraa aaaaa .uama", round: 2, outcome: none}
- name: "a contested mine goes to the robot with no other move"
  board: ".rmr aaaa u.am"
  play: [d]
  after:
    - {board: "r.r. aaaa .uam", round: 2, outcome: none}
- name: "two mines, two robots"
  board: "mrmr aaaa u.am"
  play: [d]
  after:
    - {board: "r.r. aaaa .uam", round: 2, outcome: none}
- name: "moving outranks surviving"
  board: "*.r.r aaaaa u.ama"
  play: [d]
  after:
    - {board: "*..r. aaaaa .uama", round: 2, outcome: none}
- name: "the last mine taken does not cut the turn short"
  board: "mra*.r aaaaaa u.aaaa"
  play: [d]
  after:
    - {board: "r.a*.. aaaaaa .uaaaa", round: 1, outcome: draw}
- name: "the last robot dies taking the last mine"
  board: "*mrau."
  play: [d]
  after:
    - {board: "*..a.u", round: 1, outcome: user}
