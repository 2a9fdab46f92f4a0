//! What the roles of a pass add to the code that lowering gives it.

use super::entry::MeshPass;
use crate::export::text::applicable;
use crate::lower::Output;

/// What one role of a pass adds to its varyings and to the end of each stage.
pub struct Part {
    pub fields: &'static str,
    pub vertex: &'static str,
    pub fragment: &'static str,
}

const NOTHING: Part = Part { fields: "", vertex: "", fragment: "" };

const MESH_NORMAL: Part =
    Part { vertex: "    float3 fx_out_normal = fx_unity_normal(fx_in.normal);\n", ..NOTHING };

const PLACED: Part =
    Part { vertex: "    fx_out.fx_clip = fx_project(fx_out_position);\n", ..NOTHING };

const TWO_SIDED: Part = Part {
    fragment: "    fx_out_normal = fx_is_front ? fx_out_normal : -fx_out_normal;\n",
    ..NOTHING
};

/// An Unlit pass has no normal of its own for URP's normals texture.
const UNLIT_NORMAL: Part = Part {
    fields: "#if defined(FX_NORMALS)\n    float3 fx_normal : FX_NORMAL;\n#endif\n",
    vertex: "#if defined(FX_NORMALS)\n    fx_out.fx_normal = fx_out_normal;\n#endif\n",
    fragment: "#if defined(FX_NORMALS)\n    float3 fx_out_normal = fx_in.fx_normal;\n#endif\n",
};

const SOLID: Part = Part {
    fields: "#if defined(FX_MOTION)
    float4 fx_now : FX_NOW;
    float4 fx_before : FX_BEFORE;
#endif
",
    vertex: "    fx_out.fx_clip = fx_project_solid(fx_out_position, fx_out_normal);
#if defined(FX_MOTION)
    fx_out.fx_now = fx_project_steadily(fx_out_position);
#endif
",
    fragment: "#if defined(FX_SHADOW) || defined(FX_DEPTH)
    fx_out_color = (float4)fx_in.fx_clip.z;
#elif defined(FX_NORMALS)
    fx_out_color = fx_stored_normal(fx_out_normal);
#elif defined(FX_MOTION)
    fx_out_color = fx_motion(fx_in.fx_now, fx_in.fx_before);
#endif
",
};

const META: Part = Part {
    fields: "",
    vertex: "#if defined(FX_META)
    fx_out.fx_clip = fx_unwrap(fx_in.position, fx_in.second.xy, fx_in.third.xy);
#endif
",
    fragment: "#if defined(FX_META)
    fx_out_color = fx_bounce(fx_out_color.rgb, fx_out_metallic, fx_out_roughness, fx_out_emission);
#endif
",
};

/// The 2D Renderer has no light for a mesh, and shows its colours as they are.
const LIT: Part = Part {
    fields: "#if defined(FX_LIT)\n    FxLighting fx_lighting;\n#endif\n",
    vertex: "#if defined(FX_LIT)
    fx_out.fx_lighting = fx_lighting_of_vertex(fx_out_position, fx_out_normal, fx_in.second.xy, fx_in.third.xy);
#endif
",
    fragment: "#if defined(FX_LIT)
    fx_out_color.rgb = fx_shade(fx_in.fx_lighting, fx_in.fx_clip, fx_out_position, fx_out_normal, fx_out_view,
        fx_out_color.rgb, fx_out_metallic, fx_out_roughness, fx_out_emission, fx_out_occlusion);
#elif !defined(FX_META)
    fx_out_color.rgb += fx_out_emission;
#endif
",
};

/// The fog's own colour is drawn once, with the first light.
const FOG: Part = Part {
    fields: "    float fx_depth_in_fog : FX_FOG_DEPTH;\n",
    vertex: "    fx_out.fx_depth_in_fog = fx_fog_depth(fx_out_position);\n",
    fragment: "#if defined(FX_ADD)
    fx_out_color = fx_fog_additive(fx_out_color, fx_fog(fx_in.fx_depth_in_fog));
#elif defined(FX_LIT)
    fx_out_color = {{fog}}(fx_out_color, fx_fog(fx_in.fx_depth_in_fog));
#endif
",
};

const PREMULTIPLIED: Part =
    Part { fragment: "    fx_out_color = fx_premultiply(fx_out_color);\n", ..NOTHING };

/// The rest are for a pass that gives each pixel's position, where all is worked out for that point.
const LIT_AT_PIXEL: Part = Part {
    fragment: "#if defined(FX_LIT)
    fx_in.fx_lighting = fx_lighting_of_vertex(fx_out_pixel_position, fx_out_normal, (float2)0.0, (float2)0.0);
#endif
",
    ..NOTHING
};

const FOG_AT_PIXEL: Part = Part {
    fragment: "    fx_in.fx_depth_in_fog = fx_fog_depth(fx_out_pixel_position);\n",
    ..NOTHING
};

const FACET_NORMAL: Part = Part {
    fragment: "    float3 fx_out_normal = fx_facet_normal(fx_out_pixel_position);\n",
    ..NOTHING
};

const PLACED_PIXEL: Part = Part {
    fragment: "    fx_out_depth = fx_pixel_depth(fx_project(fx_out_pixel_position));\n",
    ..NOTHING
};

const SOLID_PIXEL: Part = Part {
    fragment:
        "    fx_out_depth = fx_pixel_depth(fx_project_solid(fx_out_pixel_position, fx_out_normal));
#if defined(FX_SHADOW) || defined(FX_DEPTH)
    fx_out_color = (float4)fx_out_depth;
#elif defined(FX_MOTION)
    fx_out_color = fx_pixel_motion(fx_out_pixel_position);
#endif
",
    ..NOTHING
};

/// In the order of their code.
pub fn of(mesh: &MeshPass<'_>, is_two_sided: bool) -> Vec<Part> {
    let MeshPass { pass, is_solid, .. } = *mesh;
    let (is_lit, gives_depth) = (pass.surface.is_some(), pass.pixel_position.is_some());
    let parts = [
        ((is_lit || is_solid) && !mesh.shader.vertex.has(Output::Normal), MESH_NORMAL),
        (is_two_sided, TWO_SIDED),
        (is_lit && gives_depth, LIT_AT_PIXEL),
        (is_lit, LIT),
        (mesh.is_fogged() && gives_depth, FOG_AT_PIXEL),
        (mesh.is_fogged(), FOG),
        (is_lit && pass.state.blend.weighs_by_alpha(), PREMULTIPLIED),
        (is_solid && !is_lit, if gives_depth { FACET_NORMAL } else { UNLIT_NORMAL }),
        (is_solid, SOLID),
        (!is_solid, PLACED),
        (gives_depth, if is_solid { SOLID_PIXEL } else { PLACED_PIXEL }),
        (is_solid && is_lit && !gives_depth, META),
    ];
    applicable(parts).collect()
}
