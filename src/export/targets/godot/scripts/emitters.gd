@tool
extends RefCounted
## Makes Particle Data four random numbers that last a particle's life, as in the preview, unless
## a process shader or a [MultiMesh] gives numbers of its own.

const Slots: GDScript = preload("slots.gd")

## Enough to tell particles apart by their lifetimes, even in half floats.
const MIN_RANDOMNESS: float = 0.03

var _emitters: Array[Node] = []
## By instance id, as holding a material that holds this would leak both.
var _with_own_data: Dictionary[int, bool] = {}


func _init(_instances: RefCounted) -> void:
	pass


func add(node: Node) -> void:
	if _is_emitter(node):
		_emitters.append(node)


func remove(node: Node) -> void:
	if _is_emitter(node):
		_emitters.erase(node)


func update() -> void:
	_with_own_data.clear()
	for emitter: Node in _emitters:
		var effect: Material = _effect_on(emitter)
		if effect == null:
			continue
		var process: ParticleProcessMaterial = (
			emitter.get(&"process_material") as ParticleProcessMaterial
		)
		if process == null:
			_with_own_data[effect.get_instance_id()] = true
		elif emitter.draw_order != 0 and process.lifetime_randomness < MIN_RANDOMNESS:
			# Sorting changes a particle's index, so its lifetime is the only seed that it keeps.
			var material: RID = process.get_rid()
			RenderingServer.material_set_param(material, &"lifetime_randomness", MIN_RANDOMNESS)


func feed(material: ShaderMaterial) -> void:
	material.copies.send(&"fx_has_own_data", material.get_instance_id() in _with_own_data)


func _is_emitter(node: Node) -> bool:
	var is_instanced: bool = node is MultiMeshInstance2D or node is MultiMeshInstance3D
	return is_instanced or node is GPUParticles2D or node is GPUParticles3D


func _effect_on(emitter: Node) -> Material:
	var material: Material = Slots.assigned(emitter, Slots.WHOLE)
	var mesh: Mesh = Slots.mesh_of_emitter(emitter)
	if material == null and mesh != null and mesh.get_surface_count() > 0:
		material = mesh.surface_get_material(0)
	var is_effect: bool = material != null and material.has_method(&"set_instance_parameter")
	return material if is_effect and get_script() in material.settings.helpers else null
