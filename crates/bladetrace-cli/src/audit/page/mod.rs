//! An audit as a page: the report's figures, and each attack with the hits that a method loses.

mod errors;

use anyhow::Result;
use bladetrace_assets::character::{Character, Moveset};
use rayon::prelude::*;

use super::measure::{Subject, Tally};
use super::{Report, print};
use crate::methods::Method;
use crate::view::{self, Cell, Choice, Outfit, Page, Row, Scores, Warning};

/// Of more, the worst are drawn.
const MOST_ATTACKS: usize = 200;
/// Missed and ghost hits to draw: in the whole page, and at the most and least for one method at one rate.
const MOST_ERRORS: [usize; 3] = [160_000, 160, 8];

pub fn build(
    character: &Character,
    moveset: &Moveset,
    subjects: &[Subject],
    report: &Report,
    warnings: Vec<String>,
) -> Result<Page> {
    let plan = &report.plan;
    // The commonest method, on the attack where it errs most, makes the most telling first view.
    let method = plan.methods.iter().position(|&method| method == Method::Traces).unwrap_or(0);
    let (rate, cells) = (plan.usual_rate(), plan.methods.len() * plan.rates.len());
    let wrong = |attack: usize| {
        let tally = &report.attacks[attack].tally;
        tally.wrong(&tally.scores[method * plan.rates.len() + rate])
    };
    let mut ranked = Vec::from_iter(0..subjects.len());
    ranked.sort_by(|&a, &b| wrong(b).total_cmp(&wrong(a)));
    let drawn = &ranked[..ranked.len().min(MOST_ATTACKS)];

    let outfit = Outfit::new(character, moveset, report.tolerance, drawn.len())?;
    let most_errors =
        (MOST_ERRORS[0] / (cells * drawn.len())).clamp(MOST_ERRORS[2], MOST_ERRORS[1]);
    let film = |&index: &usize| {
        let subject = &subjects[index];
        let variants = errors::variants(subject, plan, &report.attacks[index].tally, most_errors)?;
        let others = moveset.attacks.iter().filter(|other| {
            other.clip == subject.attack.clip && !std::ptr::eq(*other, subject.attack)
        });
        let attacks: Vec<_> = [subject.attack].into_iter().chain(others).collect();
        let motion = |node, time| subject.act.bone_at(node, time);
        Ok(outfit.clip(subject.attack.clip, &attacks, &motion, variants))
    };
    let films =
        drawn.par_iter().map(film).collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;

    let attacks = ranked.iter().map(|&index| &report.attacks[index]);
    let attacks: Vec<_> = attacks
        .map(|of| row(report, format!("{} with {}", of.clip, of.weapon), &of.tally))
        .collect();
    let kept = match drawn.len() == ranked.len() {
        true => format!("Every attack is drawn, {} in all.", drawn.len()),
        false => format!(
            "Of {} attacks, the {} worst for {} at {} fps are drawn. All are counted.",
            ranked.len(),
            drawn.len(),
            plan.methods[method].name(),
            plan.rates[rate]
        ),
    };
    let listed = format!(
        "For each method and rate, up to {most_errors} missed and ghost hits are drawn, from the frame phases that have the most. The figures count them all."
    );
    let worst = (ranked.len() > 1 && wrong(ranked[0]) > 0.0).then(|| {
        format!(" The worst attack for {} is {}.", plan.methods[method].name(), attacks[0].name)
    });
    let file = character.file().file_name().unwrap_or_default().to_string_lossy();
    let clips: Vec<_> =
        drawn.iter().map(|&index| report.attacks[index].clip.clone()).zip(0..).collect();
    Ok(Page {
        title: format!("Hit audit of {file}"),
        headline: print::headline(report) + &worst.unwrap_or_default(),
        warnings: warnings.into_iter().map(|text| Warning::new(text, &clips)).collect(),
        notes: [kept, listed, print::basis(report)]
            .into_iter()
            .chain(report.choices.clone())
            .collect(),
        axes: view::axes(outfit.up()),
        subject: "Attack",
        takes: attacks[..drawn.len()].iter().map(|row| row.name.clone()).collect(),
        methods: plan
            .methods
            .iter()
            .map(|method| [method.name(), method.title().to_owned()])
            .collect(),
        rates: plan.rates.clone(),
        places: (0..drawn.len())
            .flat_map(|film| (0..cells).map(move |cell| [film, 0, cell]))
            .collect(),
        choice: Choice { take: 0, method, rate },
        scores: Some(Scores { total: row(report, String::new(), &report.total), attacks }),
        solids: outfit.solids,
        meshes: outfit.meshes,
        films,
    })
}

fn row(report: &Report, name: String, tally: &Tally) -> Row {
    let cells = tally.scores.iter().map(|score| Cell {
        missed: score.missed,
        ghosts: score.ghosts,
        wrong: print::wrong(tally, score),
        stray: print::tip_error(report, score),
    });
    Row { name, hits: tally.true_hits, cells: cells.collect() }
}
