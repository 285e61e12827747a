//! The contract, against the brute-force reference. `lab contract` runs many more of these cases.

use bladetrace::{Contact, Outcome, Query, VectorPath};
use lab::contract::{LayeredCase, Recipe};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn every_pair_of_shapes_on_every_path_in_every_situation() {
    let (mut contacts, mut misses) = (0, 0);
    for recipe in (0..Recipe::VARIETY).map(Recipe::numbered) {
        let case = recipe.case();
        let outcome = case.solve();
        assert_eq!(case.judge.breach(&outcome), None, "{recipe:?}");
        contacts += u64::from(outcome.contact().is_some());
        misses += u64::from(outcome == Outcome::Miss);
    }
    assert!(contacts > 200 && misses > 200, "{contacts} contacts and {misses} misses");
    assert_eq!(contacts + misses, Recipe::VARIETY, "a budget ran out");
}

#[test]
fn a_sphere_in_the_plane_of_a_flat_hull_far_from_the_origin() {
    let case = Recipe::numbered(82_428).case();
    assert_eq!(case.judge.breach(&case.solve()), None);
}

#[test]
fn layered_bodies_in_a_world() {
    let (mut contacts, mut misses) = (0, 0);
    for number in 0..400 {
        let case = LayeredCase::numbered(number);
        let outcome = case.solve().unwrap();
        assert_eq!(case.judge.breach(&outcome), None, "case {number}");
        contacts += u32::from(outcome.contact().is_some());
        misses += u32::from(outcome == Outcome::Miss);
    }
    assert!(contacts > 100 && misses > 60, "{contacts} contacts and {misses} misses");
    assert_eq!(contacts + misses, 400, "a budget ran out");
}

#[test]
fn projectiles_and_probes_against_layered_bodies() {
    for attack in [LayeredCase::shoot, LayeredCase::probe] {
        let mut contacts = 0;
        for number in (0..400).step_by(2) {
            let (breach, is_contact) =
                attack(&LayeredCase::numbered(number), &mut lab::random::Random::new(number))
                    .unwrap();
            assert_eq!(breach, None, "case {number}");
            contacts += u32::from(is_contact);
        }
        assert!((30..170).contains(&contacts), "{contacts} contacts");
    }
}

#[test]
fn the_reference_notices_lost_late_and_early_contacts() {
    let mut noticed = [0; 3];
    for case in (0..48).map(|number| Recipe::numbered(number).case()) {
        let Some(&contact) = case.solve().contact().filter(|c| (0.2..0.8).contains(&c.time)) else {
            continue;
        };
        let shifted = |by: f64| {
            let mut wrong: Contact = contact;
            wrong.time += by;
            Outcome::Contact(wrong)
        };
        for (count, wrong) in noticed.iter_mut().zip([Outcome::Miss, shifted(0.1), shifted(-0.1)]) {
            *count += u32::from(case.judge.breach(&wrong).is_some());
        }
    }
    assert!(noticed.iter().all(|&count| count >= 3), "{noticed:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_batch_has_the_bits_of_single_queries_on_every_vector_path(seed: u32, count in 1..200_u64) {
        use lab::random::Random;
        use lab::reference::Rigid;
        let random = &mut Random::new(seed.into());
        let mut sweep = || {
            let from = Rigid::new(random.in_ball(1.0), random.rotation());
            let to = from.swung(random.in_ball(0.5), random.turn(0.0..179.0), random.in_ball(0.3));
            let (to, radius) = (random.pick(&[from, to]), random.pick(&[0.0, 0.02, 0.2]));
            let ends = [random.in_ball(0.8), random.in_ball(0.8)];
            let shape: bladetrace::Shape = match random.index(12) {
                0 => bladetrace::Cuboid::new(ends[0], ends[1].abs()).unwrap().into(),
                4 => bladetrace::Hull::new([(); 9].map(|()| random.in_ball(0.5)), radius).unwrap().into(),
                5 => bladetrace::Compound::new(ends.map(|end| bladetrace::Sphere::new(end, radius).unwrap())).unwrap().into(),
                1..4 => bladetrace::Sphere::new(ends[0], radius).unwrap().into(),
                _ => bladetrace::Capsule::new(ends[0], ends[1], radius).unwrap().into(),
            };
            use bladetrace::Path::{Bezier, Linear, Screw};
            let path = random.pick(&[Screw, Screw, Linear, Linear, Bezier { up: bladetrace::Vec3::Z }]);
            bladetrace::Sweep::between(shape, from.into(), to.into(), path).unwrap()
        };
        let (weapon, targets) = (sweep(), (0..count).map(|_| sweep()).collect::<Vec<_>>());
        for query in [Query::new(), Query::new().during(0.25..1.5).unwrap()] {
            // Debug output tells 0 from -0, which `==` does not.
            let singly: Vec<_> = targets.iter().map(|target| format!("{:?}", query.first_contact(&weapon, target))).collect();
            for path in [VectorPath::Widest, VectorPath::Baseline, VectorPath::Scalar] {
                let mut outcomes = vec![Outcome::Miss; 3];
                query.vector_path(path).first_contacts(&weapon, &targets, &mut outcomes);
                prop_assert_eq!(&outcomes.iter().map(|outcome| format!("{outcome:?}")).collect::<Vec<_>>(), &singly);
            }
        }
    }
}
