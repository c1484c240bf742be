//! A task for the `italy_yaml` loader of CMS, which is also the layout of task-maker.

mod read;

use super::Reader;

pub(super) const READER: Reader = Reader {
    markers: &["task.yaml", "task.yaml.orig"],
    read: read::read,
};
