//! Rules that chance would never meet are built, at any size.

use super::{assert_valid, draw, draws, numbers, parse, rows};
use std::collections::HashSet;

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
    assert_eq!(rows(&draw(source, "random N=max l=1..1000")).len(), 1000);
}

#[test]
fn disjoint_ranges_come_in_any_order_and_may_fill_their_room() {
    let source = "line M in 1..10^9, N in 1..10^5  rows r[N] disjoint: l in 1..M, h in l..M";
    let ranges = rows(&draw(source, "random M=max N=max"));
    assert!(ranges.len() == 100_000 && !ranges.is_sorted());
    assert_eq!(rows(&draw(source, "random M=1000 N=max")).len(), 1000);
    let longer = source.replace("h in l..M", "h in l+2..M");
    assert_eq!(rows(&draw(&longer, "random M=1000 N=max")).len(), 333);
    let sorted = source.replace("l in 1..M", "l in 1..M sorted");
    assert!(rows(&draw(&sorted, "random M=999 N=99")).is_sorted());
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

#[test]
fn a_convex_or_concave_array_uses_much_of_its_range() {
    for relation in ["<=", "<", ">="] {
        let source = format!(
            "line N in 1..2e4  line a[N] in 0..10^9
             require all(i in 0..N-3: a[i+1] - a[i] {relation} a[i+2] - a[i+1])"
        );
        (1..=4).for_each(|size| drop(draws(&source, &format!("random N={size}"), 5)));
        let values = rows(&draw(&source, "random N=max")).remove(0);
        let (least, greatest) = (values.iter().min().unwrap(), values.iter().max().unwrap());
        assert!(greatest - least > 200_000_000, "{least}..{greatest}");
    }
}

#[test]
fn rows_in_order_are_spread_evenly() {
    for rule in [
        "x[i-1] < x[i] or (x[i-1] == x[i] and y[i-1] < y[i])",
        "x[i-1] >= x[i] and (x[i-1] != x[i] or y[i-1] <= y[i])",
    ] {
        for table in [
            "rows p[N]: x in 1..100, y in x..999",
            "graph p[N] on 1..100 directed simple: x, y",
        ] {
            let source = format!("line N in 1..5000  {table}  require all(i in 1..N-1: {rule})");
            let middle = rows(&draw(&source, "random N=max"))[2500][0];
            assert!((45..=55).contains(&middle), "{source}");
        }
    }
}

#[test]
fn a_number_that_must_rise_leaves_room_for_the_later_rounds() {
    for line in [
        "line t in last+1..10^6",
        "line t in 1..10^6  require t > last",
    ] {
        let source =
            format!("line Q in 1..10^4  var last = 0  repeat Q {{ {line}  set last = t }}");
        let middle = rows(&draw(&source, "random Q=max"))[5000][0];
        assert!((450_000..550_000).contains(&middle), "{middle}");
        draw(&source, "random Q=max t=1..10^4");
    }
}

#[test]
fn distances_are_symmetric_and_keep_the_triangle_inequality() {
    let source = "grid d[12][12] in 0..10^6
        require all(i in 0..11, j in 0..11: d[i][j] == d[j][i] and d[i][i] == 0)
        require all(i in 0..11, j in 0..11, k in 0..11: d[i][j] <= d[i][k] + d[k][j])";
    let different: HashSet<_> = numbers(&draw(source, "random")).into_iter().collect();
    assert!(different.len() > 60);
}

#[test]
fn the_most_edges_are_as_many_as_the_rules_leave_room_for() {
    let source = "line N in 2..99, M in 1..10^4  graph g[M] on 1..N directed simple: u, v
                  require all(i in 0..M-1: v[i] != 1 and u[i] != N)";
    assert_eq!(rows(&draw(source, "random N=20 M=max")).len(), 19 * 19 - 18);
}

#[test]
fn a_region_and_a_maze_stay_within_their_walls() {
    let walls = "require all(r in 0..40: g[r][0] == '#' and g[r][40] == '#'
                                     and g[0][r] == '#' and g[40][r] == '#')";
    let region = format!(r##"grid g[41][41] of "#." connected "."  {walls}"##);
    assert!(draw(&region, "random").matches('.').count() > 600);
    let maze = draw(
        &format!(r#"grid g[41][41] of ".#"  {walls}"#),
        "random g.shape=maze",
    );
    assert_valid(&parse(&region), maze.as_bytes());
    assert_eq!(maze.matches('.').count(), 2 * 20 * 20 - 1);
}

#[test]
fn a_counted_cell_is_placed_though_the_weights_leave_it_out() {
    let source = r#"grid g[20][20] of ".#SX"
        require count(r in 0..19, c in 0..19: g[r][c] == 'S') == 1
        require count(r in 0..19, c in 0..19: g[r][c] == 'X') <= 3"#;
    for maze in draws(source, "random g=.:80,#:20", 10) {
        assert!(maze.matches('.').count() > 290 && !maze.contains('X'));
    }
}

#[test]
fn a_number_is_worked_out_from_the_later_ones_that_it_equals() {
    for source in [
        "line n in 1..10^18, root in 1..10^9  require root * root == n",
        "line n in 1..10^18, p in 2..10^9, q in 2..10^9  require n == p * q",
    ] {
        let inputs = draws(source, "random", 20);
        assert!(
            inputs
                .iter()
                .all(|input| numbers(input)[0] > 10_000_000_000)
        );
    }
}

/// Each of these would take some 10^10 steps if a list were gone through for every value.
#[test]
fn a_list_is_not_gone_through_again_for_each_later_value() {
    let parents = "line N in 2..10^5\nline p[i in 2..N] in 1..i-1\nline h[N] in 1..10^9";
    let list = "line N in 1..10^5\nline a[N] in 1..9";
    for source in [
        format!("{parents}\nrequire all(i in 2..N: h[i-1] <= h[p[i]-1])"),
        format!("{list}\nrepeat N {{ line k in 1..sum(a) }}"),
        format!("{list}\nrepeat N {{ line k in 1..10^6  require k <= sum(a) }}"),
        format!("{list}\nrows q[N]: l in 1..max(a), r in l..sum(a)"),
    ] {
        let input = super::draw(&source, "random N=max");
        assert!(input.starts_with("100000\n"), "{source}");
    }
}

/// Each of these would take some 10^9 steps or more if the earlier rows were gone through for every row.
#[test]
fn a_fold_over_the_earlier_rows_is_not_started_again_for_each_row() {
    let queries = "line N in 1..60000\nrows q[N]: t in 1..2, x in 1..10^9";
    let few = queries.replace("10^9", "3");
    let copies = |tag| format!("count(j in 0..i-1: t[j] == {tag} and x[j] == x[i])");
    let (added, removed) = (copies(1), copies(2));
    for (rows, rule) in [
        (queries, "sum(j in 0..i: (3 - 2 * t[j]) * x[j]) >= 0"),
        (queries, "i == 0 or x[i] <= max(j in 0..i-1: x[j]) + 9"),
        (
            queries,
            "t[i] == 1 or any(j in 0..i-1: t[j] == 1 and x[j] == x[i])",
        ),
        (&few, &format!("t[i] == 1 or {added} > {removed}")),
    ] {
        let source = format!("{rows}\nrequire all(i in 0..N-1: {rule})");
        let input = super::draw(&source, "random N=max");
        assert!(input.matches("\n2 ").count() > 10_000, "{rule}");
    }
}

#[test]
fn a_remembered_sum_follows_its_list_from_case_to_case() {
    let format =
        super::parse("cases T in 1..2 { line a[40] in 1..9  repeat 2 { line k in 1..sum(a) } }");
    let case = |value: &str, k: u32| format!("{}\n1\n{k}\n", [value; 40].join(" "));
    let is_valid = |k| {
        let input = format!("2\n{}{}", case("9", 360), case("1", k));
        format.validate(input.as_bytes()).is_ok()
    };
    assert!(is_valid(40));
    assert!(!is_valid(41));
}
