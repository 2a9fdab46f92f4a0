//! Input

/// UV
/// The mesh's texture coordinates, from (0, 0) at the bottom-left. A warp or filter rebinds them.
/// @kind uv
/// @alias texcoord, texture coordinate
/// @uses uv
/// @out uv: The coordinates.
fn mesh_uv(uv: vec2f) -> vec2f { return uv; }

/// Second UV
/// The mesh's second set of texture coordinates, often used for lightmaps and masks.
/// @kind uv2
/// @alias uv1, lightmap uv
/// @uses uv2
/// @out uv: The coordinates.
fn mesh_uv2(uv2: vec2f) -> vec2f { return uv2; }

/// Third UV
/// The mesh's third set of texture coordinates. On a mesh without one, each engine gives its own stand-in.
/// @kind uv3
/// @alias texcoord2
/// @uses mesh_uv3
/// @out uv: The coordinates.
fn third_uv(mesh_uv3: vec2f) -> vec2f { return mesh_uv3; }

/// Fourth UV
/// The mesh's fourth set of texture coordinates. On a mesh without one, each engine gives its own stand-in.
/// @kind uv4
/// @alias texcoord3
/// @uses mesh_uv4
/// @out uv: The coordinates.
fn fourth_uv(mesh_uv4: vec2f) -> vec2f { return mesh_uv4; }

/// Time
/// Seconds since the effect was played. It wraps at 3,600 so that it stays precise; Panner, Phase and Oscillate cross the wrap without a jump.
/// @kind time
/// @alias clock
/// @uses time
/// @out seconds: From 0 to 3,600.
fn elapsed(time: f32) -> f32 { return time; }

/// Progress
/// 0 to 1 over the effect's duration. A one-shot then holds 1, and a loop starts again.
/// @kind progress
/// @alias normalized time, playhead, timeline, one shot
/// @uses effect_progress
/// @out progress: From 0 to 1.
fn played_share(effect_progress: f32) -> f32 { return effect_progress; }

// In an export, the material's own progress shows until something plays the effect.
fn shown_progress(running: f32, is_played: f32, autoplay: bool, still: f32) -> f32 {
    return select(saturate(still), running, autoplay || is_played > 0.5);
}

/// Position
/// The world-space position of the surface, before any pass moves it.
/// @kind position
/// @alias world position, vertex position
/// @uses world_position
/// @out position: In world units, with Y up.
fn surface_position(world_position: vec3f) -> vec3f { return world_position; }

/// Rest Position
/// The surface's position in its object, before skinning and morphs, so that a pattern sticks to a moving character.
/// @kind rest_position
/// @alias bind pose, pre-skinned position, object position, local position
/// @uses rest_position
/// @out position: In the object's own space.
fn position_at_rest(rest_position: vec3f) -> vec3f { return rest_position; }

/// Normal
/// The surface's normal, in world space.
/// @kind normal
/// @alias normal vector
/// @uses world_normal
/// @out normal: Unit length.
fn surface_normal(world_normal: vec3f) -> vec3f { return world_normal; }

struct Frame { tangent: vec3f, bitangent: vec3f, normal: vec3f }

/// Tangent Frame
/// The surface's tangent, bitangent and normal, in world space.
/// @alias tbn, bitangent = bitangent, binormal = bitangent
/// @uses world_tangent
/// @uses world_normal
/// @out tangent: Along +u.
/// @out bitangent: Along +v.
/// @out normal: Out of the surface.
fn tangent_frame(world_tangent: vec4f, world_normal: vec3f) -> Frame {
    let along = safe_normalize_vec3(world_tangent.xyz - world_normal * dot(world_tangent.xyz, world_normal));
    return Frame(along, cross(world_normal, along) * select(1.0, -1.0, world_tangent.w < 0.0), world_normal);
}

/// Vertex Colour
/// The colour painted on the mesh, a sprite's tint or a particle's colour.
/// @kind vertex_color
/// @alias tint, particle color, modulate, instance color
/// @uses vertex_color
/// @out rgba = .xyzw: Colour and alpha.
/// @out rgb = .xyz: The colour alone.
/// @out a = .w: The alpha alone.
fn mesh_color(vertex_color: vec4f) -> vec4f { return vertex_color; }

/// Particle Age
/// How far through its life a particle is.
/// @kind particle_age
/// @alias lifetime
/// @uses particle_age
/// @out age: 0 at birth and 1 at death.
fn age_of_particle(particle_age: f32) -> f32 { return particle_age; }

