//! Compiles each pass's four inputs, applying the rules that every target would otherwise repeat.

use super::graph::Scope;
use super::operand::Given;
use super::{Compiler, ProgramPass, StepId};
use crate::document::{Domain, Effect, Pass};
use crate::ir::Constant;
use crate::library::pass_inputs;
use crate::types::{Blend, Fault, Place, SceneInput, Type};

const MOST_PASSES: usize = 64;

impl Compiler<'_> {
    pub(super) fn passes<'a>(&mut self, effect: &'a Effect, scope: &Scope<'a>) {
        if effect.passes.len() > MOST_PASSES {
            self.faults.push(Fault::new(
                Place::Effect,
                format!("an effect can have at most {MOST_PASSES} passes"),
            ));
        }
        for (index, pass) in effect.passes.iter().enumerate().take(MOST_PASSES) {
            let place = |_: &Self, port: &str| Place::Pass { index, port: Some(port.to_owned()) };
            let givens = self.inputs(scope, &pass.inputs, Some(pass_inputs()), place);
            match self.pass(index, pass, &givens) {
                Ok(compiled) if pass.enabled => self.builder.program.passes.push(compiled),
                Ok(_) => {}
                Err(message) => {
                    self.faults.push(Fault::new(Place::Pass { index, port: None }, message))
                }
            }
        }
    }

    fn pass(
        &mut self,
        index: usize,
        pass: &Pass,
        givens: &[Given<'_>],
    ) -> Result<ProgramPass, String> {
        let ports = pass_inputs();
        let mut optional = |port: usize| match givens[port] {
            Given::Nothing => Ok(None),
            ref given => self.operand(&ports[port], given, 1).map(Some),
        };
        let (clip, position) = (optional(2)?, optional(3)?);
        let position =
            position.filter(|&position| self.fits_vertex_stage(position, "a pass's position"));

        let blend = pass.state.blend;
        let mut color = self.operand(&ports[0], &givens[0], 1)?;
        let mut alpha = match &givens[1] {
            _ if blend == Blend::Opaque => self.builder.constant(Constant::float(1.0)),
            given if self.type_of(given) == Some(Type::Vec4) => {
                let rgba = self.any(given)?;
                self.builder.swizzle(rgba, [3; 4], 1)
            }
            given => self.operand(&ports[1], given, 1)?,
        };
        alpha = self.builder.helper("clamp_to_unit", 1, vec![alpha])?;
        if self.builder.program.domain == Domain::Sprite {
            (color, alpha) = self.tinted(color, alpha, blend)?;
        }
        if blend == Blend::Multiply {
            color = self.builder.helper("faded_to_white", 1, vec![color, alpha])?;
        }
        Ok(ProgramPass {
            name: pass.name.clone(),
            index,
            state: pass.state,
            color,
            alpha,
            clip,
            position,
        })
    }

    fn tinted(
        &mut self,
        color: StepId,
        alpha: StepId,
        blend: Blend,
    ) -> Result<(StepId, StepId), String> {
        let builder = &mut self.builder;
        let tint = builder.scene(SceneInput::VertexColor)?;
        let (rgb, opacity) = (builder.convert(tint, Type::Vec3), builder.swizzle(tint, [3; 4], 1));
        let mut color = builder.helper("multiply", 3, vec![color, rgb])?;
        if blend == Blend::Premultiplied {
            let opacity = builder.convert(opacity, Type::Vec3);
            color = builder.helper("multiply", 3, vec![color, opacity])?;
        }
        Ok((
            color,
            if blend == Blend::Opaque {
                alpha
            } else {
                builder.helper("multiply", 1, vec![alpha, opacity])?
            },
        ))
    }
}
