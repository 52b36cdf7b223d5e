//! A sheet of delimited text, in which some cells can be changed while every other byte stays as it was.

use std::collections::BTreeMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

/// The text is bytes, so that a sheet in a legacy encoding needs no guess at which one.
pub struct Sheet {
    text: Vec<u8>,
    pub delimiter: u8,
    rows: Vec<Vec<Cell>>,
}

struct Cell {
    value: String,
    /// Where it is in the text, with its quotes.
    place: Range<usize>,
}

/// A row and a column, from 0.
pub type Position = (usize, usize);

impl Sheet {
    pub fn parse(text: &[u8], delimiter: u8) -> Self {
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        let (mut rows, mut row, mut value) = (Vec::new(), Vec::new(), Vec::new());
        let (mut start, mut at, mut buffer) = (0, 0, [0; 1024]);
        loop {
            let (result, read, written) = reader.read_field(&text[at..], &mut buffer);
            at += read;
            value.extend_from_slice(&buffer[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end } => {
                    // What was read ends with a delimiter or a line end, unless the text has ended.
                    let end = if read > 0 { at - 1 } else { at };
                    // The first cell of a row is read together with the line ends before it.
                    let line_ends =
                        text[start..end].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
                    row.push(Cell {
                        value: String::from_utf8_lossy(&value).trim().into(),
                        place: start + line_ends..end,
                    });
                    value.clear();
                    start = at;
                    if record_end {
                        rows.push(std::mem::take(&mut row));
                    }
                }
                ReadFieldResult::End => return Self { text: text.into(), delimiter, rows },
            }
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The cells of a row, without the spaces around them.
    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        self.rows.get(row).into_iter().flatten().map(|cell| cell.value.as_str())
    }

    /// A cell beyond the end of its row is empty.
    pub fn cell(&self, (row, column): Position) -> &str {
        self.rows.get(row).and_then(|cells| cells.get(column)).map_or("", |cell| &cell.value)
    }

    /// The text with numbers put into cells, at most one in a row.
    pub fn with_numbers(&self, numbers: &BTreeMap<Position, String>) -> Vec<u8> {
        let (mut text, mut copied) = (Vec::new(), 0);
        for (&(row, column), number) in numbers {
            let cells = &self.rows[row];
            let row_end = cells.last().map_or(copied, |last| last.place.end);
            let place = cells.get(column).map_or(row_end..row_end, |cell| cell.place.clone());
            let is_quoted =
                self.text[place.clone()].starts_with(b"\"") || number.as_bytes().contains(&self.delimiter);
            text.extend(&self.text[copied..place.start]);
            text.extend(std::iter::repeat_n(self.delimiter, (column + 1).saturating_sub(cells.len())));
            text.extend(if is_quoted { format!("\"{number}\"") } else { number.clone() }.bytes());
            copied = place.end;
        }
        text.extend(&self.text[copied..]);
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_bytes_of_the_changed_cells_change() {
        let long = "x".repeat(3000);
        let text = format!("id,mark,note\r\n1,,\"a,\r\n\"\"b\"\"\"\r\n\r\n2,\"7\",{long}\r\n3\r\n4, 9\n5,");
        let sheet = Sheet::parse(text.as_bytes(), b',');
        assert_eq!(
            [(1, 2), (2, 2), (3, 1), (4, 1)].map(|at| sheet.cell(at)),
            ["a,\r\n\"b\"", &long, "", "9"]
        );
        let numbers =
            (1..=5).map(|row| ((row, 1), if row == 4 { "0,5".into() } else { format!("{row}0") })).collect();
        assert_eq!(
            String::from_utf8(sheet.with_numbers(&numbers)).unwrap(),
            format!(
                "id,mark,note\r\n1,10,\"a,\r\n\"\"b\"\"\"\r\n\r\n2,\"20\",{long}\r\n3,30\r\n4,\"0,5\"\n5,50"
            )
        );
    }
}
