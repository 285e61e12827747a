//! The report for a reader. The findings come last, where a terminal leaves them in view.

use std::io::{Result, Write};

use bladetrace_assets::character::{Basis, Topic};

use super::report::{Fitted, Report, Shape};
use super::shapes::{Fit, percent};
use crate::character::show_times;
use crate::table::Table;
use crate::terminal::printable;

/// Deeper bones are not indented any further.
const MAX_INDENT: usize = 32;

pub fn print(report: &Report, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{}", printable(&report.file))?;
    units(report, out)?;
    bones(report, out)?;

    let clips = report.clips.iter().map(|c| [c.name.clone(), format!("{:.3}", c.duration)]);
    section(out, "Clips", ["name", ">seconds"], clips)?;

    let held = report.held_meshes.iter().map(|held| {
        let kind = if held.is_weapon {
            "a weapon"
        } else if held.is_shield {
            "a shield"
        } else {
            ""
        };
        [held.name.clone(), held.bone.clone(), held.vertex_count.to_string(), kind.to_owned()]
    });
    section(out, "Held meshes", ["name", "bone", ">vertices", ""], held)?;

    let cells = |own: &Fitted| {
        let [stand_out, coverage] = Fit::cells(own.fit.as_ref());
        [own.name.clone(), own.bone.clone(), own.shapes.describe(), stand_out, coverage]
    };
    let weapons = report.weapons.iter().map(|own| {
        let [name, bone, shapes, stand_out, coverage] = cells(&own.fitted);
        [name, bone, shapes, stand_out, coverage, flag(&own.shape)]
    });
    section(
        out,
        "Weapons",
        ["name", "bone", "shapes", ">stands out", ">covers", "as one capsule"],
        weapons,
    )?;
    section(
        out,
        "Blockers",
        ["name", "bone", "shapes", ">stands out", ">covers"],
        report.blockers.iter().map(cells),
    )?;

    let attacks = report.attacks.iter().map(|attack| {
        let (clip, weapon) = (attack.clip.clone(), attack.weapon.clone());
        let speed = format!("{:.1}", attack.peak_speed);
        let is_doubted = |topic: Topic| attack.doubts.iter().any(|own| own.about == topic.name());
        let basis = |basis: &str, topic| match is_doubted(topic) || is_doubted(Topic::Clip) {
            true if basis == Basis::Guessed.name() => "doubtful".to_owned(),
            _ => basis.to_owned(),
        };
        let what = basis(attack.weapon_basis, Topic::Weapon);
        let when = basis(attack.window_basis, Topic::Window);
        [clip, weapon, what, speed, show_times(&attack.windows), when, show_times(&attack.jumps)]
    });
    section(out, "Attacks", ["clip", "weapon", "", ">tip speed", "windows", "", "jumps"], attacks)?;

    let guards = report.guards.iter().map(|own| {
        [own.clip.clone(), own.kind.to_owned(), own.collider.clone(), show_times(&own.windows)]
    });
    section(out, "Parry frames and i-frames", ["clip", "", "collider", "windows"], guards)?;

    writeln!(out)?;
    match (report.hurtboxes.len(), report.hurtbox_coverage) {
        (0, _) => {}
        (count, Some(share)) => writeln!(
            out,
            "Hurtboxes: {count}; as fitted, they cover {} of the skin.",
            percent(share)
        )?,
        (count, None) => {
            writeln!(out, "Hurtboxes: {count}, of a person's proportions, as there is no mesh.")?
        }
    }
    let undecided = report.undecided.iter().map(|reason| format!("No attacks: {reason}."));
    let warnings = report.doubts.warnings.iter().map(|warning| format!("Warning: {warning}"));
    let mut lines = report.choices.iter().cloned().chain(undecided).chain(warnings);
    lines.try_for_each(|line| writeln!(out, "{}", printable(&line)))
}

fn units(report: &Report, out: &mut dyn Write) -> Result<()> {
    let unit = report.metres_per_unit.map_or("not stated".into(), |m| format!("{} m", brief(m)));
    let axis = |up: [f64; 3]| {
        let (along, name) = up.into_iter().zip(['X', 'Y', 'Z']).find(|(x, _)| *x != 0.0)?;
        Some(format!("{}{name}", if along < 0.0 { '-' } else { '+' }))
    };
    writeln!(out, "  Unit:  {unit}")?;
    writeln!(out, "  Up:    {}", report.up.and_then(axis).as_deref().unwrap_or("not stated"))?;
    writeln!(out, "  Size:  {} at a scale of {}", brief(report.size), brief(report.scale))
}

fn bones(report: &Report, out: &mut dyn Write) -> Result<()> {
    let fleshed: std::collections::BTreeMap<_, _> =
        report.hurtboxes.iter().map(|own| (&own.fitted.bone, own)).collect();
    let rows = report.bones.iter().map(|bone| {
        let name = format!("{}{}", " ".repeat(bone.depth.min(MAX_INDENT)), bone.name);
        let hurtbox = fleshed
            .get(&bone.name)
            .map(|own| (own.fitted.shapes.describe(), own.priority.to_string()));
        let (shapes, priority) = hurtbox.unwrap_or_default();
        [name, brief(bone.scale), shapes, priority]
    });
    section(out, "Bones", ["name", ">scale", "hurtbox", ">priority"], rows)
}

/// A titled table, or nothing if it has no rows.
pub fn section<const N: usize>(
    out: &mut dyn Write,
    title: &str,
    headings: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> Result<()> {
    let (count, mut table) = (rows.len(), Table::new(&headings));
    rows.for_each(|row| table.row(row));
    if count == 0 { Ok(()) } else { writeln!(out, "\n{title} ({count})\n{table}") }
}

/// A capsule as the value of `--blade`, to about a ten-thousandth of its size.
fn flag(Shape { a, b, radius }: &Shape) -> String {
    let numbers = a.iter().chain(b).chain([radius]);
    let largest = numbers.clone().fold(0.0, |largest: f64, x| largest.max(x.abs()));
    numbers.map(|&x| rounded(x, largest, 4)).collect::<Vec<_>>().join(",")
}

fn brief(number: f64) -> String {
    rounded(number, number, 5)
}

/// A number rounded to as many decimals as give `like` that many digits, with no trailing zeros.
fn rounded(number: f64, like: f64, digits: i32) -> String {
    let decimals = (f64::from(digits - 1) - like.log10().floor()).clamp(0.0, 15.0) as usize;
    if number.abs() >= 1e15 {
        return format!("{number:.4e}");
    }
    // Adding zero keeps "-0" out.
    (format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0).to_string()
}
