extends Node3D
## An effect with layers, which are its children. It plays them as one.

## A one-shot has reached its end.
signal finished

const Runtime: GDScript = preload("runtime.gd")
const Slots: GDScript = preload("slots.gd")

## On an object, the instance id of the effect that last played its passes there.
const PLAYED_BY: StringName = &"_fx_played_by"

## Whether it plays once it is ready and visible. Otherwise it waits at its start.
@export var autoplay: bool = true
## Whether a one-shot frees itself at its end, as a spawned one does.
@export var frees_itself: bool = false
## What takes the passes that are not layers, if the effect has any.
@export var object: Node3D
## Those passes.
@export_storage var object_material: ShaderMaterial
## Those that the graph has and no material does. A game may go on setting them.
@export_storage var unread_parameters: PackedStringArray

## Those that were set on this effect, by name.
var _values: Dictionary[StringName, Variant] = {}
var _has_started: bool = false
var _waits_to_be_seen: bool = false
## The object that has its passes.
var _applied_to: Node3D


## For an effect's spawner.
static func spawn(scenes: Dictionary, variant: StringName, parent: Node3D) -> Node3D:
	var effect: Node3D = _instantiate(scenes, variant, parent)
	if effect != null:
		effect.object = parent
		effect.play()
	return effect


## For an effect's spawner.
static func spawn_at(
	scenes: Dictionary, variant: StringName, parent: Node, place: Variant
) -> Node3D:
	if place is not Vector3 and place is not Transform3D:
		push_error("An effect is spawned at a Vector3 or a Transform3D, not at %s." % [place])
		return null
	var effect: Node3D = _instantiate(scenes, variant, parent)
	if effect != null:
		var placed: Transform3D = Transform3D(Basis(), place) if place is Vector3 else place
		effect.set(&"global_transform" if effect.is_inside_tree() else &"transform", placed)
		effect.reset_physics_interpolation()
		effect.play()
	return effect


func _ready() -> void:
	if _has_started:
		return
	if autoplay and is_visible_in_tree():
		play()
	else:
		stop()
		_waits_to_be_seen = autoplay


func _notification(what: int) -> void:
	if what == NOTIFICATION_VISIBILITY_CHANGED and _waits_to_be_seen and is_visible_in_tree():
		play()
	elif what == NOTIFICATION_PREDELETE and _has_object():
		_remove_from_object()


## Plays from the start, or backwards from the end if [param speed] is negative.
func play(speed: float = 1.0) -> void:
	_has_started = true
	_waits_to_be_seen = false
	var ends: Array[Signal] = []
	for layer: Node in _layers():
		ends.append(layer.material_override.play(layer, speed).finished)
	if not ends.is_empty() and not ends[0].is_connected(_end):
		ends[0].connect(_end)
	_apply_to_object(speed)


func pause() -> void:
	_call_parts(&"pause", [])


func resume() -> void:
	_call_parts(&"resume", [])


## Goes on from there, unless it is paused or stopped.
func seek(seconds: float) -> void:
	_call_parts(&"seek", [seconds])


## Holds the effect at [param progress], from 0 to 1.
func set_progress(progress: float) -> void:
	_call_parts(&"set_progress", [progress])


## Holds the effect at its start, without [signal finished].
func stop() -> void:
	_call_parts(&"stop", [])


## Seconds since it was played.
func get_time() -> float:
	return _ask(&"get_time", 0.0)


func get_progress() -> float:
	return _ask(&"get_progress", 0.0)


func is_playing() -> bool:
	return _ask(&"is_playing", false)


## Gives this effect its own value of a parameter, or with [code]null[/code] the materials'.
func set_parameter(parameter: StringName, value: Variant) -> void:
	if not _is_parameter(parameter):
		push_error("The effect has no parameter %s." % parameter)
		return
	_values[parameter] = value
	var parts: Dictionary[Node, ShaderMaterial] = _parts()
	for node: Node in parts:
		if _has(parts[node], parameter):
			parts[node].set_instance_parameter(node, parameter, value)


