# Small mazes for the corners of docs/maze.md. Rows are parted by spaces; moves are taken in turn.
# The results are computed by a model that reproduces the exercise's worked examples (maze/).
- name: a corner is turned
  maze:  "xxxx x1-x xx-x xx-x xgxx"
  moves: "r"
  after: "xxxx x--x xx-x xx1x xgxx"
- name: a T met head-on stops the slide
  maze:  "xx-x 1--x xx-x gxxx"
  moves: "r"
  after: "xx-x --1x xx-x gxxx"
- name: a side opening stops the slide
  maze:  "1---- xx-xx gxxxx"
  moves: "r"
  after: "--1-- xx-xx gxxxx"
- name: the goal stops the slide, and later moves do nothing
  maze:  "1-g--"
  moves: "r,l,l"
  after: "--1--"
- name: the goal as a side opening is a junction
  maze:  "1---- xxgxx"
  moves: "r"
  after: "--1-- xxgxx"
- name: a player in the way blocks
  maze:  "12-g"
  moves: "r"
  after: "12-g"
- name: a player ahead is a dead end
  maze:  "1--2g"
  moves: "r"
  after: "--12g"
- name: a player ahead makes a corner
  maze:  "1-2 x-x x-x gxx"
  moves: "r"
  after: "--2 x-x x1x gxx"
- name: a player in a side opening closes it
  maze:  "1---x x2xxx xxxxg"
  moves: "r"
  after: "---1x x2xxx xxxxg"
- name: a blocked move uses up the turn
  maze:  "1--x xxxx 2--x xxxg"
  moves: "u,r"
  after: "1--x xxxx --2x xxxg"
- name: a closed ring brings the player home
  maze:  "1-- -x- --- xxx gxx"
  moves: "r"
  after: "1-- -x- --- xxx gxx"
- name: a loop back to a junction stops there
  maze:  "-1-- x-x- x--- gxxx"
  moves: "r"
  after: "-1-- x-x- x--- gxxx"
- name: player numbers may have gaps
  maze:  "1--x xxxx 4--x xxxg"
  moves: "r,r"
  after: "--1x xxxx --4x xxxg"
- name: a maze without a goal is solved
  maze:  "1--"
  moves: "r"
  after: "1--"
