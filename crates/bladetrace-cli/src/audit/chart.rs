//! The audit's chart: a bar for each method and rate.

use svg::Node;
use svg::node::element::{Group, Rectangle, Title};

use super::measure::Tally;
use crate::picture::{ORANGE, RED, label, pixels};
use crate::view::Chart;

const MARGIN: f64 = 24.0;
const NAMES: f64 = 200.0;
const HEAD: f64 = 84.0;
const CELL: [f64; 2] = [132.0, 26.0];
const LONGEST_BAR: f64 = 80.0;

pub fn draw(total: &Tally, rates: &[f64]) -> Chart {
    let worst = total.scores.iter().map(|score| total.wrong(score)).fold(1.0, f64::max);
    let length = |count: u64| pixels(total.percent(count) / worst * LONGEST_BAR);
    let left = |column: usize| NAMES + column as f64 * CELL[0];
    let heading = label([MARGIN, 26.0], "Wrong verdicts per 100 true hits, over all attacks");
    let mut drawing = Group::new().add(heading.set("font-size", 15).set("font-weight", 600));
    for (x, colour, words) in [(MARGIN, RED, "missed hits"), (MARGIN + 110.0, ORANGE, "ghost hits")]
    {
        drawing.append(rectangle([x, 38.0], [11.0, 11.0]).set("fill", colour));
        drawing.append(label([x + 17.0, 48.0], words));
    }
    for (column, fps) in rates.iter().enumerate() {
        drawing.append(
            label([left(column) + 4.0, HEAD - 8.0], &format!("{fps} fps")).set("font-weight", 600),
        );
    }
    for (row, scores) in total.rows().enumerate() {
        let top = HEAD + row as f64 * CELL[1];
        drawing.append(label([MARGIN, top + 17.5], scores[0].method.title()));
        for (column, score) in scores.iter().enumerate() {
            let (x, [missed, ghosts]) =
                (left(column) + 4.0, [score.missed, score.ghosts].map(length));
            let details = format!(
                "{} missed and {} ghost hits to {} true hits; the tip strays by up to {:.3}",
                score.missed, score.ghosts, total.true_hits, score.tip_error
            );
            let back = rectangle([left(column), top + 1.0], [CELL[0] - 4.0, CELL[1] - 2.0]);
            let cell = Group::new().set("data-method", row).set("data-rate", column);
            drawing.append(
                cell.add(Title::new(details))
                    .add(back.set("fill", "#f3f5f8").set("rx", 3))
                    .add(rectangle([x, top + 6.0], [missed, 14.0]).set("fill", RED))
                    .add(rectangle([x + missed, top + 6.0], [ghosts, 14.0]).set("fill", ORANGE))
                    .add(label(
                        [x + missed + ghosts + 5.0, top + 17.5],
                        &super::print::wrong(total, score),
                    )),
            );
        }
    }
    let height = HEAD + total.rows().count() as f64 * CELL[1] + MARGIN;
    Chart { drawing, size: [left(rates.len().max(2)) + MARGIN - 4.0, height] }
}

fn rectangle([x, y]: [f64; 2], [width, height]: [f64; 2]) -> Rectangle {
    Rectangle::new().set("x", pixels(x)).set("y", y).set("width", width).set("height", height)
}
