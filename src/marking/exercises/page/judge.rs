//! The one judge of a page, for `grade --page` and `test --page`.

use super::{Plan, Played};
use crate::base::rng::Seed;
use crate::testing::TestResult;

/// How many further seeds are tried on a page that is not plainly right.
const FURTHER_SEEDS: i64 = 2;

/// `alone` gives the results of the script without the page, and `on_page` plays some of its tests.
/// A page may pass by luck, so if it fails anything, what it has passed is tried with more seeds.
/// So it is too if this `is_part` of the checks, since the page may fail one of the others.
pub fn judge(
    first: Seed,
    is_part: bool,
    alone: &dyn Fn(Seed) -> Vec<TestResult>,
    on_page: &mut dyn FnMut(Seed, Plan) -> Played,
) -> Played {
    let mut results = on_page(first, Plan::of(&alone(first)))?;
    let has_failed = results.iter().any(|result| !result.problems.is_empty());
    for further in (1..=FURTHER_SEEDS).filter(|_| has_failed || is_part) {
        let seed = Seed(first.0.wrapping_add(further));
        let has_passed = |name| {
            results
                .iter()
                .any(|one| one.name == name && one.has_passed())
        };
        let mut tests = alone(seed);
        tests.retain(|test| {
            test.name.is_some() && test.has_passed() && has_passed(test.name.clone())
        });
        if tests.is_empty() {
            continue;
        }
        for failed in on_page(seed, Plan::of(&tests))? {
            let is_it = |one: &&mut TestResult| one.name.is_some() && one.name == failed.name;
            if let Some(result) = results
                .iter_mut()
                .find(is_it)
                .filter(|_| !failed.problems.is_empty())
            {
                *result = failed;
            }
        }
    }
    name_tests_in_the_way(&mut results);
    Ok(results)
}

/// A test that another fault keeps from being judged names the test which that fault has cost.
fn name_tests_in_the_way(results: &mut [TestResult]) {
    let fault_and_name =
        |result: &TestResult| Some((result.problems.first()?.fault?, result.name.clone()?));
    let failed: Vec<_> = results.iter().filter_map(fault_and_name).collect();
    for doubt in results
        .iter_mut()
        .filter_map(|result| result.undecided.as_mut())
    {
        let Some(fault) = doubt.fault else { continue };
        doubt.message = match failed.iter().find(|(other, _)| *other == fault) {
            Some((_, name)) => format!("The fault that fails \"{name}\" is in the way."),
            None => format!("Another fault is in the way: {}.", doubt.message),
        };
    }
}
