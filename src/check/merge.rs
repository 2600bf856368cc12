//! One cause gives one finding.

use crate::rules::Problem;

/// Sorts by place, and keeps the order of the table among problems at one place.
fn by_place(problems: Vec<Problem<'_>>) -> impl Iterator<Item = Problem<'_>> {
    let rank =
        |(i, problem): (usize, &Problem)| u64::from(problem.at.at) << 32 | (problem.severity as u64) << 30 | i as u64;
    let mut order: Vec<u64> = problems.iter().enumerate().map(rank).collect();
    order.sort_unstable();
    let mut problems: Vec<Option<Problem>> = problems.into_iter().map(Some).collect();
    order.into_iter().filter_map(move |rank| problems[(rank & ((1 << 30) - 1)) as usize].take())
}

/// The problems so far that are at the same place as `problem`.
fn neighbours<'k, 'a>(kept: &'k mut [Problem<'a>], problem: &Problem<'a>) -> impl Iterator<Item = &'k mut Problem<'a>> {
    let at = problem.at;
    kept.iter_mut().rev().take_while(move |other| other.at == at)
}

/// For one provider: where rows overlap, such as a warning at 64 and an error at 128, keeps the gravest.
pub(super) fn gravest(problems: Vec<Problem<'_>>) -> Vec<Problem<'_>> {
    if problems.len() < 2 {
        return problems;
    }
    let mut kept = Vec::with_capacity(problems.len());
    for problem in by_place(problems) {
        let covers = |other: &mut Problem| {
            (other.is_sole && problem.is_sole)
                || (other.rule() == problem.rule() && !std::ptr::eq(other.row, problem.row))
        };
        if !neighbours(&mut kept, &problem).any(covers) {
            kept.push(problem);
        }
    }
    kept
}

/// Joins the problems that several providers share. Where their limits differ, the other wording is kept as a label.
pub(super) fn across_providers(problems: Vec<Problem<'_>>) -> Vec<Problem<'_>> {
    let mut kept = Vec::new();
    for problem in by_place(problems) {
        let is_same = |other: &&mut Problem| {
            (other.rule(), other.severity) == (problem.rule(), problem.severity)
                && other.providers.is_disjoint(problem.providers)
        };
        let Some(same) = neighbours(&mut kept, &problem).filter(is_same).last() else {
            kept.push(problem);
            continue;
        };
        same.providers |= problem.providers;
        if let Some(provider) = problem.providers.iter().next().filter(|_| same.message != problem.message) {
            same.related(problem.at, format!("for {}: {}", provider.title(), problem.message));
        }
        same.client = same.client.or(problem.client);
        same.repair = same.repair.take().or(problem.repair);
    }
    kept
}
