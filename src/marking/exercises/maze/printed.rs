//! Finds the answer in what a program printed.

/// The last run of lines that look like maze rows. Quotes, brackets, commas and spaces are ignored.
pub fn last_maze(lines: &[String], (height, width): (usize, usize)) -> Option<Vec<String>> {
    let strip_punctuation =
        |line: &String| line.replace(['"', '\'', '[', ']', ',', ' ', '\t', '\r'], "");
    let is_row = |row: &String| {
        row.chars().all(crate::maze::is_symbol) && (row.contains('x') || row.len() == width)
    };
    let lines: Vec<String> = lines.iter().map(strip_punctuation).collect();
    let block = lines
        .rsplit(|line| !is_row(line))
        .find(|block| block.len() >= height.min(2))?;
    // Mazes that are printed with nothing between them make one block, so take only the last maze
    // of it.
    let first = if block.len() % height == 0 {
        block.len() - height
    } else {
        0
    };
    Some(block[first..].to_vec())
}
