@tool
extends RefCounted
## One image of a buffer: a viewport, which Godot draws at most once in a frame.

## Only a NODE's viewport has a texture that game code can use. It holds half floats too.
enum Kind { HALF_FLOATS, BYTES, NODE }

## Godot draws no smaller viewport.
const MIN_SIZE: Vector2i = Vector2i(2, 2)

var viewport: RID
var texture: RID
## Covers the image.
var item: RID
## The last frame that drew it, by its buffers' count.
var frame: int = -1

var _node: SubViewport
var _canvas: RID = RenderingServer.canvas_create()
var _materials: Dictionary[Shader, RID] = {}


func _init(size: Vector2i, kind: Kind = Kind.HALF_FLOATS) -> void:
	size = size.max(MIN_SIZE)
	if kind == Kind.NODE:
		_node = SubViewport.new()
		_node.size = size
	viewport = _node.get_viewport_rid() if _node else RenderingServer.viewport_create()
	RenderingServer.viewport_set_disable_3d(viewport, true)
	RenderingServer.viewport_set_use_hdr_2d(viewport, kind != Kind.BYTES)
	RenderingServer.viewport_set_transparent_background(viewport, true)
	RenderingServer.viewport_set_size(viewport, size.x, size.y)
	RenderingServer.viewport_attach_canvas(viewport, _canvas)
	texture = RenderingServer.viewport_get_texture(viewport)
	item = RenderingServer.canvas_item_create()
	RenderingServer.canvas_item_set_parent(item, _canvas)
	RenderingServer.canvas_item_add_rect(item, Rect2(Vector2.ZERO, size), Color.WHITE)


func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	for rid: RID in [item, _canvas] + _materials.values():
		RenderingServer.free_rid(rid)
	if _node:
		_node.free()
	else:
		RenderingServer.free_rid(viewport)


func node_texture() -> ViewportTexture:
	return _node.get_texture()


## Sets what it will be drawn with. A texture among [param uniforms] is its RID.
func prepare(shader: Shader, uniforms: Dictionary) -> void:
	if shader not in _materials:
		_materials[shader] = RenderingServer.material_create()
		RenderingServer.material_set_shader(_materials[shader], shader.get_rid())
	var material: RID = _materials[shader]
	for uniform: StringName in uniforms:
		RenderingServer.material_set_param(material, uniform, uniforms[uniform])
	RenderingServer.canvas_item_set_material(item, material)
