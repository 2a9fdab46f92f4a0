@tool
extends RefCounted
## Where an effect has got to on one object. Shaders work the time out from the clock, so a
## playing object costs nothing in a frame.
##
## A game may make hundreds of these calls in a frame, and a call in GDScript costs several times
## what the server's does. So [method play] and [method set_progress] have short ways.

## A one-shot has reached its end.
signal finished

## REPEATS until the object is seen, RUNS by itself from then, and is PLAYED once the game says so.
enum Mode { REPEATS = -1, RUNS, PLAYED }

const Clock: GDScript = preload("clock.gd")
const Settings: GDScript = preload("settings.gd")
## A loop shows its start again at 1.
const LAST_OF_LOOP: float = 0.999999
const NOT_FINITE: String = "An effect's speed, time and progress must be finite numbers."

## Whether it has all of its object's nodes.
var is_whole: bool = false
## What it last gave its nodes.
var uniform: Vector4 = Vector4(0.0, 1.0, 0.0, Mode.REPEATS)

var _effect: ShaderMaterial
var _settings: Settings
var _duration: float
var _last_time: float
var _clock: Clock
var _buffers: RefCounted
var _object_id: int
var _kept_in: Dictionary = {}
## Each holds this too, until it calls [method let_go].
var _instances: Array[RefCounted] = []
var _mode: Mode = Mode.REPEATS
var _start: float = 0.0
var _time_at_start: float = 0.0
var _speed: float = 1.0
var _is_held: bool = false
var _has_ended: bool = false
var _ends_at: float = INF
var _on_end: Callable = _end
## Set while its one node is a 3D one that has the playback as an instance uniform.
var _node: GeometryInstance3D
var _geometry: RID
var _uniform_name: StringName


func _init(effect: ShaderMaterial, object: Node, clock: Clock) -> void:
	_effect = effect
	_settings = effect.settings
	_duration = _settings.duration
	_last_time = _duration * (1.0 if _settings.plays_once else LAST_OF_LOOP)
	_clock = clock
	_buffers = effect.buffers
	_object_id = object.get_instance_id()
	clock.half_wrapped.connect(_renew)


func play(speed: float = 1.0) -> void:
	if not is_finite(speed):
		push_error(NOT_FINITE)
		return
	_speed = speed
	_set_state(Mode.PLAYED, _duration if speed < 0.0 else 0.0, false, false)
	if _buffers:
		_buffers.restart(self)


func pause() -> void:
	_take_over(true)


func resume() -> void:
	_take_over(false)


func seek(seconds: float) -> void:
	_set_state(Mode.PLAYED, maxf(0.0, seconds), _is_held, false)
	if _buffers:
		_buffers.follow(self)


func set_progress(progress: float) -> void:
	var time: float = clampf(progress * _duration, 0.0, _last_time)
	if _is_held and not _has_ended and _node and not is_nan(time):
		_time_at_start = time
		uniform = Vector4(0.0, 0.0, time, 1.0)
		RenderingServer.instance_geometry_set_shader_parameter(_geometry, _uniform_name, uniform)
	else:
		_set_state(Mode.PLAYED, time, true, false)
	if _buffers:
		_buffers.follow(self)


func stop() -> void:
	_speed = absf(_speed)
	_set_state(Mode.PLAYED, 0.0, true, false)
	if _buffers:
		_buffers.follow_unless_led(self)


func get_time() -> float:
	if _mode == Mode.REPEATS:
		if _settings.plays_once or not has_nodes():
			return 0.0
		return _buffers.unplayed_time(_clock.now) if _buffers else _clock.shown
	var time: float = _time_at_start + (0.0 if _is_held else _speed * (_clock.now - _start))
	return maxf(time, 0.0) if _settings.plays_once else time


func get_progress() -> float:
	if _follows_parameter():
		var set_to: Variant = _effect.get_shader_parameter(_settings.progress_parameter)
		return 0.0 if set_to == null else set_to
	var turns: float = get_time() / _duration
	return minf(turns, 1.0) if _settings.plays_once else fposmod(turns, 1.0)


func is_playing() -> bool:
	return not (_is_held or _has_ended or _follows_parameter()) and has_nodes()


## For the material: false if the game has assigned another material since the last frame.
func is_applied() -> bool:
	if _node and _node.material_override == _effect:
		return is_whole
	for instance: RefCounted in _instances:
		if not instance.is_applied():
			return false
	return is_whole


## For the other scripts.
func has_nodes() -> bool:
	return _instances.any(func(it: RefCounted) -> bool: return is_instance_valid(it.node))


