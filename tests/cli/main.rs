//! Tests of the commands. Each runs the binary as a user would.

mod broken;
mod build;
mod cache;
mod common;
mod containment;
mod contest;
mod export;
mod formats;
mod generate;
mod import;
mod judge;
mod machine;
mod manifest;
mod new;
mod nothing_lost;
mod printed;
mod programs;
mod references;
mod release;
mod report;
mod search;
mod slow_machine;
mod tasks;
mod tutorial;
mod usage;
mod validate;