/// Particle Data
/// The per-instance vec4 that an emitter gives each particle.
/// @kind particle_data
/// @alias custom data, instance custom
/// @uses particle_data
/// @out data: The numbers.
fn data_of_particle(particle_data: vec4f) -> vec4f { return particle_data; }

/// Screen Position
/// Where the pixel is in the picture, from the bottom-left. The short-side mappings keep circles round.
/// @alias frag coord, screen uv, screen coordinates, screen space uv
/// @in mapping = Unit | Pixels | UnitShortSide | Centered | CenteredShortSide: 0..1; pixels; 0..1 on the short side; -1..1; or -1..1 on the short side.
/// @uses screen_uv
/// @uses screen_size
/// @out position: The pixel's centre.
fn screen_position(mapping: i32, screen_uv: vec2f, screen_size: vec2f) -> vec2f {
    let short_side = min(screen_size.x, screen_size.y);
    switch mapping {
        case 1: { return screen_uv * screen_size; }
        case 2: { return screen_uv * screen_size / short_side; }
        case 3: { return screen_uv * 2.0 - 1.0; }
        case 4: { return (screen_uv * 2.0 - 1.0) * screen_size / short_side; }
        default: { return screen_uv; }
    }
}

/// Screen Size
/// The picture's width and height.
/// @kind screen_size
/// @alias resolution, viewport size
/// @uses screen_size
/// @out size: In pixels.
fn size_of_screen(screen_size: vec2f) -> vec2f { return screen_size; }

struct DrawnRect { uv: vec2f, size: vec2f }

/// UI Rectangle
/// The whole rectangle that a sprite covers. Its UV stays even across a nine-slice, where the sprite's own is stretched in pieces.
/// @kind ui_rect
/// @alias nine slice, nine patch, 9-slice, rect transform size, control size
/// @uses rect_uv
/// @uses rect_size
/// @out uv: From (0, 0) at the bottom-left to (1, 1).
/// @out size: In pixels.
fn drawn_rect(rect_uv: vec2f, rect_size: vec2f) -> DrawnRect { return DrawnRect(rect_uv, rect_size); }

/// Front Face
/// Whether the pixel is on the outside of the mesh. Both sides draw when the pass culls nothing.
/// @kind front_face
/// @alias is front face, two sided
/// @uses front_face
/// @out front: On for the front.
fn is_front_face(front_face: bool) -> bool { return front_face; }

/// Light Direction
/// The direction toward the scene's main light, or toward each light where it feeds a Lit pass's `light`.
/// @kind light_direction
/// @alias sun direction, main light
/// @uses light_direction
/// @out direction: Unit length, in the world.
fn toward_light(light_direction: vec3f) -> vec3f { return light_direction; }

/// Light Colour
/// The colour of the scene's main light, times its strength. Where it feeds a Lit pass's `light`, that of each light, with its falloff.
/// @kind light_color
/// @alias sun color
/// @uses light_color
/// @out color: The colour.
fn color_of_light(light_color: vec3f) -> vec3f { return light_color; }

/// Light Shadow
/// The shadow of the scene's main light, or of each light where it feeds a Lit pass's `light`.
/// @kind light_shadow
/// @alias shadow attenuation, main light shadow, sun shadow, receive shadows
/// @uses light_shadow
/// @out light: 1 where the light arrives, and 0 in its shadow.
fn shadow_of_light(light_shadow: f32) -> f32 { return light_shadow; }

/// Ambient
/// The scene's ambient light colour.
/// @alias ambient light
/// @uses ambient_color
/// @out color: The colour.
fn ambient(ambient_color: vec3f) -> vec3f { return ambient_color; }

// Finite for a zero vector, and at no cost: the guard is the addend of the first multiply-add.
fn inverse_length(x: vec3f) -> f32 { return inverseSqrt(x.x * x.x + (x.y * x.y + (x.z * x.z + 1e-36))); }

// A cheaper `safe_normalize`, for vectors that are zero or else longer than 1e-15.
fn unit_direction(x: vec3f) -> vec3f { return x * inverse_length(x); }

// For Code nodes.
fn direction_to(start: vec3f, end: vec3f) -> vec3f { return unit_direction(end - start); }

fn is_orthographic_projection(clip_from_view: mat4x4f) -> bool { return clip_from_view[3].w != 0.0; }

fn tan_half_fov(clip_from_view: mat4x4f) -> vec2f { return 1.0 / abs(vec2f(clip_from_view[0].x, clip_from_view[1].y)); }

