//! The least that makes printed HLSL a shader.

use fxloom::compile::{Mode, Program, compile};
use fxloom::document::Effect;
use fxloom::library::Library;
use fxloom::print::{self, Dialect, Host, Level, StageCode, TextureRead};
use fxloom::types::Type;

struct Plain<'a>(&'a Program);

impl Host for Plain<'_> {
    fn dialect(&self) -> Dialect {
        Dialect::Hlsl
    }

    fn uniform(&self, slot: usize, _ty: Type) -> String {
        self.0.params[slot].identifier.clone()
    }

    fn sample(&self, read: &TextureRead<'_>) -> String {
        let (name, uv) = (&self.0.textures[read.texture].identifier, read.uv);
        match read.level {
            Level::Auto => format!("{name}.Sample(fx_sampler, {uv})"),
            Level::Exact(level) => format!("{name}.SampleLevel(fx_sampler, {uv}, {level})"),
            Level::Gradient(x, y) => format!("{name}.SampleGrad(fx_sampler, {uv}, {x}, {y})"),
        }
    }

    fn texture_size(&self, _texture: usize, _passed: &[String]) -> String {
        "fx_size".to_owned()
    }

    fn ddy(&self, native: String) -> String {
        format!("(-{native})")
    }
}

/// The first pass's vertex and fragment shaders. All that they are given is a uniform.
pub fn stages(effect: &Effect) -> [String; 2] {
    let program = compile(effect, Library::builtin(), Mode::Export).program;
    let code = print::pass(&program, &program.passes[0], &Plain(&program));
    let stage = |stage: &StageCode, varyings: &[print::Varying], semantic: &str, result: String| {
        let params = program.params.iter().map(|param| (param.identifier.as_str(), param.ty));
        let inputs = stage.inputs.iter().map(|input| (input.name(), input.ty()));
        let given = params.chain(inputs).chain(varyings.iter().map(|it| (it.name.as_str(), it.ty)));
        let uniforms: String =
            given.map(|(name, ty)| format!("{} {name};\n", Dialect::Hlsl.type_name(ty))).collect();
        let textures: String =
            program.textures.iter().map(|it| format!("Texture2D {};\n", it.identifier)).collect();
        format!(
            "SamplerState fx_sampler;\nfloat2 fx_size;\n{uniforms}{textures}{}float4 main() : {semantic} {{\n{}    return {result};\n}}\n",
            print::declarations([stage]),
            stage.body
        )
    };
    let position = code.position.as_deref().unwrap_or("0.0, 0.0, 0.0");
    [
        stage(&code.vertex, &[], "SV_Position", format!("float4({position}, 1.0)")),
        stage(
            &code.fragment,
            &code.varyings,
            "SV_Target",
            format!("float4({}, {})", code.color, code.alpha),
        ),
    ]
}
