// What a pixel of a tile sees: the flat mesh, or a ball of radius 1 at the origin.

fn fx_ball_point(at: vec2f) -> vec3f {
    let eye = fx_frame.world_from_view[3].xyz;
    let outline_slope = inverseSqrt(dot(eye, eye) - 1.0);
    let ray = normalize(vec3f((2.0 * at - 1.0) * outline_slope / fx_ball_size, -1.0));
    let nearest = eye - ray * dot(eye, ray);
    return normalize(nearest - ray * sqrt(max(1.0 - dot(nearest, nearest), 0.0)));
}

fn fx_tile_surface(tile: fx_TilePixel) -> fx_Surface {
    let axes = fx_frame.world_from_object;
    var vertex = fx_Vertex(
        vec3f(2.0 * tile.at - 1.0, 0.0), vec3f(0.0, 0.0, 1.0), vec4f(1.0, 0.0, 0.0, 1.0), tile.at, tile.at, vec4f(1.0),
        axes[0].xyz, axes[1].xyz, axes[2].xyz, axes[3].xyz, fx_frame.tile_tint, vec4f(fx_frame.tile_age), fx_frame.tile_age,
    );
    if tile.subject.y != 0u {
        let point = fx_ball_point(tile.at);
        vertex.position = point;
        vertex.normal = point;
        vertex.tangent = vec4f(point.z, 0.0, -point.x, 1.0);
        vertex.uv = vec2f(0.5 * atan2(point.x, point.z), asin(clamp(point.y, -1.0, 1.0))) / radians(180.0) + 0.5;
        vertex.uv2 = vertex.uv;
    }
    return fx_place(vertex);
}
