//! Interval arithmetic against the operators themselves.

use casewright_validators::Interval;
use casewright_validators::format::Operator::*;

#[test]
fn a_result_holds_that_of_every_pair_of_values() {
    let operators = [
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        Power,
        Min,
        Max,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Equal,
        NotEqual,
    ];
    let from = |low| (low..=3).map(move |high| Interval::new(low, high));
    let intervals: Vec<_> = (-3..=3).flat_map(from).collect();
    for operator in operators {
        for (&left, &right) in intervals
            .iter()
            .flat_map(|a| intervals.iter().map(move |b| (a, b)))
        {
            let result = Interval::apply(operator, left, right);
            for a in left.low..=left.high {
                let mut values = (right.low..=right.high).flat_map(|b| operator.apply(a, b));
                let inside = values.all(|value| result.contains(value));
                assert!(inside, "{left:?} {operator:?} {right:?} gave {result:?}");
            }
        }
    }
}
