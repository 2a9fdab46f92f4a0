@tool
extends RefCounted
## One buffer of one material. Each step in a frame needs an image of its own, so there are more
## than two while it catches up.

const Target: GDScript = preload("target.gd")
const COPY: Shader = preload("copy.gdshader")

## It has the images to keep up at this frame rate, whatever its size.
const LOWEST_FRAME_RATE: float = 15.0
## A small one catches up faster, with up to this many images and this many texels in all.
const MAX_IMAGES: int = 32
const MAX_TEXELS: float = 1 << 21
## How many frames an image is kept after its last use.
const SPARE_FRAMES: int = 120

var uniform: StringName
var rate: float
## Null while the buffer is clear.
var current: Target

var _size: Vector2i
var _is_full: bool
var _max_images: int
var _images: Array[Target] = []
## The game's texture is a copy, as the current image keeps changing.
var _copy: Target
var _is_copy_stale: bool = true


## [param writers] is the number of passes that draw into it.
func _init(settings: Dictionary, writers: int) -> void:
	uniform = settings["uniform"]
	rate = settings["rate"]
	_size = settings["size"]
	_is_full = settings["is_full"]
	var affordable: int = mini(int(MAX_TEXELS / (_size.x * _size.y)), MAX_IMAGES)
	_max_images = maxi(maxi(ceili(rate / LOWEST_FRAME_RATE) * writers, affordable), 2)


func texture() -> Variant:
	return null if current == null else current.texture


## Makes another image the current one, for the caller to draw. False if this frame has used all.
func swap(frame: int) -> bool:
	var index: int = _images.find_custom(
		func(image: Target) -> bool: return image != current and image.frame != frame
	)
	if index < 0:
		if _images.size() == _max_images:
			return false
		_images.append(Target.new(2 * _size, Target.Kind.BYTES) if _is_full else Target.new(_size))
	current = _images[index]
	current.frame = frame
	_is_copy_stale = true
	return true


func clear() -> void:
	current = null
	_is_copy_stale = true


func free_images() -> void:
	clear()
	_images.clear()


## Ends a frame. [param draw] takes a target.
func finish(frame: int, draw: Callable) -> void:
	while (
		_images.size() > 2 and _images[-1] != current and frame - _images[-1].frame > SPARE_FRAMES
	):
		_images.pop_back()
	if _is_copy_stale and is_watched():
		_is_copy_stale = false
		_copy.prepare(
			COPY, {&"fx_source": texture(), &"fx_full_size": Vector2(_size) * int(_is_full)}
		)
		draw.call(_copy)


func game_texture() -> Texture2D:
	if _copy == null:
		_copy = Target.new(_size, Target.Kind.NODE)
	return _copy.node_texture()


## Whether the game still holds its texture. The viewport and this call each hold it too.
func is_watched() -> bool:
	return _copy != null and _copy.node_texture().get_reference_count() > 2
