//! Finds the answer in what a program printed.

/// The last block of rows. Quotes, brackets, commas and spaces in them are passed over.
pub fn last_maze(lines: &[String], (height, width): (usize, usize)) -> Option<Vec<String>> {
    let bare = |line: &String| line.replace(['"', '\'', '[', ']', ',', ' ', '\t', '\r'], "");
    let is_row =
        |row: &String| row.chars().all(crate::maze::is_symbol) && (row.contains('x') || row.len() == width);
    let lines: Vec<String> = lines.iter().map(bare).collect();
    let block = lines.rsplit(|line| !is_row(line)).find(|block| block.len() >= height.min(2))?;
    // Mazes that are printed with nothing between them make one block.
    let first = if block.len() % height == 0 { block.len() - height } else { 0 };
    Some(block[first..].to_vec())
}
