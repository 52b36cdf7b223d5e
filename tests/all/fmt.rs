//! `gridplay fmt`.

use crate::support::{Folder, project, utf16};

const UNTIDY: &str = "

  # Größe
FOR  i in 1 .. 3{
place A $i , ( $i+1 )# why


\tif round=0{print \"a  $i  b\";exit}else {
      layout fill .{
u.r
  }}
}
note   as  typed ; # too  
let a=-$i*( 2- -1 )
move w robots 1 , 1 > 2 , 2";

const TIDY: &str = "# Größe
FOR i in 1..3 {
  place A $i,($i + 1)  # why

  if round = 0 { print \"a  $i  b\"; exit } else {
    layout fill . {
      u.r
  } }
}
note as  typed ; # too
let a = -$i * (2 - -1)
move w robots 1,1>2,2
";

#[test]
fn it_sets_blanks_and_keeps_line_ends_and_encoding() {
    let encoders: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        utf16,
    ];
    for saved in encoders {
        let folder = Folder::new()
            .with("in/a.grid", saved(UNTIDY))
            .with("in/notes.txt", " x");
        folder
            .run(&["fmt", "--check", "in"])
            .exits(1)
            .prints("a.grid");
        assert_eq!(
            std::fs::read(folder.path("in/a.grid")).unwrap(),
            saved(UNTIDY)
        );
        folder.run(&["fmt"]).exits(0).prints("Formatted");
        assert_eq!(
            std::fs::read(folder.path("in/a.grid")).unwrap(),
            saved(TIDY)
        );
        assert_eq!(folder.run(&["fmt", "--check"]).exits(0).stdout, "");
        assert_eq!(folder.read("in/notes.txt"), " x");
    }
}

#[test]
fn standard_input_goes_to_standard_output() {
    assert_eq!(
        Folder::new().pipe(&["fmt", "-"], UNTIDY).exits(0).stdout,
        TIDY
    );
    Folder::new()
        .pipe(&["fmt", "-", "--check"], UNTIDY)
        .exits(1);
    assert_eq!(
        Folder::new().pipe(&["fmt", "-"], "oops").exits(2).stdout,
        ""
    );
}

#[test]
fn a_broken_script_is_left_alone_and_the_others_are_formatted() {
    let folder = Folder::new()
        .with("a.grid", " new;oops")
        .with("b.grid", " new");
    folder.run(&["fmt", "."]).exits(2).complains("a.grid:1:6");
    assert_eq!(
        [folder.read("a.grid"), folder.read("b.grid")],
        [" new;oops", "new\n"]
    );
}

#[test]
fn the_projects_scripts_are_formatted() {
    Folder::new()
        .run(&["fmt", "--check", project("scripts").to_str().unwrap()])
        .exits(0);
}
