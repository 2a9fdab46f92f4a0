//! Changes a text at random, for the fuzzers.

const ODD_PIECES: [&str; 30] = [
    "0",
    "-1",
    "1e38",
    "1e-45",
    "2147483647",
    "0.0",
    "T",
    "Texture",
    "Branch",
    "uv",
    "(",
    ")",
    "{",
    "}",
    ",",
    ";",
    ".",
    "|",
    ":",
    "=",
    "é",
    "\n",
    "/*",
    "///",
    "@",
    "true",
    "proven",
    "vec3f",
    "array",
    "_",
];

fn pieces(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let in_word = |letter: &char| letter.is_alphanumeric() || *letter == '_';
    letters.chunk_by(|a, b| in_word(a) && in_word(b)).map(|piece| piece.iter().collect()).collect()
}

/// Most changes swap a piece for one of its own sort, so that many results still parse.
pub fn mutated(
    seeds: &[String],
    random: &mut fastrand::Rng,
    may_change: impl Fn(&[String], usize) -> bool,
) -> String {
    let mut text = pieces(&seeds[random.usize(..seeds.len())]);
    let sort = |piece: &str| {
        piece
            .chars()
            .next()
            .map(|first| (first.is_alphabetic(), first.is_numeric(), "+-*/%<>".contains(first)))
    };
    for _ in 0..random.usize(1..4) {
        let places: Vec<usize> =
            (0..text.len()).filter(|&at| text[at] != " " && may_change(&text, at)).collect();
        let Some(&at) = random.choice(&places) else { break };
        let donors = pieces(&seeds[random.usize(..seeds.len())]);
        match random.u8(..10) {
            0 => drop(text.remove(at)),
            1 => text.insert(at, ODD_PIECES[random.usize(..ODD_PIECES.len())].into()),
            2 => text[at] = ODD_PIECES[random.usize(..ODD_PIECES.len())].into(),
            3 => drop(text.splice(
                at..at,
                donors.into_iter().skip(random.usize(..200)).take(random.usize(..24)),
            )),
            _ => {
                let alike: Vec<&String> = text
                    .iter()
                    .chain(&donors)
                    .filter(|piece| sort(piece) == sort(&text[at]))
                    .collect();
                text[at] = alike[random.usize(..alike.len())].clone();
            }
        }
    }
    text.concat()
}
