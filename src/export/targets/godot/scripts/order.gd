@tool
extends RefCounted
## Sorts a mesh's transparent passes together among the other transparent objects.
##
## Godot orders the passes of one instance only by their priority, which also outranks distance.
## So each pass gets an instance of its own, a little nearer than the last, which only the
## rendering server knows of. Until then the material's priorities draw the earlier passes first.

const Copies: GDScript = preload("copies.gd")
const Instance: GDScript = preload("instance.gd")
const Slots: GDScript = preload("slots.gd")

## How much nearer each pass is sorted than the one before.
const STEP: float = 0.002
const NOTHING: String = """
shader_type spatial;
render_mode unshaded;
void vertex() { POSITION = vec4(2.0, 2.0, 2.0, 1.0); }
"""

var _search: Callable
var _instances: Dictionary[Instance, bool] = {}
var _splits: Dictionary[MeshInstance3D, Split] = {}
var _nothing: ShaderMaterial = ShaderMaterial.new()


func _init(instances: RefCounted) -> void:
	_search = instances.search
	instances.added.connect(_notice)
	instances.dropped.connect(_forget)
	_nothing.shader = Shader.new()
	_nothing.shader.code = NOTHING


func add(_node: Node) -> void:
	pass


func remove(node: Node) -> void:
	if node is MeshInstance3D:
		_release(node)


func update() -> void:
	for mesh: MeshInstance3D in _splits.keys():
		var instance: Instance = _splits[mesh].instance
		if _splits[mesh].settings != _settings(instance):
			_release(mesh)
			# An effect that moves to another mesh keeps its reference count.
			if not instance.is_applied():
				_search.call()
	for instance: Instance in _instances:
		if is_instance_valid(instance.node) and instance.node not in _splits:
			_split(instance)
	var models: Dictionary[Node, Array] = {}
	for mesh: MeshInstance3D in _splits:
		models.get_or_add(mesh if mesh.owner == null else mesh.owner, []).append(_splits[mesh])
	for parts: Array in models.values():
		_place(parts)


func feed(_material: ShaderMaterial) -> void:
	pass


# The overlapping meshes of one scene are sorted as one, so that a model's parts hide each other.
func _place(parts: Array) -> void:
	var has_moved: bool = false
	for part: Split in parts:
		has_moved = part.follow() or has_moved
	if not has_moved:
		return
	for part: Split in parts:
		var bounds: AABB = part.bounds
		var before: AABB = AABB()
		while bounds != before:
			before = bounds
			for other: Split in parts:
				if bounds.intersects(other.bounds) and not bounds.grow(STEP).encloses(other.bounds):
					bounds = bounds.merge(other.bounds)
		part.sort_within(bounds)


func _notice(instance: Instance) -> void:
	var is_sorted: bool = instance.effect.settings.first_sorted_pass >= 0
	if is_sorted and instance.node is MeshInstance3D and not Engine.is_editor_hint():
		_instances[instance] = true


func _forget(instance: Instance) -> void:
	if _instances.erase(instance) and is_instance_valid(instance.node):
		_release(instance.node)


# What seldom changes. When it does, the mesh is split afresh.
func _settings(instance: Instance) -> Array:
	var mesh: MeshInstance3D = instance.node
	var settings: Array = [
		mesh.is_visible_in_tree(), mesh.mesh, mesh.get_skin_reference(), mesh.layers, mesh.lod_bias
	]
	for surface: int in mesh.get_surface_override_material_count():
		settings.append(mesh.get_active_material(surface))
	settings.append(instance.copied.duplicate())
	return settings


func _split(instance: Instance) -> void:
	var mesh: MeshInstance3D = instance.node
	if not (mesh.is_inside_tree() and mesh.is_visible_in_tree()):
		return
	var slots: Dictionary[int, Array] = Slots.recipes(mesh)
	var recipes: Array[Array] = []
	for surface: int in mesh.get_surface_override_material_count():
		var recipe: Array = slots.get(Slots.WHOLE, slots.get(surface, [null]))
		recipes.append(recipe if recipe[0] == instance.effect else [])
	if recipes.count([]) == recipes.size():
		return
	var passes: Array[Material] = instance.effect.copies.chain()
	var first: int = instance.effect.settings.first_sorted_pass
	var split: Split = Split.new(instance, _settings(instance))
	for recipe: Array in recipes:
		split.solids.append(null if recipe.is_empty() else _copy(split, recipe, 0, first))
	for index: int in range(first, passes.size()):
		var materials: Array[Material] = []
		for recipe: Array in recipes:
			materials.append(_copy(split, recipe, index, index + 1))
			materials[-1].render_priority = passes[-1].render_priority
		split.add_pass(materials)
	_splits[mesh] = split


