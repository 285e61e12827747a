//! Plain tables for the terminal.

use std::fmt;

use bladetrace::Vec3;
use comfy_table::{CellAlignment, presets};

use crate::terminal::printable;

pub struct Table(comfy_table::Table);

impl Table {
    /// A heading that begins with `>` aligns its column to the right.
    pub fn new(headings: &[&str]) -> Self {
        let mut table = comfy_table::Table::new();
        table
            .load_preset(presets::NOTHING)
            .set_header(headings.iter().map(|h| h.trim_start_matches('>')));
        for (column, heading) in table.column_iter_mut().zip(headings) {
            column.set_padding((2, 0));
            if heading.starts_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        Self(table)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.0.add_row(cells.into_iter().map(|cell| printable(cell.as_ref())));
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.trim_fmt())
    }
}

pub fn vector(v: Vec3) -> String {
    // Adding zero after rounding keeps "-0.000" out of the table.
    let [x, y, z] = v.to_array().map(|x| (x * 1e3).round() / 1e3 + 0.0);
    format!("{x:6.3} {y:6.3} {z:6.3}")
}
