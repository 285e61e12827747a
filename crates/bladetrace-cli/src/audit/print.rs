//! The report, for the terminal.

use std::io::{Result, Write};

use super::measure::{Score, Tally};
use super::{AttackReport, Report};
use crate::character::show_times;
use crate::table::Table;
use crate::terminal::printable;

pub fn report(report: &Report, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{}", printable(&report.file))?;
    for sentence in &report.choices {
        writeln!(out, "  {}", printable(sentence))?;
    }
    writeln!(
        out,
        "\nEach cell: missed hits / ghost hits / the tip's worst distance from its true path."
    )?;
    for AttackReport { clip, weapon, windows, peak_speed, tally, .. } in &report.attacks {
        let (windows, hits) = (show_times(windows), tally.true_hits);
        let name = printable(&format!("{clip} with {weapon}"));
        let width = |count: fn(&Score) -> u64| {
            tally.scores.iter().map(count).max().unwrap_or(0).to_string().len()
        };
        let ghost_width = width(|score| score.ghosts);
        let cell = |s: &Score| {
            format!("{} / {:>ghost_width$} / {}", s.missed, s.ghosts, tip_error(report, s))
        };
        writeln!(out, "\n{name}: {windows} s, tip speed up to {peak_speed:.0}, {hits} true hits")?;
        writeln!(out, "{}", table(report, tally, cell))?;
    }
    let total = &report.total;
    writeln!(out, "\nAll attacks: missed plus ghost hits, per 100 true hits")?;
    writeln!(out, "{}", table(report, total, |score| wrong(total, score)))?;
    writeln!(out, "\n{}\n{}", basis(report), headline(report))
}

fn table(report: &Report, tally: &Tally, cell: impl Fn(&Score) -> String) -> Table {
    let rates: Vec<_> = report.plan.rates.iter().map(|fps| format!(">{fps} fps")).collect();
    let headings: Vec<_> = ["method"].into_iter().chain(rates.iter().map(String::as_str)).collect();
    let mut table = Table::new(&headings);
    for row in tally.rows() {
        table.row([row[0].method.name()].into_iter().chain(row.iter().map(&cell)));
    }
    table
}

/// Missed plus ghost hits per 100 true hits. Only none at all is shown as 0.
pub fn wrong(tally: &Tally, score: &Score) -> String {
    match tally.wrong(score) {
        0.0 => "0".to_owned(),
        ..0.05 => "<0.1".to_owned(),
        wrong => format!("{wrong:.1}"),
    }
}

/// With enough digits to show the tolerance.
pub fn tip_error(report: &Report, score: &Score) -> String {
    format!("{:.*}", (-report.tolerance.log10()).round().max(0.0) as usize, score.tip_error)
}

/// What the figures rest on.
pub fn basis(Report { total, plan, tolerance, .. }: &Report) -> String {
    let Tally { targets, true_hits, grazes, .. } = total;
    format!(
        "Targets: {targets}, from seed {}. True hits: {true_hits}. Grazes within {tolerance}, not judged: {grazes}.",
        plan.seed
    )
}

/// Such as "Missed plus ghost hits per 100 true hits at 30 fps: overlap 31.0, traces 4.2, track 0."
pub fn headline(Report { total, plan, .. }: &Report) -> String {
    let column = plan.usual_rate();
    let figure = |row: &[Score]| format!("{} {}", row[0].method.name(), wrong(total, &row[column]));
    let figures = total.rows().map(figure).collect::<Vec<_>>().join(", ");
    format!("Missed plus ghost hits per 100 true hits at {} fps: {figures}.", plan.rates[column])
}
