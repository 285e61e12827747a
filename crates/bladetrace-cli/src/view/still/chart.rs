//! An audit's chart: a bar for each method and rate.

use svg::Node;

use super::{MARGIN, Sheet, rectangle};
use crate::picture::{label, pixels};
use crate::view::{Cell, Ink, Page, Row};

const NAMES: f64 = 110.0;
const CELL: [f64; 2] = [132.0, 26.0];
const LONGEST_BAR: f64 = 80.0;

fn left(column: usize) -> f64 {
    NAMES + column as f64 * CELL[0]
}

pub fn width(page: &Page) -> f64 {
    if page.scores.is_some() { left(page.rates.len()) + MARGIN } else { 0.0 }
}

pub fn draw(sheet: &mut Sheet, page: &Page, total: &Row) {
    sheet.y += 24.0;
    let heading =
        label([MARGIN, sheet.y], "Missed plus ghost hits per 100 true hits, over all attacks");
    sheet.drawing.append(heading.set("font-size", 15).set("font-weight", 600));
    sheet.legend(&[Ink::Missed, Ink::Ghost].into());
    sheet.y += 14.0;
    for (column, fps) in page.rates.iter().enumerate() {
        sheet.drawing.append(
            label([left(column) + 4.0, sheet.y], &format!("{fps} fps")).set("font-weight", 600),
        );
    }
    sheet.y += 8.0;
    let worst = total.cells.iter().map(|cell| cell.missed + cell.ghosts).max().unwrap_or(0).max(1);
    for ([name, _], cells) in page.methods.iter().zip(total.cells.chunks(page.rates.len())) {
        let (drawing, top) = (&mut sheet.drawing, sheet.y);
        drawing.append(label([MARGIN, top + 17.5], name));
        for (column, Cell { missed, ghosts, wrong, .. }) in cells.iter().enumerate() {
            let back = rectangle([left(column), top + 1.0], [CELL[0] - 4.0, CELL[1] - 2.0]);
            drawing.append(back.set("fill", "#f3f5f8").set("rx", 3));
            let mut x = left(column) + 4.0;
            for (&count, ink) in [(missed, Ink::Missed), (ghosts, Ink::Ghost)] {
                let length = pixels(count as f64 / worst as f64 * LONGEST_BAR);
                drawing.append(
                    rectangle([x, top + 6.0], [length, 14.0]).set("fill", ink.style().colour),
                );
                x += length;
            }
            drawing.append(label([x + 5.0, top + 17.5], wrong));
        }
        sheet.y += CELL[1];
    }
}
