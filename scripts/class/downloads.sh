#!/bin/sh
# Makes a sample class in the current folder, and its download and its sheet from each course platform.
# `right` has a right solution, `hasty` has one that never turns a corner, and `absent` hands in nothing.
set -eu

mkdir class
cp -r "$(dirname "$0")/right" class/right
cp -r class/right class/hasty
sed 's/while (/while (ways[0] === way \&\& /' class/right/helpers.js > class/hasty/helpers.js

# Copies a student's files, with a prefix before each name.
hand_in() {
  mkdir -p "$(dirname "${2}file")"
  for file in "class/$1"/*; do cp "$file" "$2${file##*/}"; done
}

hand_in right canvas/right_101_9001_
hand_in hasty canvas/hasty_LATE_102_9002_
cat > canvas.csv <<END
Student,ID,SIS Login ID,Section,Quiz (70),Maze (71)
    Points Possible,,,,5.00,20.00
Absent,103,absent,A,3.00,
Hasty,102,hasty,A,4.00,
Right,101,right,A,5.00,
END

hand_in right moodle/Right_201_assignsubmission_file/
hand_in hasty moodle/Hasty_202_assignsubmission_file/
cat > moodle.csv <<END
Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)"
"Participant 201",Right,Submitted,,100.00,-
"Participant 202",Hasty,Submitted,,100.00,-
END

hand_in right blackboard/Maze_right_attempt_2026-03-01-09-30-00_
hand_in hasty blackboard/Maze_hasty_attempt_2026-03-01-23-59-00_
cat > blackboard.csv <<END
"Last Name","First Name","Username","Maze [Total Pts: 10 Score] |664617"
"Right","","right","Needs Grading"
"Hasty","","hasty","Needs Grading"
END

hand_in right gradescope/submission_301/
hand_in hasty gradescope/submission_302/
cat > gradescope/submission_metadata.yml <<END
submission_301:
  :submitters:
  - :name: Right
    :sid: '5001'
submission_302:
  :submitters:
  - :name: Hasty
    :sid: '5002'
END
cat > gradescope.csv <<END
Name,SID,Total Score,Max Points
Right,5001,,100.0
Hasty,5002,,100.0
END

hand_in right maze-submissions/maze-right/
hand_in hasty maze-submissions/maze-hasty/
cat > grades.csv <<END
github_username,roster_identifier,student_repository_name,points_awarded,points_available
right,5001,maze-right,,100
hasty,5002,maze-hasty,,100
END
