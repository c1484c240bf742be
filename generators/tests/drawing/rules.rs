//! Rules that chance would never meet are built, at any size.

use super::{draw, draws, numbers, rows};

#[test]
fn an_exact_sum_is_spread_over_the_whole_array() {
    let source = "line N in 2..2e5  line a[N] in 0..10^9  require sum(i in 0..N-1: a[i]) == 10^9";
    draws(source, "random N=2", 20);
    let values = rows(&draw(source, "random N=max")).remove(0);
    for quarter in values.chunks(50_000) {
        assert!((245_000_000..255_000_000).contains(&quarter.iter().sum::<i64>()));
    }
}

#[test]
fn edges_avoid_loops_directly() {
    let source = "line N in 2..2e5, M in 1..2e5  graph g[M] on 1..N: u, v
                  require all(i in 0..M-1: u[i] != v[i])";
    assert_eq!(rows(&draw(source, "random N=2 M=max")).len(), 200_000);
}

#[test]
fn a_rule_narrows_the_letters() {
    let source = r#"line N in 1..5e5, K in 1..26  line s of "a-z" length N..N
                    require all(i in 0..N-1: s[i] < 'a' + K)"#;
    let input = draw(source, "random N=max K=3");
    for letter in ['a', 'b', 'c'] {
        assert!((165_000..168_500).contains(&input.matches(letter).count()));
    }
}

#[test]
fn a_chain_uses_its_whole_range() {
    let source = "line N in 1..10^5  rows r[N]: l in 1..10^9, h in l..10^9
                  require all(i in 1..N-1: l[i] > h[i-1])";
    let middle = rows(&draw(source, "random N=max"))[50_000][0];
    assert!((490_000_000..510_000_000).contains(&middle));
}

#[test]
fn state_steers_a_loop_to_its_goal() {
    let source = r#"line Q in 2..2000  require Q % 2 == 0  var depth = 0
        repeat Q { choose q { line "1" set depth = depth + 1
                              line "2" require depth > 0 set depth = depth - 1 } }
        require depth == 0"#;
    let tags = numbers(&draw(source, "random Q=max"));
    assert_eq!(tags.iter().filter(|&&tag| tag == 1).count(), 1000);
}