## For the other scripts: the object's own values.
func values() -> Dictionary:
	return _instances[0].values


## For the other scripts: lists it by its object's instance id, for as long as it has nodes.
func keep_in(playbacks: Dictionary) -> void:
	if _instances and _object_id not in playbacks:
		_kept_in = playbacks
		_kept_in[_object_id] = self


## For the other scripts: makes it the playback of these instances too.
func take(instances: Array) -> void:
	for instance: RefCounted in instances:
		var former: RefCounted = instance.playback
		if former == self:
			continue
		if former != null:
			if _instances.is_empty():
				former.call(&"_hand_over", self)
			former.let_go(instance)
		instance.playback = self
		_instances.append(instance)
	is_whole = not instances.is_empty()
	follow_instances()
	_renew()


## For the other scripts.
func let_go(instance: RefCounted) -> void:
	_instances.erase(instance)
	is_whole = false
	follow_instances()
	if _instances.is_empty():
		_rewind()
		_kept_in.erase(_object_id)
		_kept_in = {}


## For the other scripts: its instances, or the way that one takes the playback, have changed.
func follow_instances() -> void:
	_node = null
	if _instances.size() == 1 and _instances[0].geometry and is_instance_valid(_instances[0].node):
		_node = _instances[0].node
		_geometry = _instances[0].geometry
		_uniform_name = _instances[0].playback_uniform


## For the other scripts: a one-shot that the game has not played starts when its object appears.
func appear() -> void:
	if _mode == Mode.REPEATS:
		_set_state(Mode.RUNS, 0.0, false, false)
		if _buffers:
			_buffers.restart(self)


## For the other scripts: it starts again when the object is back.
func disappear() -> void:
	if _mode == Mode.RUNS:
		_rewind()


func _rewind() -> void:
	_mode = Mode.REPEATS
	_speed = 1.0
	_is_held = false
	_has_ended = false
	_ends_at = INF


func _hand_over(other: RefCounted) -> void:
	if _mode != Mode.REPEATS:
		other.set(&"_speed", _speed)
		other.call(&"_set_state", _mode, get_time(), _is_held, _has_ended)


func _take_over(is_held: bool) -> void:
	if _follows_parameter():
		_set_state(Mode.PLAYED, get_progress() * _duration, is_held, false)
	else:
		_set_state(Mode.PLAYED, get_time(), is_held, _has_ended)
	if _buffers:
		_buffers.follow_unless_led(self)


# Counting from now again keeps it right when the clock wraps.
func _renew() -> void:
	if _mode != Mode.REPEATS:
		_set_state(_mode, get_time(), _is_held, _has_ended)


func _set_state(mode: Mode, time: float, is_held: bool, has_ended: bool) -> void:
	if not is_finite(time):
		push_error(NOT_FINITE)
		return
	_mode = mode
	_start = _clock.now
	_time_at_start = time
	_is_held = is_held
	_has_ended = has_ended
	_ends_at = INF
	if has_ended and (_speed < 0.0 or not _settings.reads_time):
		# Objects at rest get equal values, and so can share a copy of the material.
		uniform = Vector4(0.0, 0.0, minf(time, _duration), mode)
	elif is_held or _speed == 0.0:
		uniform = Vector4(0.0, 0.0, time, mode)
	else:
		uniform = Vector4(_clock.shown, _speed, time, mode)
		if _settings.plays_once and not has_ended:
			_ends_at = _start + ((_duration if _speed > 0.0 else 0.0) - time) / _speed
			_clock.call_at(_ends_at, _on_end)
	if _node:
		RenderingServer.instance_geometry_set_shader_parameter(_geometry, _uniform_name, uniform)
	elif _settings.reads_clock:
		for instance: RefCounted in _instances:
			instance.set_playback(uniform)


func _end() -> void:
	# A later call may have moved the end.
	if _ends_at > _clock.now:
		return
	_ends_at = INF
	_has_ended = true
	# It joins the others that have ended in their copy of the material.
	if not _node and _instances and _instances[0].playback_uniform.is_empty():
		_renew()
	# A listener may take the effect off, and with that drop the last reference to this.
	var playback: RefCounted = self
	var object: Object = instance_from_id(_object_id)
	if object and (_mode == Mode.PLAYED or not _follows_parameter()):
		playback.finished.emit()
		if object:
			_effect.emit_signal(&"finished", object)


func _follows_parameter() -> bool:
	if _mode == Mode.PLAYED or _settings.autoplay_parameter.is_empty():
		return false
	var autoplay: Variant = _effect.get_shader_parameter(_settings.autoplay_parameter)
	return autoplay != null and not autoplay
