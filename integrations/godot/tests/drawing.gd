# Pictures, in whichever renderer Godot was started with.
extends "case.gd"

const SIZE := Vector2i(96, 72)

# A transparent red sheet, at the distances along the view that an image gives.
const SHEET := """
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled;
uniform highp sampler2D ranges : filter_nearest;
void vertex() { POSITION = vec4(2.0 * VERTEX.xy, 0.5, 1.0); }
void fragment() {
	vec2 uv = CURRENT_RENDERER == RENDERER_COMPATIBILITY ? vec2(SCREEN_UV.x, 0.5 + (SCREEN_UV.y - 0.5) * -sign(PROJECTION_MATRIX[1][1])) : SCREEN_UV;
	vec4 clip = PROJECTION_MATRIX * vec4(0.0, 0.0, -texture(ranges, uv).r, 1.0);
	DEPTH = CURRENT_RENDERER == RENDERER_COMPATIBILITY ? 0.5 + 0.5 * clip.z / clip.w : clip.z / clip.w;
	ALBEDO = vec3(1.0, 0.0, 0.0);
	ALPHA = 1.0;
}"""

var view: SubViewport
var camera: Camera3D
var sun: DirectionalLight3D
var water: TrochoidWater
var environment := Environment.new()
var is_simple := RenderingServer.get_rendering_device() == null


func _ready() -> void:
	view = add(self, SubViewport.new(), {size = SIZE, own_world_3d = true, render_target_update_mode = SubViewport.UPDATE_ALWAYS})
	with(environment, {background_mode = Environment.BG_COLOR, background_color = Color(0.2, 0.25, 0.3)})
	add(view, WorldEnvironment.new(), {environment = environment})
	camera = add(view, Camera3D.new(), {fov = 50.0})
	camera.look_at_from_position(Vector3(0, 7, 7), Vector3.ZERO)
	sun = add(view, DirectionalLight3D.new(), {rotation = Vector3(-1.2, 0, 0)})
	water = add(view, TrochoidWater.new(), {preset = "none", look = TrochoidLook.new(), tier = 0})
	water.set_physics_process(false)


func picture(frames := 3, of := view) -> Image:
	for frame in frames:
		await RenderingServer.frame_post_draw
	return of.get_texture().get_image()


# The mean linear colour round where a point is seen.
func seen(image: Image, point: Vector3) -> Color:
	var sum := Color(0, 0, 0, 0)
	for index in 25:
		sum += image.get_pixelv(Vector2i(camera.unproject_position(point)) + Vector2i(index % 5 - 2, index / 5 - 2)).srgb_to_linear()
	return sum / 25.0


# For each pixel, the distance along the view at which its ray is `above` the queried surface.
func ranges(above: float) -> Image:
	var rays := PackedVector3Array()
	var found := PackedFloat32Array()
	for index in SIZE.x * SIZE.y:
		rays.append(camera.project_position(Vector2(index % SIZE.x, index / SIZE.x) + Vector2(0.5, 0.5), 1.0) - camera.position)
		found.append(0.0)
	for iteration in 14:
		var points := PackedVector3Array()
		for index in rays.size():
			points.append(camera.position + rays[index] * found[index])
		var heights := water.get_heights(points)
		for index in rays.size():
			found[index] += 0.8 * (heights[index] + above - points[index].y) / rays[index].y
	return Image.create_from_data(SIZE.x, SIZE.y, false, Image.FORMAT_RF, found.to_byte_array())


# The share of pixels at which a sheet that is `bound` over the surface shows, and one as far under it is hidden.
func share_within(bound: float, shift := 0.0) -> float:
	var material: ShaderMaterial = with(ShaderMaterial.new(), {shader = with(Shader.new(), {code = SHEET})})
	var sheet := add(camera, MeshInstance3D.new(), {mesh = QuadMesh.new(), material_override = material, position = Vector3.FORWARD})
	var wrong := 0
	for above: float in [bound, -bound]:
		material.set_shader_parameter("ranges", ImageTexture.create_from_image(ranges(above + shift)))
		var image := await picture()
		for index in SIZE.x * SIZE.y:
			var colour := image.get_pixel(index % SIZE.x, index / SIZE.x)
			wrong += int((colour.r > 0.9 and colour.g < 0.1) != (above > 0.0))
	sheet.free()
	return 1.0 - float(wrong) / (SIZE.x * SIZE.y)


func test_transparent_things_are_sorted_against_the_query_within_each_tiers_bound() -> void:
	with(water, {preset = "ocean", time = 20.0})
	water.rebuild()
	camera.look_at_from_position(Vector3(300, 7, -40), Vector3(303, 0, -38))
	for tier: int in 3:
		water.tier = tier
		var bound: float = [0.05, 0.02, 0.01][tier]
		var share := await share_within(bound)
		print("    - tier %d: %.1f%% of pixels are within %.2f m" % [tier, 100.0 * share, bound])
		expect(share >= 0.99)
	expect(await share_within(0.01, 0.03) < 0.1, "a surface that is 3 cm out must fail")


func test_so_are_they_on_a_lake_with_a_splash_and_on_a_river() -> void:
	add_inland(water)
	water.splash(Vector3(1, 0, 1), 0.5)
	water.time = 2.0
	for eye: Vector3 in [Vector3(0, 10, 0), Vector3(50, 9, 100)]:
		camera.look_at_from_position(eye, eye + Vector3(2, -7, 1))
		var share := await share_within(0.05)
		expect(share >= 0.99, share)