// The clip w at a depth: that depth in perspective, and 1 for an orthographic camera.
fn clip_w_at_depth(depth: f32, clip_from_view: mat4x4f) -> f32 { return clip_from_view[3].w - clip_from_view[2].w * depth; }

/// Direction To Camera
/// The view direction at any point, such as a vertex that a pass has moved.
/// @alias view ray, line of sight
/// @in position = world_position: The point, in the world.
/// @uses camera_position
/// @uses world_from_view
/// @uses clip_from_view
/// @out direction: Unit length, in the world.
fn direction_to_camera(position: vec3f, camera_position: vec3f, world_from_view: mat4x4f, clip_from_view: mat4x4f) -> vec3f {
    return unit_direction(vector_to_camera(position, camera_position, world_from_view, clip_from_view));
}

fn vector_to_camera(position: vec3f, camera_position: vec3f, world_from_view: mat4x4f, clip_from_view: mat4x4f) -> vec3f {
    return select(camera_position - position, world_from_view[2].xyz, is_orthographic_projection(clip_from_view));
}

/// View Direction
/// The direction from the surface toward the camera. An orthographic camera gives the same one everywhere.
/// @alias camera vector, eye vector
/// @uses view = view_direction
/// @out direction: Unit length, in the world.
fn view_direction(view: vec3f) -> vec3f { return view; }

/// Camera Position
/// Where the camera is.
/// @kind camera_position
/// @alias eye
/// @uses camera_position
/// @out position: In the world.
fn position_of_camera(camera_position: vec3f) -> vec3f { return camera_position; }

struct CameraAxes { forward: vec3f, right: vec3f, up: vec3f }

/// Camera Axes
/// The directions that the camera looks along, in the world.
/// @alias camera direction, camera forward
/// @uses world_from_view
/// @out forward: Into the picture.
/// @out right: Toward the picture's right edge.
/// @out up: Toward its top edge.
fn camera_axes(world_from_view: mat4x4f) -> CameraAxes {
    return CameraAxes(-world_from_view[2].xyz, world_from_view[0].xyz, world_from_view[1].xyz);
}

struct CameraProjection { orthographic: bool, matrix: mat4x4f }

/// Camera Projection
/// How the camera maps its own space to the picture.
/// @alias is orthographic, projection matrix, perspective
/// @uses clip_from_view
/// @out orthographic: On for an orthographic camera, and off for perspective.
/// @out matrix: From the camera's space to clip space, where x and y over w span -1..1 with y up. It gives a z of 0.
fn camera_projection(clip_from_view: mat4x4f) -> CameraProjection {
    return CameraProjection(is_orthographic_projection(clip_from_view), clip_from_view);
}

/// Camera Clip Planes
/// The nearest and the farthest distance that the camera draws.
/// @alias near plane = near, far plane = far, z near = near, z far = far
/// @uses camera_near_far
/// @out near = .x: In world units.
/// @out far = .y: In world units; 1,000 for a camera that has no far plane.
fn camera_clip_planes(camera_near_far: vec2f) -> vec2f { return camera_near_far; }

struct Placement { position: vec3f, scale: vec3f, matrix: mat4x4f }

/// Object
/// The transform of the object that the effect is drawn on: its model matrix, per instance.
/// @kind object
/// @alias object position, pivot, model matrix
/// @uses world_from_object
/// @out position: Its origin in the world.
/// @out scale: Its size along each of its own axes.
/// @out matrix: From its own space to the world.
fn object_placement(world_from_object: mat4x4f) -> Placement {
    let scale = vec3f(length(world_from_object[0].xyz), length(world_from_object[1].xyz), length(world_from_object[2].xyz));
    return Placement(world_from_object[3].xyz, scale, world_from_object);
}

/// Surface Depth
/// How far a point lies in front of the camera, along the way that it looks.
/// @alias eye depth, pixel depth, view depth
/// @in position = world_position: The point, in the world.
/// @uses world_from_view
/// @out depth: In world units.
fn surface_depth(position: vec3f, world_from_view: mat4x4f) -> f32 {
    return dot(world_from_view[3].xyz - position, world_from_view[2].xyz);
}

/// Scene Colour
/// What was drawn behind the effect. Offset its UV to refract.
/// @alias screen texture, grab pass, opaque texture, background, screen color, refraction texture
/// @uses scene = scene_color
/// @in uv = screen_uv: Where to look, 0..1 across the picture.
/// @out color: The colour there.
fn scene_color(scene: Texture, uv: vec2f) -> vec3f { return sample_level(scene, uv, 0.0).rgb; }