func _copy(split: Split, recipe: Array, first: int, end: int) -> Material:
	if recipe.is_empty() or first >= mini(end, recipe[0].copies.chain().size()):
		return _nothing
	var values: Dictionary = split.instance.copied
	split.leases.append(recipe[0].copies.lease(recipe[1], recipe[2], values, Vector2i(first, end)))
	return split.leases[-1].material


func _release(mesh: MeshInstance3D) -> void:
	if mesh not in _splits:
		return
	var instance: Instance = _splits[mesh].instance
	for slot: int in range(Slots.WHOLE, mesh.get_surface_override_material_count()):
		Slots.draw_with(mesh, slot, Slots.assigned(mesh, slot))
	_splits.erase(mesh)
	if instance in _instances:
		instance.draw()


## A mesh that draws its solid passes itself, and an instance for each of the others.
class Split:
	var instance: Instance
	var settings: Array
	var leases: Array[Copies.Lease] = []
	## For each surface that has the effect.
	var solids: Array[Material] = []
	## In the world.
	var bounds: AABB

	var _mesh: MeshInstance3D
	var _state: Array = []
	var _instances: Array[RID] = []
	var _values: Dictionary[StringName, Variant] = {}

	func _init(whole: Instance, mesh_settings: Array) -> void:
		instance = whole
		_mesh = whole.node
		settings = mesh_settings

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			for drawn: RID in _instances:
				RenderingServer.free_rid(drawn)

	func add_pass(materials: Array[Material]) -> void:
		var scenario: RID = _mesh.get_world_3d().scenario
		var drawn: RID = RenderingServer.instance_create2(_mesh.get_base(), scenario)
		for surface: int in materials.size():
			var material: RID = materials[surface].get_rid()
			RenderingServer.instance_set_surface_override_material(drawn, surface, material)
		if _mesh.get_skin_reference() != null:
			var skeleton: RID = _mesh.get_skin_reference().get_skeleton()
			RenderingServer.instance_attach_skeleton(drawn, skeleton)
		RenderingServer.instance_set_layer_mask(drawn, _mesh.layers)
		RenderingServer.instance_geometry_set_lod_bias(drawn, _mesh.lod_bias)
		RenderingServer.instance_geometry_set_cast_shadows_setting(drawn, int(_mesh.cast_shadow))
		RenderingServer.instance_geometry_set_visibility_range(
			drawn,
			_mesh.visibility_range_begin,
			_mesh.visibility_range_end,
			_mesh.visibility_range_begin_margin,
			_mesh.visibility_range_end_margin,
			int(_mesh.visibility_range_fade_mode)
		)
		_instances.append(drawn)

	## Whether it has changed since the last frame.
	func follow() -> bool:
		# The game may have assigned the same material again.
		var own: RID = _mesh.get_instance()
		if _mesh.material_override != null:
			RenderingServer.instance_geometry_set_material_override(own, solids[0].get_rid())
		for surface: int in solids.size():
			if solids[surface] != null:
				var solid: RID = solids[surface].get_rid()
				RenderingServer.instance_set_surface_override_material(own, surface, solid)
		for uniform: StringName in instance.uniforms.values():
			_hand_on(uniform, _mesh.get_instance_shader_parameter(uniform))
		var place: Transform3D = _mesh.get_global_transform_interpolated()
		var state: Array = [place, _mesh.transparency, _mesh.sorting_offset]
		for shape: int in _mesh.get_blend_shape_count():
			state.append(_mesh.get_blend_shape_value(shape))
		if state == _state:
			return false
		_state = state
		bounds = place * (_mesh.custom_aabb if _mesh.custom_aabb.has_volume() else _mesh.get_aabb())
		for index: int in _instances.size():
			var drawn: RID = _instances[index]
			RenderingServer.instance_set_transform(drawn, place)
			RenderingServer.instance_geometry_set_transparency(drawn, _mesh.transparency)
			var offset: float = _mesh.sorting_offset + index * STEP
			RenderingServer.instance_set_pivot_data(drawn, offset, true)
			for shape: int in _mesh.get_blend_shape_count():
				RenderingServer.instance_set_blend_shape_weight(drawn, shape, state[3 + shape])
		return true

	## The middle of the bounds is what is sorted. Skinning may reach beyond them.
	func sort_within(model: AABB) -> void:
		var place: Transform3D = _state[0]
		if place.basis.determinant() != 0.0:
			var room: float = model.get_longest_axis_size() / 2.0 + _mesh.extra_cull_margin
			var box: AABB = place.affine_inverse() * model.grow(room)
			for drawn: RID in _instances:
				RenderingServer.instance_set_custom_aabb(drawn, box)

	func _hand_on(uniform: StringName, value: Variant) -> void:
		if value != null and not is_same(value, _values.get(uniform)):
			_values[uniform] = value
			for drawn: RID in _instances:
				RenderingServer.instance_geometry_set_shader_parameter(drawn, uniform, value)
