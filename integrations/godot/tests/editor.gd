# Follows the manual's first steps in the editor, reloads the scene and quits.
@tool
extends EditorPlugin

const SCENE := "res://sea.tscn"

var faults: Array[String] = []


func expect(holds: bool, message: String) -> void:
	print("ok     " if holds else "FAILED ", message)
	if not holds:
		faults.append(message)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func add(parent: Node, child: Node) -> Node:
	parent.add_child(child, true)
	child.owner = EditorInterface.get_edited_scene_root()
	return child


# Whether the lower part of the editor's view is blue. With no water it is grey or brown.
func shows_water() -> bool:
	for frame in 4:
		RenderingServer.force_draw()
		await frames(1)
	var image := EditorInterface.get_editor_viewport_3d().get_texture().get_image()
	image = image.get_region(Rect2i(0, image.get_height() * 3 / 4, image.get_width(), image.get_height() / 4))
	image.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	return image.get_pixel(0, 0).b > 1.3 * image.get_pixel(0, 0).r


# The configuration warnings, as the scene dock shows them.
func warnings() -> String:
	await get_tree().create_timer(0.8).timeout
	await frames(3)
	var text := ""
	var dock := EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false)[0]
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		var item := tree.get_root()
		while item:
			for button in item.get_button_count(0):
				text += item.get_button_tooltip_text(0, button) + "\n"
			item = item.get_next_in_tree()
	return " ".join(text.replace("\n", " ").split(" ", false))


func help(topic: String) -> String:
	EditorInterface.get_script_editor().goto_help("class_name:" + topic)
	await frames(5)
	var labels := EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false)
	return "".join(labels.map(func(label: RichTextLabel) -> String: return label.get_parsed_text()))


func _ready() -> void:
	await frames(5)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames(1)
	var logger := preload("run.gd").Log.new()
	OS.add_logger(logger)
	FileAccess.open(SCENE, FileAccess.WRITE).store_string('[gd_scene format=3]\n[node name="Sea" type="Node3D"]')
	EditorInterface.open_scene_from_path(SCENE)
	EditorInterface.set_main_screen_editor("3D")
	await frames(3)
	expect(not await shows_water(), "an empty scene has no water")

	var scene := EditorInterface.get_edited_scene_root()
	var water := add(scene, ClassDB.instantiate("TrochoidWater"))
	water.tier = 0
	water.sea = ClassDB.instantiate("TrochoidSea")
	water.sea.level = -3.0
	expect(await shows_water(), "a TrochoidWater is an ocean in the editor")
	var body := add(scene, RigidBody3D.new())
	add(body, CollisionShape3D.new()).shape = BoxShape3D.new()
	add(body, ClassDB.instantiate("TrochoidFloater"))
	add(scene, ClassDB.instantiate("TrochoidLake"))
	water.sea.wind_speed = 100.0
	var text := await warnings()
	for warning: String in ["floats like a balloon", "must be a child of a TrochoidWater", "speed must be from 0 to 60"]:
		expect(warning in text, "it warns: " + warning)
	water.sea.wind_speed = 5.0
	body.mass = 100.0
	scene.get_node("TrochoidLake").free()
	expect("warning" not in await warnings(), "the warnings go with their causes")

	var before: int = water.get_hash()
	EditorInterface.save_scene()
	EditorInterface.reload_scene_from_path(SCENE)
	await frames(3)
	water = EditorInterface.get_edited_scene_root().get_node("TrochoidWater")
	expect(await shows_water() and water.get_hash() == before, "the scene reloads with the same sea")
	expect("Strength of refraction" in await help("TrochoidLook"), "a declared setting has help")
	expect("height of the surface" in await help("TrochoidWater"), "a method has help")

	OS.remove_logger(logger)
	expect(logger.errors.is_empty(), "nothing is logged %s" % [logger.errors])
	print("1 passed, %d failed" % faults.size())
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)
