---
format: gridplay-recording
version: 1
seed: 5
...
---
command: 'note "Every kind of step: ""quoted"", größe, 12:30"'
...
---
command: place u 1 1
space: setup, round 0
board: u......... .......... .......... .......... .......... .......... .......... .......... .......... ..........
...
---
command: place r 3 4
space: setup, round 0
board: u......... .......... ...r...... .......... .......... .......... .......... .......... .......... ..........
...
---
command: place m 6 6
space: setup, round 0
board: u......... .......... ...r...... .......... .......... .....m.... .......... .......... .......... ..........
...
---
command: place m 9 9
space: setup, round 0
board: u......... .......... ...r...... .......... .......... .....m.... .......... .......... ........m. ..........
...
---
command: place a 2 2
space: setup, round 0
board: u......... .a........ ...r...... .......... .......... .....m.... .......... .......... ........m. ..........
...
---
command: remove 2 2
space: setup, round 0
board: u......... .......... ...r...... .......... .......... .....m.... .......... .......... ........m. ..........
...
---
command: place z 1 2
refused: bad-kind
...
---
command: place a 11 1
refused: off-grid
...
---
command: start
space: play, round 1
board: u......... .......... ...r...... .......... .......... .....m.... .......... .......... ........m. ..........
...
---
command: move s
robots: 3,4>2,3
space: play, round 2
board: '.......... u.r....... .......... .......... .......... .....m.... .......... .......... ........m. ..........'
...
---
command: move a
refused: off-grid
...
---
command: move l
refused: bad-direction
...
---
command: move s
refused: illegal-robot-turn
...
---
command: move s robots 0,0>1,1
refused: illegal-robot-turn
...
---
command: undo
space: play, round 1
board: u......... .......... ...r...... .......... .......... .....m.... .......... .......... ........m. ..........
...
---
command: redo
space: play, round 2
board: '.......... u.r....... .......... .......... .......... .....m.... .......... .......... ........m. ..........'
...
---
command: undo 9999
refused: nothing-to-undo
...
---
command: end
space: end, round 2, outcome draw, ended
board: '.......... u.r....... .......... .......... .......... .....m.... .......... .......... ........m. ..........'
...
---
command: move w
refused: game-over
...
---
command: restart
space: setup, round 0
board: u......... .......... ...r...... .......... .......... .....m.... .......... .......... ........m. ..........
...
---
command: new
space: setup, round 0
board: '.......... .......... .......... .......... .......... .......... .......... .......... .......... ..........'
...
---
command: |-
  layout {
    uar.amaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
  }
space: setup, round 0
board: uar.amaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: start
space: play, round 1
board: uar.amaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: move d
refused: boxed-in
...
---
command: pass
robots: 1,3>1,4
space: play, round 2
board: ua.ramaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: layout { u }
refused: bad-layout
...
---
command: seed -3
...
---
command: strategy random
...
---
command: |-
  layout {
    ..m...r...
    ..........
    a..a...a..
    a.........
    a..aa....m
    ........u.
    .......m..
    a......maa
    ....a...m.
    ......a...
  }
generated: true
space: setup, round 0
board: ..m...r... .......... a..a...a.. a......... a..aa....m ........u. .......m.. a......maa ....a...m. ......a...
...
---
command: start
space: play, round 1
board: ..m...r... .......... a..a...a.. a......... a..aa....m ........u. .......m.. a......maa ....a...m. ......a...
...
---
command: move w
robots: 1,7>2,7
space: play, round 2
board: ..m....... ......r... a..a...a.. a......... a..aa...um .......... .......m.. a......maa ....a...m. ......a...
...
---
command: move d
robots: 2,7>1,7
space: play, round 3
board: ..m...r... .......... a..a...a.. a......... a..aa....@ .......... .......m.. a......maa ....a...m. ......a...
...
---
command: move s
robots: 1,7>2,8
space: play, round 4
board: ..m....... .......r.. a..a...a.. a......... a..aa....* .........u .......m.. a......maa ....a...m. ......a...
...
---
command: move a
robots: 2,8>2,7
space: play, round 5
board: ..m....... ......r... a..a...a.. a......... a..aa....* ........u. .......m.. a......maa ....a...m. ......a...
...
---
command: |-
  layout {
    @.ramaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
  }
space: setup, round 0
board: '@.ramaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa'
...
---
command: start
space: play, round 1
board: '@.ramaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa'
...
---
command: move d
robots: 1,3>1,2
space: end, round 1, outcome draw, captured
board: '*..amaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa'
...
---
command: |-
  layout {
    uramaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
  }
space: setup, round 0
board: uramaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: start
space: play, round 1
board: uramaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: move d
space: end, round 1, outcome computer, rammed
board: .ramaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: |-
  layout {
    um..raaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
  }
space: setup, round 0
board: um..raaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: start
space: play, round 1
board: um..raaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: move d
space: end, round 1, outcome draw, no-mines
board: .@..raaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: |-
  layout {
    uarramaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
  }
space: setup, round 0
board: uarramaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: start
space: end, round 0, outcome draw, stalemate
board: uarramaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: |-
  layout {
    umraaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
    aaaaaaaaaa
  }
space: setup, round 0
board: umraaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: start
space: play, round 1
board: umraaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: move d
space: end, round 1, outcome user, no-robots
board: .@.aaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
...
---
command: maze move l
refused: no-maze
...
---
command: |-
  maze layout {
    1--x
    xx-x
    4--g
  }
maze: 1 at 1,1; 4 at 3,1; turn 1
...
---
command: undo
maze: none
...
---
command: redo
maze: 1 at 1,1; 4 at 3,1; turn 1
...
---
command: maze move r
maze: 1 at 3,3; 4 at 3,1; turn 4
...
---
command: maze move u as 1
maze: 1 at 1,1; 4 at 3,1; turn 4
...
---
command: maze moves none
maze: 1 at 1,1; 4 at 3,1; turn 4
...
---
command: maze move l as 2
refused: no-such-player
...
---
command: maze move q
refused: bad-direction
...
---
command: maze moves r,d,r
maze: 1 at 1,1; 4 at 3,4; turn 1; solved
...
---
command: undo 7
space: setup, round 0
board: umraaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
maze: none
...
---
command: redo 7
space: end, round 1, outcome user, no-robots
board: .@.aaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa aaaaaaaaaa
maze: 1 at 1,1; 4 at 3,4; turn 1; solved
...
---
command: maze restart
maze: 1 at 1,1; 4 at 3,1; turn 1
...
---
command: |-
  maze layout {
    xxxxxxxxx
    x12-----x
    x------xx
    x--x-x-gx
    x-xxxx--x
    xxxxxxxxx
  }
generated: true
maze: 1 at 2,2; 2 at 2,3; turn 1
...
