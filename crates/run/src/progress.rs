//! How long work tells the user what it is doing, without knowing the console.

pub trait Progress: Sync {
    /// Starts a stage of `total` steps.
    fn begin(&self, label: &str, total: usize);
    fn step(&self);
    /// Something worth a line of its own while the work goes on.
    fn note(&self, message: &str);
    fn warn(&self, message: &str);
}
