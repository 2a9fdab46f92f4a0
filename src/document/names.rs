//! Names for new things.

/// `stem` and a short random suffix, so that what two branches add does not collide.
pub fn fresh_id(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    // Without vowels, no suffix spells a word.
    const LETTERS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
    const FIRST_LENGTH: usize = 4;
    let letter = || char::from(LETTERS[fastrand::usize(..LETTERS.len())]);
    let mut id = stem.replace('.', "_") + "_";
    id.extend(std::iter::repeat_with(letter).take(FIRST_LENGTH));
    while is_taken(&id) {
        id.push(letter());
    }
    id
}

/// `wanted`, or else the first free one of `wanted 2`, `wanted 3` and so on.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted} {number}");
    }
    name
}
