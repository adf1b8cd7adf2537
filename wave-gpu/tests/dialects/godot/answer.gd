# Draws answer.gdshader for each job in the file `jobs`, and writes the file `answers`.
extends SceneTree

const Upload = preload("upload.gd")


func _initialize() -> void:
	var material := ShaderMaterial.new()
	material.shader = load("answer.gdshader")
	var is_kit := material.shader.code.contains("trochoid_parity")
	var canvas := ColorRect.new()
	canvas.material = material
	var viewport := SubViewport.new()
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.disable_3d = true
	viewport.add_child(canvas)
	root.add_child(viewport)
	root.size = Vector2i(64, 64)
	root.disable_3d = true

	var jobs := FileAccess.open("jobs", FileAccess.READ)
	var answers := FileAccess.open("answers", FileAccess.WRITE)
	while jobs.get_position() < jobs.get_length():
		var texels := jobs.get_32()
		var points := jobs.get_32()
		var table := jobs.get_buffer(Upload.TABLE_BYTES)
		Upload.maps(material, jobs.get_buffer(16 * texels))
		var inputs := jobs.get_buffer(32 * points)
		if is_kit:
			material.set_shader_parameter("trochoid_table", Upload.texture(table))
			material.set_shader_parameter("trochoid_points", Upload.texture(inputs))
		else:
			Upload.table(material, table)
			material.set_shader_parameter("test_inputs", inputs.to_int32_array())
		viewport.size = Vector2i(32, maxi(points, 2))
		canvas.size = viewport.size
		await process_frame
		await RenderingServer.frame_post_draw
		var image := viewport.get_texture().get_image()
		image.convert(Image.FORMAT_RG8)
		answers.store_buffer(image.get_data().slice(0, 64 * points))
	answers.close()
	quit()
