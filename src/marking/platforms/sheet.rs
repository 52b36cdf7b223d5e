//! A sheet of delimited text, in which some cells can be changed while every other byte stays as it
//! was.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::base::cause::Cause;
use crate::base::encoding::Encoding;
use crate::base::problem::Problem;
use crate::base::words::{joined, lines_with_offsets};
use crate::files::decoded;
use crate::view::printable;

const NO_BREAK_SPACE: char = '\u{a0}';
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// The text is bytes, so that a sheet in a legacy encoding is written back as it was.
pub struct Sheet {
    text: Vec<u8>,
    pub encoding: Encoding,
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
    /// Reads a file with the first delimiter by which `recognise` knows the sheet.
    pub fn read<T>(bytes: &[u8], recognise: impl Fn(&Self) -> Option<T>) -> Option<(Self, T)> {
        let mut text = Vec::new();
        decoded(bytes).read_to_end(&mut text).ok()?;
        b",;\t".iter().find_map(|&delimiter| {
            let sheet = Self::parse(&text, Encoding::of(bytes), delimiter);
            recognise(&sheet).map(|known| (sheet, known))
        })
    }

    fn parse(text: &[u8], encoding: Encoding, delimiter: u8) -> Self {
        // Excel's plain "CSV" is in Windows-1252 in the West.
        let letters = if str::from_utf8(text).is_ok() {
            encoding_rs::UTF_8
        } else {
            encoding_rs::WINDOWS_1252
        };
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
                    let line_ends = text[start..end]
                        .iter()
                        .take_while(|byte| matches!(byte, b'\r' | b'\n'))
                        .count();
                    row.push(Cell {
                        value: letters
                            .decode_without_bom_handling(&value)
                            .0
                            // Files that were joined have a byte order mark in the middle.
                            .trim_start_matches('\u{feff}')
                            .trim()
                            .replace(NO_BREAK_SPACE, " "),
                        place: start + line_ends..end,
                    });
                    value.clear();
                    start = at;
                    if record_end {
                        rows.push(std::mem::take(&mut row));
                    }
                }
                ReadFieldResult::End => {
                    return Self {
                        text: text.into(),
                        encoding,
                        delimiter,
                        rows,
                    };
                }
            }
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The cells of a row, without the spaces around them.
    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        self.rows
            .get(row)
            .into_iter()
            .flatten()
            .map(|cell| cell.value.as_str())
    }

    /// A cell beyond the end of its row is empty.
    pub fn cell(&self, (row, column): Position) -> &str {
        self.rows
            .get(row)
            .and_then(|cells| cells.get(column))
            .map_or("", |cell| &cell.value)
    }

    /// The number that a spreadsheet shows beside each row. It counts blank lines too.
    pub fn row_numbers(&self) -> impl Iterator<Item = usize> {
        let (mut number, mut end) = (1, 0);
        self.rows.iter().map(move |cells| {
            let gap = String::from_utf8_lossy(&self.text[end..cells[0].place.start]);
            number += lines_with_offsets(&gap).count() - 1;
            end = cells[cells.len() - 1].place.end;
            number
        })
    }

    /// Whether a cell opens a quote and does not close it. It has then swallowed later rows.
    pub fn has_open_quote(&self, row: usize) -> bool {
        self.rows[row].iter().any(|cell| {
            let written = &self.text[cell.place.clone()];
            written.starts_with(b"\"") && memchr::memchr_iter(b'"', written).count() % 2 == 1
        })
    }

    /// Whether a row is Excel's `sep=;`.
    pub fn names_delimiter(&self, row: usize) -> bool {
        self.cell((row, 0)).starts_with("sep=")
    }

    /// The file with only these `rows`, and with `numbers` put into cells. Without `columns` each
    /// row keeps all its own.
    pub fn rewritten(
        &self,
        rows: impl Iterator<Item = usize>,
        columns: Option<&[usize]>,
        numbers: &BTreeMap<Position, String>,
    ) -> Vec<u8> {
        let start_of = |row: usize| {
            self.rows
                .get(row)
                .map_or(self.text.len(), |cells| cells[0].place.start)
        };
        let mut text = self.text[..start_of(0)].to_vec();
        for row in rows {
            let cells = &self.rows[row];
            let last_number = numbers.range((row, 0)..(row + 1, 0)).last();
            let width = last_number
                .map_or(0, |(&(_, column), _)| column + 1)
                .max(cells.len());
            let written = |column: usize| {
                let old = cells
                    .get(column)
                    .map_or(&[][..], |cell| &self.text[cell.place.clone()]);
                match numbers.get(&(row, column)) {
                    Some(number)
                        if old.starts_with(b"\"")
                            || number.as_bytes().contains(&self.delimiter) =>
                    {
                        format!("\"{number}\"").into_bytes()
                    }
                    Some(number) => number.clone().into_bytes(),
                    None => old.to_vec(),
                }
            };
            let columns = columns
                .filter(|_| !self.names_delimiter(row))
                .map_or_else(|| (0..width).collect(), <[usize]>::to_vec);
            text.extend(
                columns
                    .into_iter()
                    .map(written)
                    .collect::<Vec<_>>()
                    .join(&self.delimiter),
            );
            text.extend(&self.text[cells[cells.len() - 1].place.end..start_of(row + 1)]);
        }
        match self.encoding {
            Encoding::Utf8 => text,
            Encoding::Utf8WithBom => [self.encoding.file(""), text].concat(),
            Encoding::Utf16Le | Encoding::Utf16Be => {
                self.encoding.file(&String::from_utf8_lossy(&text))
            }
        }
    }
}

