//! Finding the formula behind a bound or a count, from its values beside those of earlier reads.

use turnwise_shape::{Expr, Operator};

use crate::formula::plus;
use crate::wire::NodeId;

/// A value, and each node's latest value at that moment.
pub type Point<'a> = (i64, &'a [i64]);

/// The simplest formula that gives every point. `variables` come the likeliest first.
pub fn fit(points: &[Point], variables: &[NodeId], literals: &[i64]) -> Option<Expr> {
    let first = points.first()?.0;
    if points.iter().all(|point| point.0 == first) {
        return Some(Expr::Constant(first));
    }
    let terms = terms(variables, literals);
    let shifted = |term: &Expr, (value, scope): Point| {
        Some(plus(term.clone(), value.checked_sub(term.value(scope)?)?))
    };
    let fits =
        |formula: &Expr| points.iter().all(|&(value, scope)| formula.value(scope) == Some(value));
    let capped = |term: &Expr, (operator, cap): (Operator, Option<i64>)| {
        let below: Vec<_> = points.iter().filter(|point| Some(point.0) != cap).collect();
        below.iter().find(|point| point.0 != below[0].0)?;
        Some(Expr::binary(operator, shifted(term, *below[0])?, Expr::Constant(cap?)))
    };
    let values = || points.iter().map(|point| point.0);
    let caps = [(Operator::Min, values().max()), (Operator::Max, values().min())];
    let exact = terms.iter().filter_map(|term| shifted(term, points[0]));
    let capped = terms.iter().flat_map(|term| caps.into_iter().filter_map(|cap| capped(term, cap)));
    exact.chain(capped).find(fits)
}

/// The usual formulas in one or two variables, the simplest first.
fn terms(variables: &[NodeId], literals: &[i64]) -> Vec<Expr> {
    use Operator::{Add, Divide, Max, Min, Multiply, Power, Subtract};
    let (binary, number) = (Expr::binary, Expr::Constant);
    let variables: Vec<_> = variables.iter().copied().map(Expr::Field).collect();
    let mut terms = variables.clone();
    for x in &variables {
        let times = |factor| binary(Multiply, x.clone(), factor);
        let pairs = |step| binary(Divide, times(plus(x.clone(), step)), number(2));
        terms.extend([-1, 2].map(|factor| times(number(factor))));
        terms.extend([times(x.clone()), pairs(-1), pairs(1), times(plus(x.clone(), -1))]);
        terms.extend([0, 1].map(|step| binary(Divide, plus(x.clone(), step), number(2))));
        terms.push(binary(Power, number(2), x.clone()));
    }
    for (at, x) in variables.iter().enumerate() {
        for y in &variables[at + 1..] {
            terms.extend(
                [Multiply, Add, Subtract, Min, Max].map(|it| binary(it, x.clone(), y.clone())),
            );
            terms.push(binary(Subtract, y.clone(), x.clone()));
        }
    }
    for (x, &literal) in
        variables.iter().flat_map(|x| literals.iter().filter(|&&it| it > 2).map(move |it| (x, it)))
    {
        terms.extend([
            binary(Multiply, x.clone(), number(literal)),
            binary(Divide, number(literal), x.clone()),
        ]);
    }
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_that_fits_some_values_gives_the_others() {
        let formulas: [fn(i64, i64) -> i64; 6] = [
            |_, _| 7,
            |n, _| n - 1,
            |n, m| n * m - 2,
            |n, _| (n * (n - 1) / 2).min(500),
            |_, m| 1000 / m,
            |n, m| n - m + 1,
        ];
        let scopes = [[1, 4], [2, 9], [5, 1], [9, 7], [70, 3]];
        for formula in formulas {
            let points: Vec<_> = scopes.iter().map(|it| (formula(it[0], it[1]), &it[..])).collect();
            let found = fit(&points, &[1, 0], &[1000]).unwrap();
            for [n, m] in [[30, 11], [999, 2]] {
                assert_eq!(found.value(&[n, m]), Some(formula(n, m)));
            }
        }
        assert!(fit(&[(1, &[1]), (2, &[1])], &[0], &[]).is_none());
    }
}
