//! The properties of `graph` and `tree`.

use super::definition::{Breach, Check, Definition, Parameter, Verdict};
use super::edges::Edges;
use crate::components::Components;
use crate::value::{Int, first_repeat};

const CPP: &str = include_str!("graph.cpp");

/// It demands nothing itself, but changes what `simple` and `acyclic` do.
pub(super) const DIRECTED: Definition = Definition {
    keyword: "directed",
    parameter: Parameter::None,
    check: Check::Graph(|_, _| Ok(())),
    english: "the edges {name} are directed",
    korean: "간선 {name}에는 방향이 있다",
    cpp: None,
};

pub(super) const SIMPLE: Definition = Definition {
    keyword: "simple",
    parameter: Parameter::None,
    check: Check::Graph(simple),
    english: "the graph has no self-loops or multiple edges",
    korean: "루프와 중복 간선은 없다",
    cpp: Some(("require_simple", CPP)),
};

fn simple(edges: &Edges<'_>, _: Int) -> Verdict {
    // A loop or a repeated edge always closes a cycle, so forests skip the sort.
    if edges.closing.is_none() {
        return Ok(());
    }
    loopless(edges, 0)?;
    let key = |row: usize| match edges.pairs[row] {
        (from, to) if edges.directed || from < to => (from, to),
        (from, to) => (to, from),
    };
    match first_repeat(edges.pairs.len(), key) {
        Some((row, earlier)) => edges.blame(row, &format!("repeats edge number {}", earlier + 1)),
        None => Ok(()),
    }
}

pub(super) const LOOPLESS: Definition = Definition {
    keyword: "loopless",
    parameter: Parameter::None,
    check: Check::Graph(loopless),
    english: "the graph has no self-loops",
    korean: "루프는 없다",
    cpp: Some(("require_loopless", CPP)),
};

fn loopless(edges: &Edges<'_>, _: Int) -> Verdict {
    let row = edges.pairs.iter().position(|(from, to)| from == to);
    row.map_or(Ok(()), |row| edges.blame(row, "is a loop"))
}

pub(super) const ACYCLIC: Definition = Definition {
    keyword: "acyclic",
    parameter: Parameter::None,
    check: Check::Graph(acyclic),
    english: "the graph has no cycles",
    korean: "그래프에 사이클은 없다",
    cpp: Some(("require_acyclic", CPP)),
};

fn acyclic(edges: &Edges<'_>, _: Int) -> Verdict {
    let on_cycle = if edges.directed {
        edges.on_directed_cycle()
    } else {
        edges.closing
    };
    on_cycle.map_or(Ok(()), |row| edges.blame(row, "closes a cycle"))
}

pub(super) const CONNECTED: Definition = Definition {
    keyword: "connected",
    parameter: Parameter::None,
    check: Check::Graph(connected),
    english: "the graph is connected",
    korean: "그래프는 연결되어 있다",
    cpp: Some(("require_connected", CPP)),
};

fn connected(edges: &Edges<'_>, _: Int) -> Verdict {
    let (first, last) = edges.range;
    if !edges.dense {
        let vertices = last - first + 1;
        let count = edges.pairs.len();
        let message = format!("{count} edges cannot connect {vertices} vertices");
        return Breach::at(0, 0, message);
    }
    let Some(apart) = edges.apart else {
        return Ok(());
    };
    let apart = first + Int::from(apart);
    let message = format!("the graph is not connected: no path joins {first} and {apart}");
    Breach::at(0, 0, message)
}

pub(super) const REACHABLE: Definition = Definition {
    keyword: "reachable",
    parameter: Parameter::Limit("from"),
    check: Check::Graph(reachable),
    english: "every vertex can be reached from vertex {argument}",
    korean: "정점 {argument}에서 모든 정점에 갈 수 있다",
    cpp: Some(("require_reachable", CPP)),
};

fn reachable(edges: &Edges<'_>, root: Int) -> Verdict {
    let (first, last) = edges.range;
    if root < first || root > last {
        let message = format!("nothing can be reached from {root}, which is not a vertex");
        return Breach::at(0, 0, message);
    }
    if !edges.dense {
        return connected(edges, 0);
    }
    let Some(vertex) = edges.out_of_reach((root - first) as usize) else {
        return Ok(());
    };
    let vertex = first + vertex as Int;
    Breach::at(0, 0, format!("no path leads from {root} to {vertex}"))
}

pub(super) const BIPARTITE: Definition = Definition {
    keyword: "bipartite",
    parameter: Parameter::None,
    check: Check::Graph(bipartite),
    english: "the graph is bipartite",
    korean: "그래프는 이분 그래프이다",
    cpp: Some(("require_bipartite", CPP)),
};

fn bipartite(edges: &Edges<'_>, _: Int) -> Verdict {
    // Each vertex has a copy on either side. Only an odd cycle joins the two.
    let mut sides = Components::new(2 * edges.vertices);
    for (row, &(from, to)) in edges.pairs.iter().enumerate() {
        sides.join(2 * from, 2 * to + 1);
        sides.join(2 * from + 1, 2 * to);
        if sides.root(2 * from) == sides.root(2 * from + 1) {
            return edges.blame(row, "closes an odd cycle, so the graph is not bipartite");
        }
    }
    Ok(())
}

pub(super) const DEGREE: Definition = Definition {
    keyword: "degree",
    parameter: Parameter::Limit("<="),
    check: Check::Graph(degree),
    english: "the degree of every vertex is at most {argument}",
    korean: "각 정점의 차수는 {argument} 이하이다",
    cpp: Some(("require_degree", CPP)),
};

fn degree(edges: &Edges<'_>, limit: Int) -> Verdict {
    let mut degrees = vec![0u32; edges.vertices];
    for (row, &(from, to)) in edges.pairs.iter().enumerate() {
        for (ends, number) in edges.ends.into_iter().zip([from, to]) {
            degrees[number as usize] += 1;
            if Int::from(degrees[number as usize]) > limit {
                let complaint = format!("takes the degree of {} above {limit}", ends[row]);
                return edges.blame(row, &complaint);
            }
        }
    }
    Ok(())
}
