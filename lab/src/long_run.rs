//! `lab contract`: the property tests' cases, by the million.

use anyhow::ensure;
use bladetrace::Outcome;
use lab::contract::{LayeredCase, Recipe, Situation};
use rayon::prelude::*;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 1_000_000)]
    cases: u64,
    /// The number of the first case
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// Play layered bodies in a world, in place of queries
    #[arg(long)]
    layered: bool,
}

/// For each situation: contacts, misses, exhausted budgets and breaches.
type Counts = [[u64; 4]; Situation::ALL.len()];

pub fn main(args: &Args) -> anyhow::Result<()> {
    let count = |mut counts: Counts, number: u64| {
        let (situation, outcome, judge) = if args.layered {
            let case = LayeredCase::numbered(number);
            let situation = [Situation::Open, Situation::Graze][number as usize % 2];
            (situation, case.solve().expect("the calls are valid"), case.judge)
        } else {
            let recipe = Recipe::numbered(number);
            let case = recipe.case();
            (recipe.situation, case.solve(), case.judge)
        };
        let row = &mut counts[situation as usize];
        row[match outcome {
            Outcome::Contact(_) => 0,
            Outcome::Miss => 1,
            Outcome::Unresolved { .. } => {
                eprintln!("case {number}: {outcome:?}");
                2
            }
        }] += 1;
        if let Some(breach) = judge.breach(&outcome) {
            eprintln!("case {number}: {breach}");
            row[3] += 1;
        }
        counts
    };
    let add =
        |a: Counts, b: Counts| std::array::from_fn(|i| std::array::from_fn(|j| a[i][j] + b[i][j]));
    let numbers = (args.from..args.from + args.cases).into_par_iter();
    let counts = numbers.fold(Counts::default, count).reduce(Counts::default, add);
    println!(
        "{:<12}{:>10}{:>10}{:>19}{:>10}",
        "situation", "contacts", "misses", "exhausted budgets", "breaches"
    );
    let rows = Situation::ALL.iter().zip(counts).filter(|(_, row)| *row != [0; 4]);
    for (situation, [contacts, misses, exhausted, breaches]) in rows {
        println!(
            "{:<12}{contacts:>10}{misses:>10}{exhausted:>19}{breaches:>10}",
            format!("{situation:?}")
        );
    }
    ensure!(counts.iter().all(|row| row[3] == 0), "the contract was breached");
    Ok(())
}
