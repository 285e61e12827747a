//! The report for a reader.

use std::io::{Result, Write};

use super::answers;
use super::report::{Report, Row, word};
use crate::table::{Table, vector};
use crate::terminal::printable;

pub fn print(report: &Report, fps: f64, out: &mut dyn Write) -> Result<()> {
    let count = match report.events.len() {
        0 => "no events".to_owned(),
        1 => "1 event".to_owned(),
        count => format!("{count} events"),
    };
    writeln!(out, "{}: {count} at {fps} fps", printable(&report.scene))?;
    let mut table = Table::new(&[
        ">time",
        "event",
        "weapon",
        "target",
        ">point",
        ">normal",
        ">closing speed",
        "",
    ]);
    for Row { kind, time, weapon, target, touch } in &report.events {
        let kind = word(kind, touch.as_ref().is_some_and(|touch| touch.is_parry));
        let who = [format!("{time:.5}"), kind.to_owned(), weapon.clone(), target.clone()];
        let how = touch.as_ref().map(|touch| {
            let inside =
                touch.started_inside.then(|| format!("started inside, {:.3} deep", touch.depth));
            let speed = format!("{:.2}", touch.closing_speed);
            [
                vector(touch.point.into()),
                vector(touch.normal.into()),
                speed,
                inside.unwrap_or_default(),
            ]
        });
        table.row(who.into_iter().chain(how.into_iter().flatten()));
    }
    if !report.events.is_empty() {
        writeln!(out, "{table}")?;
    }
    let answers = (!report.probes.is_empty()).then(|| answers::table(&report.probes));
    let accounts = report.accounts.iter().flat_map(|own| own.tables());
    let mut others = answers.into_iter().chain(report.signals.table()).chain(accounts);
    others.try_for_each(|table| writeln!(out, "\n{table}"))
}
