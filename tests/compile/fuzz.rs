//! Seeded mutations of real input. Whatever the text, nothing panics, and what compiles is valid.
//!
//! `FXLOOM_FUZZ_SECONDS=600 cargo test --test compile fuzz` keeps each going for that long.

use std::time::{Duration, Instant};

use fxloom::compile::{Mode, evaluate};
use fxloom::document::Node;

use crate::code_nodes::{SAMPLES, code};
use crate::mutation::mutated;
use crate::other_languages;
use crate::pasted::samples;
use crate::support::*;

const ROUNDS: u64 = 600;

fn fuzz(make: impl Fn(&mut fastrand::Rng) -> Node) {
    let seconds =
        std::env::var("FXLOOM_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let (mut rounds, mut accepted) = (0, 0);
    while rounds < ROUNDS || Instant::now() < end {
        let node = make(&mut fastrand::Rng::with_seed(rounds));
        let outcome = std::panic::catch_unwind(|| {
            let compiled = compiled(
                &only(node.clone()),
                if rounds % 2 == 0 { Mode::Preview } else { Mode::Export },
            );
            evaluate(&compiled.program, compiled.program.passes[0].color, &At([0.3, 0.6]));
            validate(&compiled).map(|()| compiled.diagnostics.is_empty())
        });
        match outcome {
            Ok(Ok(was_accepted)) => accepted += u64::from(was_accepted),
            Ok(Err(error)) => panic!("seed {rounds}: {:?}\n{error}", node.settings),
            Err(_) => panic!("seed {rounds}: {:?}", node.settings),
        }
        rounds += 1;
    }
    println!("{rounds} rounds, {accepted} accepted");
    assert!(accepted > rounds / 50 && accepted < rounds, "{accepted} of {rounds} were accepted");
}

/// Each of the library's documented functions, and the samples up to each of theirs.
fn functions() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/nodes")).unwrap();
    let mut texts: Vec<String> =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    texts.sort();
    let nodes = texts
        .iter()
        .flat_map(|text| text.split("\n\n"))
        .filter(|item| item.starts_with("///"))
        .map(str::to_owned);
    let (shared, samples) = SAMPLES.split_at(SAMPLES.find("/// Loops").unwrap());
    nodes
        .chain(samples.split("\n\n").map(|sample| format!("{shared}{sample}")).cycle().take(120))
        .collect()
}

fn is_in_comment(text: &[String], at: usize) -> bool {
    let line_start =
        text[..at].iter().rposition(|piece| piece == "\n").map_or(0, |newline| newline + 1);
    text[line_start] == "/"
}

#[test]
fn annotations() {
    let seeds = functions();
    fuzz(|random| code(&mutated(&seeds, random, is_in_comment)));
}

#[test]
fn lifting() {
    let seeds = functions();
    fuzz(|random| code(&mutated(&seeds, random, |text, at| !is_in_comment(text, at))));
}

#[test]
fn loops_pointers_and_bits() {
    // Without the other documented functions, in which a change would go unseen.
    let alone = |(_, text): (&str, &str)| {
        let (before, own) = text.rsplit_once("\n\n").unwrap();
        before
            .split("\n\n")
            .filter(|it| !it.starts_with("///"))
            .chain([own])
            .collect::<Vec<_>>()
            .join("\n")
    };
    let seeds = Vec::from_iter(samples::FILES.into_iter().flat_map(samples::functions).map(alone));
    fuzz(|random| code(&mutated(&seeds, random, |text, at| !is_in_comment(text, at))));
}

#[test]
fn expressions() {
    let seeds = [
        "sin(a * 6.28) + b",
        "mix(vec3(1, 0.5, 2e3), uv.yxy, -time ^ 2 % 0.3) >= 1 / x",
        "blur(circle(uv, vec2(0.5), .3), 0.1).xx * per_vertex(uv2)",
        "matrix_columns(invert_transform(compose_transform(world_position))).wzy - sample_texture(a).a",
        "switch(front_face, choose(3.5, 1, uv), not(0)) < clamp(pi, tau, 0) * vec4(1, 2, 3, 4)",
    ];
    let seeds = seeds.map(str::to_owned);
    fuzz(|random| expression(&mutated(&seeds, random, |_, _| true)));
}

#[test]
fn glsl_and_hlsl() {
    let texts = other_languages::samples::samples().into_iter().map(|it| it.text);
    let shadertoy = [
        include_str!("../import/shadertoy/march.glsl"),
        include_str!("../import/shadertoy/hash.glsl"),
    ];
    let seeds = Vec::from_iter(texts.chain(shadertoy).map(str::to_owned));
    fuzz(|random| code(&mutated(&seeds, random, |_, _| true)));
}
