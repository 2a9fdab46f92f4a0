//! Finds Project To Ground, for which an engine gets a helper that follows the real ground.

use super::usage::stages;
use crate::compile::{Op, Program, StepId};

const NODE: &str = "project_to_ground";
const HEIGHT_PORT: &str = "ground_y";

pub struct Ground {
    /// The parameter that gives the ground's height, as an index into `Program::params`.
    /// Without one, a helper can only widen the bounds.
    pub height: Option<usize>,
}

impl Ground {
    /// `None` unless a Project To Ground node moves the vertices of some pass.
    pub fn of(program: &Program) -> Option<Self> {
        let op = |step: StepId| &program.step(step).op;
        let moving = stages(program, &program.passes).into_iter().filter(|(_, at)| at.vertex);
        moving.into_iter().find_map(|(step, _)| match op(step) {
            Op::Call(function, arguments) if function.name.starts_with(NODE) => {
                let mut ports = function.locals.iter().zip(arguments);
                let height = ports.find(|(port, _)| port.name == HEIGHT_PORT);
                let height = height.and_then(|(_, &argument)| match op(argument) {
                    Op::Uniform(slot) => Some(*slot),
                    _ => None,
                });
                Some(Self { height })
            }
            _ => None,
        })
    }
}
