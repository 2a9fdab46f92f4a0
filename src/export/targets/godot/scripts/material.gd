@tool
extends ShaderMaterial
## What every effect's material can do: go on an object and come off it, play there, and have
## other values there. An object is a node with all that is under it.

## A one-shot has reached its end on [param object].
signal finished(object: Node)

const Copies: GDScript = preload("copies.gd")
const Instance: GDScript = preload("instance.gd")
const Playback: GDScript = preload("playback.gd")
const Runtime: GDScript = preload("runtime.gd")
const Settings: GDScript = preload("settings.gd")
const Slots: GDScript = preload("slots.gd")

## Godot's export of a game does not see what a script preloads.
@export_storage var dependencies: Array[GDScript] = []
@export_storage var buffer_shaders: Array[Shader] = []

## The light to follow. Left empty, it is each world's first visible [DirectionalLight3D].
var light: DirectionalLight3D
## The effect's own script fills these in.
var settings: Settings = Settings.new()
## For the other scripts.
var copies: Copies = Copies.new(self)
## For the other scripts, by the object's instance id.
var playbacks: Dictionary[int, Playback] = {}
## For the other scripts. Null if the effect has none.
var buffers: RefCounted


func _init() -> void:
	if settings.buffer_keeper != null:
		buffers = settings.buffer_keeper.new(settings)
	Runtime.enlist(self)
	# Reloading the material puts its saved values back.
	changed.connect(copies.forget)


## Puts the effect on [param object], in place of any other. Each part of a model keeps its own
## textures, and follows this material's parameters.
func apply(object: Node) -> void:
	var nodes: Array[Node] = Slots.nodes_for(self, object)
	if nodes.is_empty() and settings.domain == Settings.Domain.FULLSCREEN:
		push_error("%s is not an instance of the fullscreen effect's scene." % object)
	elif nodes.is_empty() and settings.domain == Settings.Domain.SKY:
		push_error("%s has no WorldEnvironment for the sky." % object)
	for node: Node in nodes:
		Slots.take_off(node)
		Slots.put_on(node, self)
		Runtime.current().instances.look_at(node)
	# Its parts then end as one.
	if settings.plays_once:
		_playback(object, false)


## Gives [param object] back the materials that it had before [method apply] or [method play].
func remove(object: Node) -> void:
	for node: Node in Slots.drawn_nodes(object):
		Slots.take_off(node)
		Runtime.current().instances.look_at(node)


## Plays from the start, or backwards from the end if [param speed] is negative, and first puts
## the effect on [param object] if it is not there. The result has a [signal finished] of its own.
func play(object: Node, speed: float = 1.0) -> Playback:
	var playback: Playback = playbacks.get(object.get_instance_id())
	if not playback or not playback.is_applied():
		playback = _playback(object, true)
	playback.play(speed)
	return playback


func pause(object: Node) -> void:
	_known_playback(object, false).pause()


func resume(object: Node) -> void:
	_known_playback(object, false).resume()


## Goes on from there, unless it is paused or stopped.
func seek(object: Node, seconds: float) -> void:
	_known_playback(object, true).seek(seconds)


## Holds the effect at [param progress], from 0 to 1.
func set_progress(object: Node, progress: float) -> void:
	var playback: Playback = playbacks.get(object.get_instance_id())
	if not playback or not playback.is_whole:
		playback = _playback(object, true)
	playback.set_progress(progress)


## Holds the effect at its start, without [signal finished].
func stop(object: Node) -> void:
	_known_playback(object, false).stop()


## Seconds since the effect was played on [param object].
func get_time(object: Node) -> float:
	return _shown_playback(object).get_time()


func get_progress(object: Node) -> float:
	return _shown_playback(object).get_progress()


func is_playing(object: Node) -> bool:
	return _shown_playback(object).is_playing()


## Gives [param object] its own value of a parameter, or with [code]null[/code] this material's.
func set_instance_parameter(object: Node, parameter: StringName, value: Variant) -> void:
	var type: Variant.Type = copies.type_of(parameter)
	if type == TYPE_NIL:
		push_error("The effect has no parameter %s." % parameter)
		return
	if type in Instance.NUMBERS and typeof(value) in Instance.NUMBERS:
		value = type_convert(value, type)
	if value != null and typeof(value) != type:
		var types: Array[String] = [type_string(type), type_string(typeof(value))]
		push_error("The parameter %s takes %s, not %s." % [parameter, types[0], types[1]])
		return
	for instance: Instance in _instances(object, value != null):
		instance.set_value(parameter, value)


func get_instance_parameter(object: Node, parameter: StringName) -> Variant:
	for instance: Instance in _instances(object, false):
		if parameter in instance.values:
			return instance.values[parameter]
	return get_shader_parameter(parameter)


## A buffer's texture, of half floats. It follows the buffer for as long as you hold it.
func get_buffer(buffer: String) -> Texture2D:
	if buffer not in settings.buffers:
		push_error('The effect has no buffer "%s".' % buffer)
		return null
	return buffers.texture(buffer)


## Sets every buffer to 0. Their time goes on.
func clear_buffers() -> void:
	if buffers:
		buffers.clear()


func _instances(object: Node, applies: bool) -> Array[Instance]:
	var found: Array[Instance] = Runtime.current().instances.under(object, self)
	if found.is_empty() and applies:
		apply(object)
		found = Runtime.current().instances.under(object, self)
	return found


# One playback for all of the object's nodes, which goes on from where the first of them was.
func _playback(object: Node, applies: bool) -> Playback:
	var instances: Array[Instance] = _instances(object, applies)
	var playback: Playback = playbacks.get(object.get_instance_id())
	if playback == null:
		playback = Playback.new(self, object, Runtime.current().clock_of(self))
	playback.take(instances)
	playback.keep_in(playbacks)
	return playback


# As these calls may come in every frame, they search the object only when something has changed.
func _known_playback(object: Node, applies: bool) -> Playback:
	var playback: Playback = playbacks.get(object.get_instance_id())
	return playback if playback != null and playback.is_whole else _playback(object, applies)


func _shown_playback(object: Node) -> Playback:
	var playback: Playback = playbacks.get(object.get_instance_id())
	if playback != null and playback.is_whole:
		return playback
	for instance: Instance in _instances(object, false):
		if instance.playback != null:
			return instance.playback
	return _playback(object, false)
