//! What a traced program says of one run. `runtime/trace.c` writes it.

pub const TRACE_FILE: &str = "casewright-trace";

const COMPARISONS: usize = 256;

#[derive(Debug, Default)]
pub struct Trace {
    /// How many basic blocks of its own code it has run: a cost that is the same every time.
    pub blocks: u64,
    /// The number of each edge between two blocks that it took, and how often.
    pub edges: Vec<(u16, u32)>,
    /// The two sides that each of its comparisons last had, where they differed.
    pub comparisons: Vec<[i64; 2]>,
}

impl Trace {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (blocks, rest) = bytes.split_first_chunk()?;
        let (sides, hits) = rest.split_at_checked(COMPARISONS * size_of::<[i64; 2]>())?;
        let sides = sides.as_chunks().0.as_chunks::<2>().0.iter();
        let comparisons = sides.map(|pair| pair.map(i64::from_ne_bytes));
        let hits = hits.as_chunks().0.iter().copied().map(u32::from_ne_bytes);
        let edges = (0..=u16::MAX).zip(hits);
        Some(Self {
            blocks: u64::from_ne_bytes(*blocks),
            edges: edges.filter(|&(_, hits)| hits > 0).collect(),
            comparisons: comparisons.filter(|[left, right]| left != right).collect(),
        })
    }
}
