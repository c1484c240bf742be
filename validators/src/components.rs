//! Union-find.

/// The connected components of vertices `0..n`, each named by its least vertex. Amortised O(log n) a call.
#[derive(Clone, Debug)]
pub struct Components(Vec<u32>);

impl Components {
    /// Vertices with no edges.
    pub fn new(vertices: usize) -> Self {
        Self((0..vertices as u32).collect())
    }

    /// The least vertex that `vertex` is connected to.
    pub fn root(&mut self, mut vertex: u32) -> u32 {
        while self.0[vertex as usize] != vertex {
            let grandparent = self.0[self.0[vertex as usize] as usize];
            self.0[vertex as usize] = grandparent;
            vertex = grandparent;
        }
        vertex
    }

    /// Adds an edge. False if its ends were connected already.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let a = self.root(a);
        let b = self.root(b);
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}