/// Scene Depth
/// How far away the solid scene behind the effect is, along the way that the camera looks.
/// @alias depth texture, linear eye depth
/// @uses scene = scene_depth
/// @in uv = screen_uv: Where to look, 0..1 across the picture.
/// @out depth: In world units.
fn scene_depth(scene: Texture, uv: vec2f) -> f32 { return sample_level(scene, uv, 0.0).x; }

/// Scene Position
/// The world position of the solid scene behind the effect, for decals and scans.
/// @kind scene_position
/// @alias world position from depth, reconstruct position, decal
/// @uses scene = scene_depth
/// @in uv = screen_uv: Where to look, 0..1 across the picture.
/// @uses clip_from_view
/// @uses world_from_view
/// @out position: In the world.
fn position_from_depth(scene: Texture, uv: vec2f, clip_from_view: mat4x4f, world_from_view: mat4x4f) -> vec3f {
    let depth = scene_depth(scene, uv);
    // Where the pixel's ray starts, and how it slants. Each is one multiply-add for every read of a filter.
    let scale = 1.0 / vec2f(clip_from_view[0].x, clip_from_view[1].y);
    let start = uv * (2.0 * clip_from_view[3].w * scale) - (clip_from_view[3].w + clip_from_view[3].xy) * scale;
    let slant = (clip_from_view[2].w + clip_from_view[2].xy) * scale - uv * (2.0 * clip_from_view[2].w * scale);
    return (world_from_view * vec4f(start + slant * depth, -depth, 1.0)).xyz;
}

// These two take a camera to be scaled alike along its axes, if at all.
fn camera_scale(world_from_view: mat4x4f) -> f32 { return length(world_from_view[2].xyz); }

fn point_in_view(point: vec3f, world_from_view: mat4x4f) -> vec3f {
    let from_camera = point - world_from_view[3].xyz;
    let along = vec3f(dot(from_camera, world_from_view[0].xyz), dot(from_camera, world_from_view[1].xyz), dot(from_camera, world_from_view[2].xyz));
    return along / dot(world_from_view[2].xyz, world_from_view[2].xyz);
}

// For Code nodes: the same from a field of view.
fn scene_position(scene: Texture, uv: vec2f, camera_slope: vec2f, world_from_view: mat4x4f) -> vec3f {
    let ray = vec3f((uv * 2.0 - 1.0) * camera_slope, -1.0);
    return (world_from_view * vec4f(ray * scene_depth(scene, uv), 1.0)).xyz;
}

/// Depth Fade
/// Fades where the effect nears the solid scene behind it: soft particles, shore foam, a shield's seam.
/// @alias soft particles, proximity fade, intersection, depth intersection, camera fade
/// @in distance = 0.5 in 0..2: The gap over which it fades.
/// @uses scene = scene_depth
/// @uses screen_uv
/// @in position = world_position: The surface; wire the moved position if a pass moves it.
/// @uses world_from_view
/// @out fade: 0 where they touch, rising to 1.
fn depth_fade(distance: f32, scene: Texture, screen_uv: vec2f, position: vec3f, world_from_view: mat4x4f) -> f32 {
    return linear_step(0.0, max(distance, 0.0), scene_depth(scene, screen_uv) - surface_depth(position, world_from_view));
}

/// Float
/// A constant float.
/// @kind float
/// @alias constant, value, scalar, number
/// @in value: The number.
/// @out out: The same number.
fn constant_float(value: f32) -> f32 { return value; }

/// Vector 2
/// A constant vec2 (float2).
/// @kind vec2
/// @in value: The vector.
/// @out out: The same vector.
fn constant_pair(value: vec2f) -> vec2f { return value; }

/// Vector 3
/// A constant vec3 (float3).
/// @kind vec3
/// @in value: The vector.
/// @out out: The same vector.
fn constant_triple(value: vec3f) -> vec3f { return value; }

/// Vector 4
/// A constant vec4 (float4).
/// @kind vec4
/// @in value: The vector.
/// @out out: The same vector.
fn constant_quadruple(value: vec4f) -> vec4f { return value; }

/// Colour
/// A constant colour, such as an albedo or a tint.
/// @kind color
/// @alias rgb, color constant, uniform color
/// @in value = #ffffff: The colour; above 1 is HDR.
/// @out rgba = .xyzw: Colour and alpha.
/// @out rgb = .xyz: The colour alone.
/// @out a = .w: The alpha alone.
fn constant_color(value: vec4f) -> vec4f { return value; }
