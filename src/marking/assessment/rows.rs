//! Reads a table that a lecturer keeps in a spreadsheet or an editor.

use crate::base::cause::Cause;

use crate::base::problem::Problem;
use crate::base::words::{joined, plain_signs, quoted};
use crate::marking::platforms::sheet::{Sheet, number_in, text_in};

/// After this many mistakes, the others are likely to be more of the same.
const MAX_PROBLEMS: usize = 20;

pub struct Row<const N: usize> {
    /// As a spreadsheet shows it.
    pub number: usize,
    /// In the order of the headings that were asked for.
    pub cells: [String; N],
    /// What else the row says.
    pub other_cells: String,
}

pub fn unusable(message: impl std::fmt::Display) -> Problem {
    Problem::new(Cause::UnusableInput, message)
}

pub fn in_row(file: &str, number: usize, mut problem: Problem) -> Problem {
    problem.message = format!("{file}, row {number}: {}", problem.message);
    problem
}

/// The rows that are not blank. The columns may be in any order, and others are passed over. A row
/// is longer than the headings only if `is_pasted` says so.
pub fn read<const N: usize>(
    bytes: &[u8],
    file: &str,
    headings: [&str; N],
    is_pasted: fn(&[&str]) -> bool,
) -> Result<Vec<Row<N>>, Problem> {
    let filled = |sheet: &Sheet, row| sheet.row(row).filter(|cell| !cell.is_empty()).count();
    let columns_in = |sheet: &Sheet, row| {
        let column = |name| {
            sheet
                .row(row)
                .position(|cell| cell.eq_ignore_ascii_case(name))
        };
        headings.into_iter().map(column).collect::<Option<Vec<_>>>()
    };
    let recognise = |sheet: &Sheet| {
        // A title is one cell. Anything longer may be a row that was sorted above the headings.
        match (0..sheet.height()).find(|&row| filled(sheet, row) > 1) {
            Some(first) => Some((first, columns_in(sheet, first)?)),
            None => (0..sheet.height())
                .all(|row| filled(sheet, row) == 0)
                .then(|| (sheet.height(), Vec::new())),
        }
    };
    let (sheet, (first, columns)) = Sheet::read(bytes, recognise).ok_or_else(|| {
        let headings = joined(headings, ",");
        unusable(format!(
            "{file} does not begin with the headings `{headings}`"
        ))
        .with_help("put them into its first row, and save it as CSV")
    })?;
    let mut rows = Vec::new();
    for (row, number) in sheet.row_numbers().enumerate().skip(first + 1) {
        // People paste rows together with their headings.
        if columns_in(&sheet, row).is_some() {
            continue;
        }
        let cells = Vec::from_iter(sheet.row(row));
        let mut beyond_headings = cells.iter().skip(sheet.row(first).count());
        if sheet.has_open_quote(row) {
            return Err(in_row(file, number, unusable("a quote is not closed")));
        }
        if beyond_headings.any(|cell| !cell.is_empty()) && !is_pasted(&cells) {
            let help = "put a cell in quotes if it has a comma or a semicolon";
            let problem = unusable("it has more cells than there are headings").with_help(help);
            return Err(in_row(file, number, problem));
        }
        let others = (0..cells.len()).filter(|at| !columns.contains(at));
        let other_cells = joined(others.map(|at| cells[at]), " ");
        let cells = std::array::from_fn(|at| text_in(sheet.cell((row, columns[at]))).to_owned());
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(Row {
                number,
                cells,
                other_cells,
            });
        }
    }
    Ok(rows)
}

/// Calls `take` with each row, and names the rows that it refuses.
pub fn take_each<const N: usize>(
    rows: &[Row<N>],
    file: &str,
    mut take: impl FnMut(&Row<N>) -> Result<(), Problem>,
) -> Result<(), Vec<Problem>> {
    let refusal = |row: &Row<N>| Some(in_row(file, row.number, take(row).err()?));
    let problems = Vec::from_iter(rows.iter().filter_map(refusal).take(MAX_PROBLEMS));
    if problems.is_empty() {
        Ok(())
    } else {
        Err(problems)
    }
}

/// A number, with a decimal point or a decimal comma.
pub fn points_in(cell: &str) -> Result<f64, Problem> {
    if cell.is_empty() {
        return Err(unusable("it has no points"));
    }
    let points = number_in(plain_signs(cell).trim()).filter(|points| points.abs() <= 1e6);
    points.ok_or_else(|| unusable(format!("{} is no number of points", quoted(cell))))
}
