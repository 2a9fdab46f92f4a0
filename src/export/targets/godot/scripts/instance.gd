@tool
extends RefCounted
## One effect on one node, with the values that the node has of its own.
##
## They go in instance uniforms, which keep the node in its batch. Any value that has none goes in
## a copy of the material. The Compatibility renderer's shaders reach those of only 16 nodes, so
## there the effects declare none.

const Copies: GDScript = preload("copies.gd")
const Playback: GDScript = preload("playback.gd")
const Settings: GDScript = preload("settings.gd")
const Slots: GDScript = preload("slots.gd")

const PLAYBACK: StringName = &"fx_playback"
const NUMBERS: Array[int] = [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]

var node: Node
var effect: ShaderMaterial
var playback: Playback
var values: Dictionary[StringName, Variant] = {}
## Those of the values that are in a copy.
var copied: Dictionary = {}
## The instance uniforms in use, by their parameters.
var uniforms: Dictionary[StringName, StringName] = {}
var playback_uniform: StringName
## Set where the playback is an instance uniform of a 3D node.
var geometry: RID

var _settings: Settings
var _slot: int
var _shown: Material
## For each slot, the uniforms and the macros that it has whatever the values are.
var _recipes: Dictionary[int, Array] = {}
var _leases: Dictionary[int, Copies.Lease] = {}
## What the node had in each slot that is drawn with a copy, by instance id.
var _replaced: Dictionary[int, int] = {}


func _init(drawn: Node, material: ShaderMaterial) -> void:
	node = drawn
	effect = material
	_settings = material.settings
	if RenderingServer.get_current_rendering_method() != "gl_compatibility":
		uniforms = _settings.instance_uniforms
	if _settings.sprite_reader != null and node is CanvasItem:
		node.draw.connect(draw)


## With [code]null[/code] the node takes the material's again.
func set_value(parameter: StringName, value: Variant) -> void:
	if not is_instance_valid(node):
		return
	if parameter in uniforms:
		_set_uniform(uniforms[parameter], value)
	elif value == null:
		copied.erase(parameter)
	else:
		copied[parameter] = value
	if value == null:
		values.erase(parameter)
	else:
		values[parameter] = value
	if parameter not in uniforms:
		draw()
	if parameter in _settings.shadow_parameters and node is GeometryInstance3D:
		# A lamp keeps its shadow map until it hears that the node changed, which this tells it.
		node.cast_shadow = node.cast_shadow


## The same for the playback, which a game may set on hundreds of nodes in a frame.
func set_playback(value: Vector4) -> void:
	if geometry and is_instance_valid(node):
		RenderingServer.instance_geometry_set_shader_parameter(geometry, playback_uniform, value)
	else:
		set_value(PLAYBACK, value)


## Whether a slot that had the effect at the last look still has that material.
func is_applied() -> bool:
	if not is_instance_valid(node):
		return false
	return Slots.drawn_with(node, _slot) == _shown


## Follows what the node is drawn with. [param is_shared] says that it has other effects too.
func follow(recipes: Dictionary[int, Array], is_shared: bool) -> void:
	_recipes = recipes
	if is_shared and not uniforms.is_empty():
		# Its effects would all read the same instance uniforms.
		_note_playback()
		_clear_uniforms()
		uniforms = {}
		copied.merge(values)
		copied[&"fx_ignores_instance"] = true
	_slot = recipes.keys()[0]
	_shown = Slots.drawn_with(node, _slot)
	playback_uniform = uniforms.get(PLAYBACK, &"")
	geometry = node.get_instance() if playback_uniform and node is GeometryInstance3D else RID()
	if playback != null:
		playback.follow_instances()
	draw()


## The node no longer has the effect, or is gone.
func drop() -> void:
	_note_playback()
	if playback != null:
		playback.let_go(self)
	playback = null
	if is_instance_valid(node):
		_clear_uniforms()
		for slot: int in _leases.keys():
			_restore(slot)
	node = null
	_shown = null


## Gives each slot the copy that it needs, if any.
func draw() -> void:
	if not is_instance_valid(node) or (copied.is_empty() and _is_plain()):
		return
	for slot: int in _leases.keys():
		if slot not in _recipes:
			_restore(slot)
	for slot: int in _recipes:
		var recipe: Array = _recipes[slot]
		if _settings.sprite_reader != null and node is CanvasItem and node.is_inside_tree():
			recipe = _settings.sprite_reader.recipe(node, effect)
		# A part's own uniforms are in the material that it was given.
		if copied.is_empty() and (is_same(recipe, _recipes[slot]) or recipe[1].is_empty()):
			_restore(slot)
			continue
		# Let go first, its material comes back with the new values.
		_leases.erase(slot)
		_leases[slot] = effect.copies.lease(recipe[1], recipe[2], copied, Copies.ALL_PASSES)
		_replaced[slot] = _assigned_id(slot)
		Slots.draw_with(node, slot, _leases[slot].material)


## Assigning the same material again has the server draw with that, and not with the copy.
func keep_copies_on() -> void:
	for slot: int in _leases:
		Slots.draw_with(node, slot, _leases[slot].material)


# Setting it on a 3D node keeps no record, to be quick.
func _note_playback() -> void:
	if geometry and playback != null:
		values[PLAYBACK] = playback.uniform


func _is_plain() -> bool:
	return _leases.is_empty() and _settings.sprite_reader == null


func _restore(slot: int) -> void:
	# Assigning another material has put the server right already.
	if slot in _leases and _replaced[slot] == _assigned_id(slot):
		Slots.draw_with(node, slot, Slots.assigned(node, slot))
	_leases.erase(slot)


func _assigned_id(slot: int) -> int:
	var material: Material = Slots.assigned(node, slot)
	return 0 if material == null else material.get_instance_id()


# Going straight to the server keeps these values out of a saved scene.
func _set_uniform(uniform: StringName, value: Variant) -> void:
	if node is CanvasItem:
		var item: RID = node.get_canvas_item()
		if value == null:
			value = RenderingServer.canvas_item_get_instance_shader_parameter_default_value(
				item, uniform
			)
		RenderingServer.canvas_item_set_instance_shader_parameter(item, uniform, value)
	else:
		var drawn: RID = node.get_instance()
		if value == null:
			value = RenderingServer.instance_geometry_get_shader_parameter_default_value(
				drawn, uniform
			)
		RenderingServer.instance_geometry_set_shader_parameter(drawn, uniform, value)


func _clear_uniforms() -> void:
	for parameter: StringName in values:
		if parameter not in uniforms:
			continue
		# The node's next effect may have set it already.
		if is_same(node.get_instance_shader_parameter(uniforms[parameter]), values[parameter]):
			_set_uniform(uniforms[parameter], null)
