//! A shape for grids whose letters are directions.

/// The usual letters for up, down, left and right.
const DIRECTIONS: [&[u8; 4]; 5] = [b"^v<>", b"UDLR", b"udlr", b"NSWE", b"nswe"];

/// The letters of the four directions, if the alphabet has them.
pub(crate) fn directions(alphabet: &[u8]) -> Option<[u8; 4]> {
    let is_within = |letters: &&[u8; 4]| letters.iter().all(|it| alphabet.contains(it));
    DIRECTIONS.into_iter().find(is_within).copied()
}

/// One route that winds from the first cell through all the others, and then leaves the grid.
pub(crate) fn route(directions: [u8; 4], height: usize, width: usize) -> impl Iterator<Item = u8> {
    let [_, down, left, right] = directions;
    (0..height).flat_map(move |row| {
        let (along, last) = if row % 2 == 0 {
            (right, width - 1)
        } else {
            (left, 0)
        };
        (0..width).map(move |column| if column == last { down } else { along })
    })
}
