extends SceneTree
## Has Godot and the driver compile each NAME.gdshader, and lists their complaints in NAME.errors.

const Errors: GDScript = preload("errors.gd")


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	_compile_all.call_deferred()


func _compile_all() -> void:
	var errors: Errors = Errors.new()
	OS.add_logger(errors)
	# The driver sees a shader only once something is drawn with it.
	var speck: MeshInstance3D = MeshInstance3D.new()
	speck.mesh = QuadMesh.new()
	speck.position.z = -100.0
	root.add_child(speck)
	root.add_child(Camera3D.new())
	for file: String in DirAccess.get_files_at("res://"):
		if file.get_extension() == "gdshader":
			var material: ShaderMaterial = ShaderMaterial.new()
			material.shader = load("res://" + file)
			speck.material_override = material
			await process_frame
			RenderingServer.force_draw(false)
			errors.report(file.get_basename())
	OS.remove_logger(errors)
	quit()
