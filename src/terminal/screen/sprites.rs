//! The pieces as pictures of characters, in each size that a cell can have.

/// The heights that a cell can have, in lines, largest first.
pub const SCALES: [u16; 6] = [6, 5, 4, 3, 2, 1];

pub fn cell_width(scale: u16) -> u16 {
    (2 * scale).max(3)
}

/// The lines of a piece. They may be fewer and shorter than the cell's, and are then centred.
pub fn sprite(glyph: char, scale: u16) -> Vec<String> {
    let Some((small, middle, large)) = drawings(glyph) else {
        return Vec::new();
    };
    match scale {
        1 => vec![glyph.to_string()],
        2 => small.map(String::from).into(),
        3 => half_blocks(&middle),
        _ => half_blocks(&large),
    }
}

/// Draws pixels with half-block characters, two rows of pixels to a line.
fn half_blocks(pixels: &[&str]) -> Vec<String> {
    let block = |pixels| match pixels {
        ('#', '#') => '█',
        ('#', _) => '▀',
        (_, '#') => '▄',
        _ => ' ',
    };
    pixels
        .chunks(2)
        .map(|pair| pair[0].chars().zip(pair[1].chars()).map(block).collect())
        .collect()
}

type Drawings = ([&'static str; 2], [&'static str; 6], [&'static str; 8]);

#[rustfmt::skip]
fn drawings(glyph: char) -> Option<Drawings> {
    Some(match glyph {
        'u' => (
            [" /\\ ",
             "/__\\"],
            ["..##..",
             "..##..",
             ".####.",
             "######",
             "#.##.#",
             "......"],
            ["...##...",
             "...##...",
             "..####..",
             "..#..#..",
             ".######.",
             "########",
             "##.##.##",
             "........"],
        ),
        '@' => (
            ["*/\\*",
             "/__\\"],
            ["#.##.#",
             "..##..",
             ".####.",
             "######",
             "#.##.#",
             "......"],
            ["#..##..#",
             ".#.##.#.",
             "..####..",
             "..#..#..",
             ".######.",
             "########",
             "##.##.##",
             "........"],
        ),
        'r' => (
            ["[oo]",
             " ╨╨ "],
            [".#..#.",
             "######",
             "#.##.#",
             "######",
             ".#..#.",
             "......"],
            ["..#..#..",
             ".######.",
             "##.##.##",
             "##.##.##",
             ".######.",
             ".#.##.#.",
             ".#....#.",
             "........"],
        ),
        'm' => (
            ["╭──╮",
             "╰──╯"],
            ["......",
             "..##..",
             ".#..#.",
             ".#..#.",
             "..##..",
             "......"],
            ["........",
             "...##...",
             "..#..#..",
             ".#....#.",
             ".#....#.",
             "..#..#..",
             "...##...",
             "........"],
        ),
        '*' => (
            ["\\||/",
             "/||\\"],
            ["#.##.#",
             ".####.",
             "######",
             "######",
             ".####.",
             "#.##.#"],
            ["#..##..#",
             ".#.##.#.",
             "..####..",
             "########",
             "########",
             "..####..",
             ".#.##.#.",
             "#..##..#"],
        ),
        'a' => (
            ["▄██▄",
             "▀██▀"],
            [".####.",
             "######",
             "######",
             "######",
             "######",
             ".####."],
            ["..####..",
             ".#######",
             "##.#####",
             "########",
             "#####.##",
             "########",
             "#######.",
             "..####.."],
        ),
        _ => return None,
    })
}
