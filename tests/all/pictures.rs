//! SVG, PNG and GIF.

use crate::support::{Folder, GAME, project};

fn exported(session: &str, flags: &str, name: &str) -> Vec<u8> {
    let folder = Folder::new().with("a.grid", session);
    folder
        .shell(&format!("gridplay export a.grid {flags} -o {name}"))
        .exits(0);
    std::fs::read(folder.path(name)).unwrap()
}

/// The size of a GIF, and its last picture as RGB.
fn played(gif: &[u8]) -> ((usize, usize), Vec<[u8; 3]>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).unwrap();
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let mut screen = vec![[0; 3]; width * height];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (index, pixel) in frame
            .buffer
            .chunks(4)
            .enumerate()
            .filter(|(_, pixel)| pixel[3] > 0)
        {
            let (row, col) = (
                index / usize::from(frame.width),
                index % usize::from(frame.width),
            );
            screen[(row + usize::from(frame.top)) * width + col + usize::from(frame.left)] =
                [pixel[0], pixel[1], pixel[2]];
        }
    }
    ((width, height), screen)
}

#[test]
fn an_animation_ends_with_its_last_position_and_no_trace_of_the_others() {
    for (session, steps) in [
        (
            "new random robots 3; start; autoplay rounds 3; undo 2; redo".into(),
            7,
        ),
        (
            format!("maze new 11 11 players 2; maze moves r,d,l,u; {GAME}; note Hello\nmove w"),
            9,
        ),
    ] {
        let (size, whole) = played(&exported(&session, "", "a.gif"));
        let (_, last) = played(&exported(&session, &format!("--from {steps}"), "a.gif"));
        assert_eq!(size, (720, 840));
        // The edges of shapes reuse near colours, and which are at hand depends on what came before.
        let differs =
            |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|part| a[part].abs_diff(b[part]) > 40);
        assert_eq!(
            whole.iter().zip(&last).filter(differs).count(),
            0,
            "{session}"
        );
    }
}

#[test]
fn a_png_has_each_piece_in_its_cell_in_the_colour_of_the_app() {
    let bytes = exported(&format!("{GAME}; move w"), "--to 5", "a.png");
    let mut decoder = png::Decoder::new(std::io::Cursor::new(&bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    let middle = |row: usize, col: usize| {
        &pixels[2 * (7 + 66 * row) * info.line_size + 6 * (11 + 66 * col)..][..3]
    };
    assert_eq!((info.width, info.height), (1440, 1680));
    assert_eq!(
        [middle(5, 5), middle(10, 10), middle(4, 5)],
        [[0x0b, 0x66, 0xd0], [0xc5, 0x26, 0x32], [0xff; 3]]
    );
    assert_eq!(bytes, exported(GAME, "", "b.PNG"));
}

#[test]
fn a_note_stays_text_in_an_svg() {
    let note = "</title><script>alert(1)</script> & ]]>";
    let svg = String::from_utf8(exported(
        &format!("{GAME}; move w; note {note}"),
        "",
        "a.svg",
    ))
    .unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document
        .descendants()
        .find(|node| node.has_tag_name("title"))
        .unwrap();
    assert_eq!(
        title.text().unwrap(),
        format!("move w robots 10,10>9,9 / Round 2: 2 inactive mines, 1 robot / {note}")
    );
    let tags = ["", "svg", "title", "rect", "path"];
    assert!(
        document
            .descendants()
            .all(|node| tags.contains(&node.tag_name().name()))
    );
}

#[test]
fn save_draws_the_game_that_it_names_wherever_a_script_runs() {
    let folder = Folder::new().with(
        "a.grid",
        format!("maze new 5 5; {GAME}; maze save m.svg; maze l; save s.svg"),
    );
    folder.run(&["test", "a.grid"]).exits(0);
    assert!(folder.read("m.svg").contains("<title>Player 1 to move"));
    assert!(folder.read("s.svg").contains("<title>Round 1"));
}

#[test]
fn what_cannot_be_drawn_is_refused_or_named() {
    for (session, name, status, words) in [
        ("maze new 301 301", "a.png", 2, "too large to read"),
        ("repeat 1200 { new }", "a.gif", 2, "--from 0 --to 1000"),
        ("new; note 迷路", "a.png", 0, "a note is left out"),
    ] {
        let folder = Folder::new().with("a.grid", session);
        folder
            .run(&["export", "a.grid", "-o", name])
            .exits(status)
            .complains(words);
    }
}

#[test]
fn the_animation_in_the_readme_is_what_its_script_gives() {
    let script = std::fs::read_to_string(project("scripts/examples/opening.grid")).unwrap();
    let made = exported(&script, "--from 2", "game.gif");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(project("docs/game.gif"), &made).unwrap();
    }
    let kept = std::fs::read(project("docs/game.gif")).unwrap();
    assert!(
        made == kept,
        "rewrite it with `UPDATE_DOCS=1 cargo test readme`"
    );
}
