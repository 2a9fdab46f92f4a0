extends "game.gd"
## Spawns effects that have layers.

const Layered := preload("res://layered/layered.spawner.gd")
const Loop := preload("res://layered-loop/layered-loop.spawner.gd")
const Swarm := preload("res://layered-swarm/layered-swarm.spawner.gd")

var _ends: int = 0


func play() -> void:
	add_view()
	await _plays_and_leaves_nothing()
	await _a_later_effect_takes_the_object_over()
	_takes_off_only_its_own_passes()
	await _plays_where_it_was_placed()
	await _has_values_of_its_own()
	await _is_sorted_as_one_and_never_culled()
	await _particles_are_one_draw()


func _plays_and_leaves_nothing() -> void:
	var enemy: MeshInstance3D = _enemy()
	add_child(enemy)
	var empty: Image = await picture()
	var nodes: int = get_tree().get_node_count()
	var hit: Layered.Effect = Layered.spawn(enemy)
	hit.finished.connect(_count_end)
	await advance(0.51)
	hit.pause()
	var held: Image = await picture()
	await advance(5.0)
	record("paused", [empty, held, await picture()])
	expect(absf(hit.get_time() - 0.51) < 0.01 and not hit.is_playing(), "it is held")
	hit.stop()
	hit.seek(0.51)
	record("sought", [empty, held, await picture()])
	hit.set_progress(0.9)
	hit.set_progress(0.34)
	record("scrubbed", [empty, held, await picture()])
	hit.resume()
	await advance(0.9)
	expect(_ends == 0 and hit.is_playing(), "it plays on")
	await advance(0.2)
	await draw_frames(2)
	expect(_ends == 1 and not is_instance_valid(hit), "it ends once, and frees itself")
	expect(get_tree().get_node_count() == nodes, "no node is left")
	expect(enemy.get_meta_list().is_empty(), "nothing is left on the enemy")
	record("left", [held, empty, await picture()])

	var loop: Loop.Effect = Loop.spawn(enemy)
	await advance(4.0)
	expect(loop.is_playing(), "a loop goes on")
	loop.free()
	expect(enemy.material_override is StandardMaterial3D, "freeing it gives the material back")
	Layered.spawn(enemy)
	enemy.free()
	await advance(2.0)


func _a_later_effect_takes_the_object_over() -> void:
	var enemy: MeshInstance3D = _enemy()
	add_child(enemy)
	var empty: Image = await picture()
	Layered.spawn(enemy).set_parameter("heat", 0.1)
	await advance(1.0)
	var second: Layered.Effect = Layered.spawn(enemy)
	await advance(0.61)
	var after_the_first: Image = await picture(2)
	second.free()
	var alone: Layered.Effect = Layered.spawn(enemy)
	await advance(0.61)
	record("second", [empty, await picture(), after_the_first])

	exported("pulse").set_progress(enemy, 0.5)
	expect(alone.get_node("ring").material_override != null, "its layers are no part of the model")
	alone.free()
	expect(enemy.get_active_material(0) == exported("pulse"), "another effect stays on")
	enemy.free()


func _takes_off_only_its_own_passes() -> void:
	var enemy: MeshInstance3D = _enemy()
	var sword: MeshInstance3D = _enemy()
	enemy.add_child(sword)
	add_child(enemy)
	var hit: Layered.Effect = Layered.spawn(enemy)
	exported("pulse").apply(sword)
	var twin: MeshInstance3D = enemy.duplicate()
	add_child(twin)
	Layered.spawn(twin)
	expect(enemy.material_override == null, "a spawn on its duplicate leaves the enemy's on")
	hit.free()
	expect(enemy.material_override is StandardMaterial3D, "the enemy has its material back")
	expect(sword.get_active_material(0) == exported("pulse"), "a child keeps its later effect")
	enemy.free()
	twin.free()