func test_the_water_takes_godots_shadow_in_both_styles_with_msaa_or_without() -> void:
	with(water.look, {cartoon_lit = true, realistic_colour = Color(0.3, 0.5, 0.6)})
	var roof := {mesh = with(BoxMesh.new(), {size = Vector3(4, 0.1, 4)}), position = Vector3(-2.5, 2, 2.0 / tan(1.2))}
	add(view, MeshInstance3D.new(), roof).cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	for style: String in ["realistic", "cartoon"]:
		water.look.style = style
		sun.shadow_enabled = false
		view.msaa_3d = Viewport.MSAA_DISABLED
		var plain := await picture()
		sun.shadow_enabled = true
		for msaa: Viewport.MSAA in [Viewport.MSAA_DISABLED, Viewport.MSAA_4X]:
			view.msaa_3d = msaa
			var image := await picture()
			expect(seen(image, Vector3(-2.5, 0, 0)).g < 0.75 * seen(plain, Vector3(-2.5, 0, 0)).g, [style, msaa])
			if not is_simple:
				expect_near(seen(image, Vector3(2.5, 0, 0)).g / seen(plain, Vector3(2.5, 0, 0)).g, 1.0, 0.05)


func test_its_fog_is_that_of_godots_materials() -> void:
	sun.light_energy = 0.0
	with(environment, {background_color = Color.BLACK, fog_enabled = true, fog_light_color = Color.RED, fog_density = 0.05, fog_sky_affect = 0.0})
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	var image := await picture(5)
	for point: Vector3 in [Vector3(0, 0, 2), Vector3(1, 0, -6)]:
		expect_near(seen(image, point).r, 1.0 - exp(-0.05 * camera.position.distance_to(point)), 0.03)


func test_a_lamp_lights_it_and_it_mirrors_the_sky() -> void:
	sun.light_energy = 0.0
	water.look.realistic_colour = Color(0.5, 0.5, 0.5)
	environment.background_color = Color.BLACK
	var lamp := add(view, SpotLight3D.new(), {position = Vector3(-3, 3, 0), rotation = Vector3(-PI / 2, 0, 0), light_color = Color.RED, light_energy = 4.0, spot_range = 10.0, spot_angle = 30.0})
	var image := await picture(14)
	expect(seen(image, Vector3(-3, 0, 0)).r > 0.1 and seen(image, Vector3(3, 0, 0)).r < 0.01, seen(image, Vector3(-3, 0, 0)))
	lamp.free()
	# A sky that is red towards +X alone.
	var shader := with(Shader.new(), {code = "shader_type sky; void sky() { COLOR = vec3(step(0.8, EYEDIR.x), 0.0, 0.0); }"})
	water.look.realistic_colour = Color.BLACK
	with(environment, {background_mode = Environment.BG_SKY, sky = with(Sky.new(), {sky_material = with(ShaderMaterial.new(), {shader = shader})})})
	var reds := []
	for towards: Vector3 in [Vector3(20, 0, 0), Vector3(0, 0, 20), Vector3(-20, 0, 0)]:
		camera.look_at_from_position(Vector3(0, 3, 0), towards)
		reds.append(seen(await picture(3 if reds else 14), towards).r)
	expect(reds[0] > (0.01 if is_simple else 0.1) and reds[0] > 4.0 * max(reds[1], reds[2]), reds)


func test_under_water_a_white_wall_turns_blue() -> void:
	var white := with(StandardMaterial3D.new(), {shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED})
	add(view, MeshInstance3D.new(), {mesh = with(BoxMesh.new(), {size = Vector3(6, 6, 1)}), material_override = white, position = Vector3(0, -5, -8)})
	camera.look_at_from_position(Vector3(0, -3, 0), Vector3(0, -5, -8))
	var colour := seen(await picture(), Vector3(0, -5, -7.5))
	expect(colour.r > 0.9 if is_simple else (colour.r < 0.4 * colour.b and colour.b > 0.1), colour)


func test_each_view_gets_its_own_picture_through_resizing_taa_and_a_users_compositor() -> void:
	water.preset = "ocean"
	sun.shadow_enabled = true
	var before := seen(await picture(), Vector3.ZERO)
	var other: SubViewport = add(self, SubViewport.new(), {size = Vector2i(300, 40), world_3d = view.find_world_3d(), render_target_update_mode = SubViewport.UPDATE_ALWAYS})
	add(other, Camera3D.new(), {position = Vector3(0, 9, 0), rotation = Vector3(1.5, 0, 0)})
	var compositor := with(Compositor.new(), {compositor_effects = [] as Array[CompositorEffect]})
	view.get_child(0).compositor = compositor
	view.use_taa = RenderingServer.get_current_rendering_method() == "forward_plus"
	expect_near(seen(await picture(6), Vector3.ZERO).b / before.b, 1.0, 0.1)
	expect_near((await picture(1, other)).get_pixel(150, 20).b, 0.3, 0.02)
	expect(compositor.compositor_effects.is_empty())
	water.hide()
	expect_near((await picture(12)).get_pixel(48, 36).r, 0.2, 0.02)
