@tool
extends RefCounted
## A material's buffers: the time that they follow, and the steps that bring them there.

const Buffer: GDScript = preload("buffer.gd")
const Clock: GDScript = preload("clock.gd")
const Playback: GDScript = preload("playback.gd")
const Runtime: GDScript = preload("runtime.gd")
const Settings: GDScript = preload("settings.gd")
const Steps: GDScript = preload("steps.gd")
const Target: GDScript = preload("target.gd")

## In steps. A time that rounding has left just short of a step still takes it.
const SLACK: float = 0.001

## Whether the last frame left steps for the next.
var is_behind: bool = false

var _settings: Settings
var _buffers: Dictionary[String, Buffer] = {}
## For each pass, its buffer and how often it has run.
var _written: Array[Buffer] = []
var _runs: PackedInt64Array = []
var _frame: int = 0
## In seconds.
var _time: float = 0.0
## The clock at time 0 for objects that the game has not played, or NAN while nothing uses them.
var _start: float = NAN
## A playback holds the material, which holds this.
var _followed: WeakRef = weakref(null)
var _had_leader: bool = false
var _was_played: bool = false
var _was_in_tree: bool = false
var _sensor: Target
var _is_drawn: bool = false


func _init(settings: Settings) -> void:
	_settings = settings
	var targets: Array = settings.buffer_passes.map(func(it: Array) -> String: return it[0])
	for name: String in settings.buffers:
		_buffers[name] = Buffer.new(settings.buffers[name], targets.count(name))
	for name: String in targets:
		_written.append(_buffers[name])
	_runs.resize(targets.size())


func texture(name: String) -> Texture2D:
	return _buffers[name].game_texture()


## Their time goes on.
func clear() -> void:
	for buffer: Buffer in _buffers.values():
		buffer.clear()


## The game has played [param playback] from its start.
func restart(playback: Playback) -> void:
	follow(playback)
	_rewind()


func follow(playback: Playback) -> void:
	_followed = weakref(playback)
	_was_played = true


func follow_unless_led(playback: Playback) -> void:
	if _leader() == null:
		follow(playback)


## What a loop shows on an object that the game has not played, when the clock reads [param now].
func unplayed_time(now: float) -> float:
	return _time if is_nan(_start) else now - _start


## Takes this frame's steps. False while nothing uses them.
func update(effect: ShaderMaterial, is_in_tree: bool, steps: Steps) -> bool:
	_frame += 1
	_sense(effect, steps)
	var is_used: bool = is_in_tree or _is_drawn or _buffers.values().any(_is_watched)
	_was_in_tree = _was_in_tree or is_in_tree
	if is_used:
		_keep_time(effect)
		_step(effect, steps)
	else:
		_rest()
	for buffer: Buffer in _buffers.values():
		buffer.finish(_frame, steps.draw)
		effect.copies.send(buffer.uniform, buffer.texture())
	return is_used


func _keep_time(effect: ShaderMaterial) -> void:
	var clock: Clock = Runtime.current().clock_of(effect)
	var leader: Playback = _leader()
	# They go on from where an object that is gone has left them.
	if is_nan(_start) or (_had_leader and leader == null):
		_start = clock.now - _time
	_had_leader = leader != null
	_time = leader.get_time() if leader else clock.now - _start
	if _settings.plays_once and not _was_played:
		_time = fposmod(_time, _settings.duration)
	if _settings.reads_clock:
		var shown: float = fposmod(clock.now - _start, Clock.WRAP)
		effect.copies.send(&"fx_playback", Vector4(clock.shown, 1.0, shown, Playback.Mode.REPEATS))


func _step(effect: ShaderMaterial, steps: Steps) -> void:
	for index: int in _runs.size():
		if _runs[index] > _runs_due(index):
			_rewind()
	var index: int = _next_pass()
	var uniforms: Dictionary = {} if index < 0 else _uniforms(effect)
	while index >= 0:
		for buffer: Buffer in _buffers.values():
			uniforms[buffer.uniform] = buffer.texture()
		var written: Buffer = _written[index]
		if not written.swap(_frame):
			break
		_runs[index] += 1
		uniforms[&"fx_step_time"] = fmod(_runs[index] / written.rate, Clock.WRAP)
		written.current.prepare(_settings.buffer_passes[index][1], uniforms)
		steps.draw(written.current)
		index = _next_pass()
	is_behind = index >= 0


# The pass whose next run is due and the earliest, or -1.
func _next_pass() -> int:
	var next: int = -1
	var earliest: float = INF
	for index: int in _runs.size():
		var time: float = (_runs[index] + 1) / _written[index].rate
		if time < earliest and _runs[index] < _runs_due(index):
			next = index
			earliest = time
	return next


func _runs_due(index: int) -> int:
	return maxi(floori(_time * _written[index].rate + SLACK), 0)


func _uniforms(effect: ShaderMaterial) -> Dictionary:
	var leader: Playback = _leader()
	var uniforms: Dictionary = {}
	uniforms.merge(leader.values() if leader else {})
	uniforms.merge(effect.copies.uniforms())
	for uniform: StringName in uniforms:
		if uniforms[uniform] is Texture:
			uniforms[uniform] = uniforms[uniform].get_rid()
	return uniforms


func _rewind() -> void:
	clear()
	_runs.fill(0)


# Once its nodes are gone it starts afresh. What was only seen being drawn may be just out of view.
func _rest() -> void:
	_start = NAN
	is_behind = false
	if _was_in_tree:
		_was_in_tree = false
		_was_played = _leader() != null
		_time = 0.0
		_runs.fill(0)
		for buffer: Buffer in _buffers.values():
			buffer.free_images()


func _leader() -> Playback:
	var playback: Playback = _followed.get_ref()
	return playback if playback != null and playback.has_nodes() else null


# Finds a use that no node tells of, as in a CSG shape or a GridMap: Godot updates this viewport
# only after it has drawn a material that holds its texture.
func _sense(effect: ShaderMaterial, steps: Steps) -> void:
	if _sensor == null:
		_sensor = Target.new(Target.MIN_SIZE)
		var area: Rect2 = Rect2(Vector2.ZERO, Target.MIN_SIZE)
		RenderingServer.canvas_item_set_visibility_notifier(
			_sensor.item, true, area, _set_drawn.bind(true), _set_drawn.bind(false)
		)
		steps.activate(_sensor, RenderingServer.VIEWPORT_UPDATE_WHEN_VISIBLE)
	effect.copies.send(&"fx_sensor", _sensor.texture)


func _set_drawn(is_drawn: bool) -> void:
	_is_drawn = is_drawn


static func _is_watched(buffer: Buffer) -> bool:
	return buffer.is_watched()