func _plays_where_it_was_placed() -> void:
	var empty: Image = await picture()
	var place: Transform3D = Transform3D(Basis(Vector3.UP, 1.0), Vector3(0.3, 0.0, 0.0))
	var level: Node3D = with(Node3D.new(), {"position": Vector3(9.0, 9.0, 9.0)})
	add_child(level)
	Layered.spawn_at(level, place, &"ice")
	await advance(0.51)
	var spawned: Image = await picture()
	level.free()
	var placed: Node3D = load("res://layered/layered.ice.tscn").instantiate()
	placed.finished.connect(_count_end)
	add_child(with(placed, {"transform": place, "visible": false}))
	await advance(0.7)
	placed.show()
	await advance(0.51)
	record("placed", [empty, spawned, await picture()])
	await advance(1.1)
	await draw_frames(2)
	expect(_ends == 2 and is_instance_valid(placed), "a placed one ends, and stays")
	placed.free()


func _has_values_of_its_own() -> void:
	var empty: Image = await picture()
	var pictures: Array[Image] = [empty]
	for variant: StringName in [&"ice", &""]:
		var enemy: MeshInstance3D = _enemy()
		add_child(enemy)
		var hit: Layered.Effect = Layered.spawn(enemy, variant)
		var other: Layered.Effect = Layered.spawn_at(enemy, Vector3(1.0, 0.0, -2.0))
		if variant.is_empty():
			hit.set_parameter("glow", Color(0.2, 0.6, 1.0))
			hit.set_parameter("heat", 0.6)
			hit.set_parameter("unread", 1.0)
		expect(is_equal_approx(hit.get_parameter("heat"), 0.6), "it has its value")
		expect(is_equal_approx(other.get_parameter("heat"), 0.9), "another keeps the material's")
		await advance(0.51)
		pictures.append(await picture())
		enemy.free()
	record("set", pictures)


func _is_sorted_as_one_and_never_culled() -> void:
	var hit: Layered.Effect = Layered.spawn_at(self, Vector3.ZERO)
	hit.set_progress(0.4)
	var bare: Image = await picture()
	var smoked: Material = unshaded({"albedo_color": Color(0.0, 0.0, 0.0, 0.7), "transparency": 1})
	var pane: Node = solid(with(QuadMesh.new(), {"size": Vector2(9.0, 9.0)}), smoked)
	# It cuts through the layers, a little nearer than their origin.
	add_child(with(pane, {"position": Vector3(0.0, 0.0, 0.1)}))
	var sorted: Image = await picture()
	smoked.render_priority = 1
	record("pane", [bare, await picture(), sorted])
	pane.free()

	for layer: Node3D in hit.get_children():
		layer.visible = layer.name == "smoke"
	var view: Transform3D = camera.transform
	# The quad that each particle is a copy of lies behind the camera.
	camera.look_at_from_position(Vector3(0.3, 1.5, -0.7), Vector3(0.3, 1.5, -2.0))
	await draw_frames(2)
	expect(_draws() == 1, "particles are not culled by their shape's bounds")
	camera.transform = view
	hit.free()


func _particles_are_one_draw() -> void:
	var swarms: Array[Node3D] = [Swarm.spawn_at(self, Vector3.ZERO)]
	await draw_frames(2)
	expect(_draws() == 1, "100,000 particles are one draw")
	expect(_drawn(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME) == 200000, "it has them all")
	swarms.append(Swarm.spawn_at(self, Vector3.ONE, &"ice"))
	expect(swarms[0].get_child(0).mesh == swarms[1].get_child(0).mesh, "spawns share the mesh")
	for swarm: Node3D in swarms:
		swarm.free()


func _draws() -> int:
	return _drawn(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)


func _drawn(info: Viewport.RenderInfo) -> int:
	return get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, info)


func _enemy() -> MeshInstance3D:
	return solid(SphereMesh.new(), standard())


func _count_end() -> void:
	_ends += 1