/// A number with either sign for its decimal point.
pub fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// A cell without what a spreadsheet changes by saving it: the way that a number is written.
pub fn value_of(cell: &str) -> String {
    number_in(cell).map_or_else(|| cell.into(), |number| number.to_string())
}

/// A text as a cell that no spreadsheet runs as a formula.
pub fn text_cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(FORMULA_SIGNS);
    let lines = joined(text.lines().map(printable), "\n");
    format!("{}{lines}", if is_formula { "'" } else { "" })
}

/// What [`text_cell`] was given.
pub fn text_in(cell: &str) -> &str {
    let escaped = cell.strip_prefix('\'');
    escaped
        .filter(|text| text.starts_with(FORMULA_SIGNS))
        .unwrap_or(cell)
}

/// A CSV file of rows that all have the same length.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>, Problem> {
    let write = || {
        let mut table = csv::Writer::from_writer(Vec::new());
        rows.into_iter()
            .try_for_each(|row| table.write_record(row))?;
        csv::Result::Ok(table.into_inner().map_err(|error| error.into_error())?)
    };
    let bytes = write().map_err(|error| Problem::new(Cause::File, error))?;
    // Without a byte order mark, Excel reads the file in the computer's legacy encoding.
    Ok(if bytes.is_ascii() {
        bytes
    } else {
        ["\u{feff}".as_bytes(), &bytes].concat()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_bytes_of_the_changed_cells_change() {
        let long = "x".repeat(3000);
        let text = format!(
            "id,mark,note\r\n1,,\"a,\r\n\"\"b\"\"\"\r\n\r\n2,\"7\",{long}\r\n3\r\n4, 9\n5,"
        );
        let sheet = Sheet::parse(text.as_bytes(), Encoding::Utf8, b',');
        assert_eq!(
            [(1, 2), (2, 2), (3, 1), (4, 1)].map(|at| sheet.cell(at)),
            ["a,\r\n\"b\"", &long, "", "9"]
        );
        let numbers = (1..=5)
            .map(|row| {
                (
                    (row, 1),
                    if row == 4 {
                        "0,5".into()
                    } else {
                        format!("{row}0")
                    },
                )
            })
            .collect();
        assert_eq!(
            String::from_utf8(sheet.rewritten(0..sheet.height(), None, &numbers)).unwrap(),
            format!(
                "id,mark,note\r\n1,10,\"a,\r\n\"\"b\"\"\"\r\n\r\n2,\"20\",{long}\r\n3,30\r\n4,\"0,5\"\n5,50"
            )
        );
    }
}
