//! Work on one large file.

use crate::INTEGERS;
use crate::bench::Bench;
use crate::rivals::{Rivals, Work};
use anyhow::Result;

pub(crate) fn run(bench: &Bench, rivals: &Rivals<'_>) -> Result<()> {
    bench.problem("integers-1", INTEGERS, 1)?;
    bench.problem("integers-2", INTEGERS, 2)?;
    bench.run(
        "$CW gen integers-1 random N=5056000 > big; cp big same; tr ' ' '\\n' < big > relaid
         $CW gen integers-1 random N=1 > one",
    )?;
    let compare = |title, ours, theirs| {
        rivals.compare(&Work {
            title,
            prepare: "rm -f made",
            ours,
            theirs,
        })
    };
    compare(
        "Validate 50 MB of integers",
        "$CW validate integers-1 big --strict",
        "./KIT-integers-validator < big",
    )?;
    compare(
        "Generate 10 million integers",
        "$CW gen integers-${VERSION:-2} random N=1e7 > made",
        "./KIT-integers-generator 10000000 > made",
    )?;
    compare(
        "The same, under version 1",
        "$CW gen integers-1 random N=1e7 > made",
        "./KIT-integers-generator 10000000 > made",
    )?;
    compare(
        "Compare two 50 MB outputs",
        "$CW check integers-1 one same big",
        "./KIT-checker one same big",
    )?;
    compare(
        "The same, laid out differently",
        "$CW check integers-1 one relaid big",
        "./KIT-checker one relaid big",
    )
}
