//! A sky, what reflects it, and the shadow of a pass that gives its own depth.

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;

use crate::board::{Board, place};
use crate::dawn::{DawnEffect, DawnEnvironment, DawnMaterial, DawnPlayback};
use crate::depth_output::DepthOutputMaterial;
use crate::reflection::ReflectionMaterial;

pub fn sky(board: &mut Board) {
    board.world().insert_resource(GlobalAmbientLight::NONE);
    let sun = Transform::IDENTITY.looking_to(Vec3::new(0.0, -0.6, 0.8), Vec3::Y);
    board.world().spawn((DirectionalLight { illuminance: 0.0, ..default() }, sun));
    let mirror = board.world().add_asset::<ReflectionMaterial>(ReflectionMaterial::default());
    for (cell, turn) in [(0, 0.5), (9, -0.5)] {
        let quad = board.spawn(cell, &mirror);
        board.entity(quad).insert(place(cell).with_rotation(Quat::from_rotation_y(turn)));
    }
    let white = board.world().add_asset::<StandardMaterial>(Color::WHITE);
    board.spawn(5, &white);
    let sky = board.world().add_asset::<DawnMaterial>(DawnMaterial::default());
    let camera = board.camera;
    // An orthographic camera would see one direction. This one frames the same cells.
    let lens = PerspectiveProjection { fov: 2.0 * 0.5_f32.atan(), ..default() };
    board.entity(camera).insert(Projection::from(lens));
    board.entity(camera).insert((DawnEffect(sky), DawnPlayback::held_at(0.25)));
    board.settle();
    let [left, right] = [[0.25, 0.6, 0.0], [0.25, 0.6, 1.0]];
    board.look().has(50, 0.5, left).has(59, 0.5, right).has(0, 0.5, [0.0; 3]).has(5, 0.5, [0.0; 3]);

    board.entity(camera).insert(DawnEnvironment { size: 64, ..default() });
    board.settle();
    let picture = board.look();
    picture.has(0, 0.5, right).has(9, 0.5, left);
    let lit = picture.color(5, 0.5);
    assert!(lit.abs_diff_eq(Vec3::new(0.25, 0.6, 0.5), 0.1), "{lit}");
    board.get::<DawnPlayback>(camera).set_progress(0.75);
    board.look().has(50, 0.5, [0.75, 0.6, 0.0]).has(9, 0.5, [0.75, 0.6, 0.0]);

    board.entity(camera).remove::<DawnEffect>();
    board.look().has(50, 0.5, [0.0; 3]).has(9, 0.5, [0.0; 3]).has(5, 0.5, [0.0; 3]);
}

pub fn depth(board: &mut Board) {
    let camera = board.camera;
    board.entity(camera).insert((DepthPrepass, NormalPrepass, MotionVectorPrepass));
    board.world().insert_resource(GlobalAmbientLight::NONE);
    // It throws the shadow two rows up.
    let sun = DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() };
    let cascades =
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 14.0, ..default() };
    let heading = Transform::IDENTITY.looking_to(Vec3::new(0.0, 1.0, -1.0), Vec3::Y);
    board.world().spawn((sun, cascades.build(), heading));
    let white = board.world().add_asset::<StandardMaterial>(Color::WHITE);
    let wall = board.spawn(0, &white);
    board.entity(wall).insert(Transform::from_xyz(0.0, 0.0, -2.0).with_scale(Vec3::splat(10.0)));
    let ball = board.world().add_asset::<DepthOutputMaterial>(DepthOutputMaterial::default());
    let cube = Mesh3d(board.world().add_asset(Cuboid::from_length(2.0)));
    board.world().spawn((cube, MeshMaterial3d(ball)));
    board.settle();
    let picture = board.look();
    // The cube's shadow would cover both.
    assert_eq!([0.1, 0.85].map(|across| picture.color(75, across).x < 0.1), [true, false]);
    // The ball's side toward the sun is lit, and the cube hides none of the wall.
    let (ball, wall) = (picture.color(45, 0.1), picture.color(45, 0.85));
    assert!(ball.x > 0.2 && ball.y < ball.x / 2.0, "{ball}");
    assert!(wall.min_element() > 0.3, "{wall}");
}