func get_parameter(parameter: StringName) -> Variant:
	var parts: Dictionary[Node, ShaderMaterial] = _parts()
	for node: Node in parts:
		if _has(parts[node], parameter):
			return parts[node].get_instance_parameter(node, parameter)
	return _values.get(parameter)


static func _instantiate(scenes: Dictionary, variant: StringName, parent: Node) -> Node3D:
	if variant not in scenes:
		var names: String = ", ".join(scenes.keys().slice(1)) if scenes.size() > 1 else "none"
		push_error('The effect has no variant "%s". It has: %s.' % [variant, names])
		return null
	if parent == null:
		push_error("An effect needs a node to be spawned under.")
		return null
	var effect: Node3D = scenes[variant].instantiate()
	effect.frees_itself = true
	# Its spawner plays it, once it is in its place.
	effect.set(&"_has_started", true)
	parent.add_child(effect)
	return effect


static func _has(material: ShaderMaterial, parameter: StringName) -> bool:
	return material != null and material.get_shader_parameter(parameter) != null


func _is_parameter(parameter: StringName) -> bool:
	for layer: Node in _layers():
		if _has(layer.material_override, parameter):
			return true
	return _has(object_material, parameter) or parameter in unread_parameters


# The game may have freed a layer, or given it another material.
func _layers() -> Array[Node]:
	var layers: Array[Node] = []
	for child: Node in get_children():
		var material: Material = child.material_override if child.has_meta(Slots.LAYER) else null
		if material != null and material.has_method(&"play"):
			layers.append(child)
	return layers


func _parts() -> Dictionary[Node, ShaderMaterial]:
	var parts: Dictionary[Node, ShaderMaterial] = {}
	for layer: Node in _layers():
		parts[layer] = layer.material_override
	if _has_object():
		parts[_applied_to] = object_material
	return parts


func _call_parts(method: StringName, arguments: Array) -> void:
	if not _has_started:
		play()
	_waits_to_be_seen = false
	var parts: Dictionary[Node, ShaderMaterial] = _parts()
	for node: Node in parts:
		parts[node].callv(method, [node] + arguments)


func _ask(method: StringName, otherwise: Variant) -> Variant:
	for layer: Node in _layers():
		return layer.material_override.call(method, layer)
	return otherwise


func _apply_to_object(speed: float) -> void:
	if _has_object() and _applied_to != object:
		_remove_from_object()
	if object_material == null or not is_instance_valid(object):
		return
	var earlier: Node3D = instance_from_id(object.get_meta(PLAYED_BY, 0))
	# A duplicate of an object has its metadata too.
	if earlier != null and earlier != self and earlier.get(&"_applied_to") == object:
		earlier.call(&"_remove_from_object")
	_applied_to = object
	object.set_meta(PLAYED_BY, get_instance_id())
	object_material.play(object, speed)
	for parameter: StringName in _values:
		if _has(object_material, parameter):
			object_material.set_instance_parameter(object, parameter, _values[parameter])


func _remove_from_object() -> void:
	_applied_to.remove_meta(PLAYED_BY)
	for node: Node in _applied_nodes():
		Slots.take_off(node)
		Runtime.current().instances.look_at(node)


# A later effect on the object takes it over.
func _has_object() -> bool:
	if (
		not is_instance_valid(_applied_to)
		or _applied_to.get_meta(PLAYED_BY, 0) != get_instance_id()
	):
		return false
	return not _applied_nodes().is_empty()


# A later effect may have taken some of the object's nodes.
func _applied_nodes() -> Array[Node]:
	return Slots.drawn_nodes(_applied_to).filter(
		func(node: Node) -> bool:
			return node.has_meta(Slots.EFFECT) and node.get_meta(Slots.EFFECT) == object_material
	)


func _end() -> void:
	finished.emit()
	# A listener may have played it again.
	if frees_itself and not is_playing():
		queue_free()
