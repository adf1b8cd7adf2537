# The sea, its site, its queries and its messages.
extends "case.gd"


func of_text(text: String) -> TrochoidWater:
	FileAccess.open("user://sea.toml", FileAccess.WRITE).store_string(text)
	return add(self, TrochoidWater.new(), {scene_file = "user://sea.toml"})


func golden(case: String) -> String:
	for line in FileAccess.get_file_as_string("res://hashes.txt").split("\n"):
		if line.begins_with(case + " "):
			return line.get_slice(" ", 1)
	return "missing"


func test_a_sea_with_weather_has_the_golden_hash() -> void:
	var water := of_text("format = 1")
	var wind := with(TrochoidSpectrum.new(), {kind = "wind", speed = 9.0, fetch = 4e4})
	water.sea = with(TrochoidSea.new(), {seed = 7, spectra = [wind]})
	water.rebuild()
	water.change_weather({seed = 0, spectrum = [{kind = "wind", speed = 20}]}, 5.0, 10.0)
	water.change_weather({spectrum = [{kind = "wind", speed = 3}]}, 11.0, 10.0)
	expect(String.num_uint64(water.get_hash(), 16) == golden("saved"), water.get_hash())


func test_queries_give_a_sine_wave_at_its_own_speed() -> void:
	var wave := with(TrochoidWave.new(), {wavelength = 50.0, amplitude = 0.25, steepness = 0.0, direction = 90.0})
	var sea := with(TrochoidSea.new(), {level = 2.0, waves = [wave], wind_speed = 6.0, wind_direction = 0.0})
	var water: TrochoidWater = add(self, TrochoidWater.new(), {preset = "none", sea = sea, time = 3.0})
	var k := TAU / 50.0
	for z: float in [0.0, 7.0, -31.0]:
		var point := Vector3(5, 9, z)
		var height := 2.0 + 0.25 * cos(k * z - sqrt(9.80665 * k) * 3.0)
		expect_near(water.get_height(point), height, 1e-3)
		expect(water.get_heights([point])[0] == water.get_height(point))
		expect_near(water.sample(point).position.y, height, 1e-3)
		expect_near(water.cast_ray(point, Vector3.DOWN, INF).distance, 9.0 - height, 0.01)
		expect(water.is_under_water(Vector3(5, height - 0.01, z)) and not water.is_under_water(point))
	expect_near(water.get_wind(Vector3(0, 12, 0)).x, 6.0, 0.01)
	expect(water.cast_ray(Vector3(0, 9, 0), Vector3.UP, INF).is_empty())


func test_resources_give_the_sea_of_a_scene_file_and_survive_saving() -> void:
	var text := "format = 2\nsea = { current = [0.5, 0], wind.gusts = 0.1, spectrum = [{ kind = 'tma', height = 1.5, period = 7 }], depth = 20 }"
	var wanted := of_text(text.replace("\n", "\r\n")).get_hash()
	var sea := with(TrochoidSea.new(), {current = Vector2(0.5, 0), wind_gusts = 0.1, depth = 20.0})
	sea.spectra.append(with(TrochoidSpectrum.new(), {kind = "tma", period = 7.0}))
	ResourceSaver.save(sea, "user://sea.tres")
	var water: TrochoidWater = add(self, TrochoidWater.new(), {preset = "none", sea = load("user://sea.tres")})
	expect(water.get_hash() == wanted)
	# A change of the look keeps the weather, and one of the sea is taken up by itself.
	water.change_weather({seed = 1}, 1.0, 1.0)
	wanted = water.get_hash()
	water.look = with(TrochoidLook.new(), {style = "cartoon", cartoon_near = Color.RED})
	await steps(3)
	expect(water.get_hash() == wanted)
	water.sea.level = 40.0
	await steps(3)
	expect_near(water.get_height(Vector3.ZERO), 40.0, 3.0)


func test_every_property_is_a_key_that_scenes_have() -> void:
	var water: TrochoidWater = add(self, TrochoidWater.new(), {sea = TrochoidSea.new(), look = TrochoidLook.new()})
	var count := 0
	for resource: Resource in [water.sea, water.look]:
		for property in resource.get_property_list():
			if property.hint == PROPERTY_HINT_RANGE and property.type == TYPE_FLOAT:
				var old: Variant = resource.get(property.name)
				resource.set(property.name, 1e30)
				expect(not water.rebuild(), property.name)
				expect_error("must be from")
				resource.set(property.name, old)
				count += 1
	expect(count > 50 and water.rebuild(), count)


func test_a_bed_comes_from_a_height_map_and_from_meshes() -> void:
	var water: TrochoidWater = add(self, TrochoidWater.new(), {preset = "none"})
	var ramp := Image.create_empty(33, 33, false, Image.FORMAT_RF)
	for x in 33:
		ramp.fill_rect(Rect2i(x, 0, 1, 33), Color(x / 32.0, 0, 0))
	var bed: TrochoidBed = add(water, TrochoidBed.new(), {height_map = ramp, size = Vector3(64, 16, 64), position = Vector3(100, -8, 0)})
	water.rebuild()
	expect_near(water.sample(Vector3(80, 0, 3)).depth, 5.0, 0.01)
	expect(not water.sample(Vector3(120, 0, 3)).wet)
	bed.height_map = null
	add(bed, MeshInstance3D.new(), {mesh = with(PlaneMesh.new(), {size = Vector2(40, 40)})})
	add(bed, MeshInstance3D.new(), {mesh = with(BoxMesh.new(), {size = Vector3(8, 12, 8)}), position = Vector3(10, 0, 0)})
	bed.resolution = 40
	water.rebuild()
	expect_near(water.sample(Vector3(90, 0, 0)).depth, 8.0, 0.01)
	expect_near(water.sample(Vector3(110, 0, 0)).depth, 2.0, 0.01)


func test_a_river_follows_its_path() -> void:
	var water: TrochoidWater = add(self, TrochoidWater.new(), {preset = "none"})
	add_inland(water)
	expect_near(water.get_height(Vector3(50, 0, 100)), 2.5, 0.15)
	expect_near(water.get_flow(Vector3(50, 2.3, 100)).x, 2.0, 0.4)
	var saved := water.save_sea()
	expect(saved.size() < 1000 and water.load_sea(saved))
	water.get_child(1).curve.set_point_position(1, Vector3(100, 9, 0))
	expect(not water.rebuild())
	expect_error("level")
	expect_near(water.get_height(Vector3(50, 0, 100)), 2.5, 0.15)


func test_two_peers_on_loopback_have_equal_water() -> void:
	var peers := add(self, load("res://addons/trochoid/demo/peers.tscn").instantiate())
	var server: TrochoidWater = peers.get_node("Server").water
	var client: TrochoidWater = peers.get_node("Client").water
	expect(server.get_hash() != client.get_hash())
	for turn in 2:
		for wait in 200:
			OS.delay_msec(2)
			await steps(1)
			if wait > 20 and server.get_hash() == client.get_hash():
				break
		expect(server.get_hash() == client.get_hash())
		if turn == 0:
			peers.get_node("Server").stir()
	client.time = server.time
	var points := PackedVector3Array(range(-40, 40).map(func(x: int) -> Vector3: return Vector3(0.1 * x, 0, 0)))
	expect(server.get_heights(points) == client.get_heights(points))


func test_bad_input_is_refused_by_name_and_changes_nothing() -> void:
	var water := of_text("format = 2\n[[sea.wave]]\nwavelenght = 3")
	expect_error("did you mean wavelength?")
	water.scene_file = ""
	water.rebuild()
	var before := water.get_hash()
	var endless := []
	endless.append(endless)
	for case: Array in [[{current = "east"}, "current must be"], [{wave = endless}, "wave must nest"], [{seed = self}, "seed must be"], [{wind = {speed = NAN}}, "speed must be"]]:
		expect(water.change_weather(case[0], 0.0, 1.0).is_empty())
		expect_error(case[1])
	endless.clear()
	expect(water.splash(Vector3.ZERO, -1.0).is_empty())
	expect_error("radius must be")
	expect(water.get_height(Vector3(NAN, 0, 0)) == 0.0)
	expect_error("point must be finite")
	water.time = INF
	expect_error("time must be")
	expect(water.get_hash() == before)


func test_random_values_in_every_property_and_message_cause_no_panic() -> void:
	seed(1)
	var water: TrochoidWater = add(self, TrochoidWater.new(), {preset = "none"})
	var values := [null, true, -1, 0, 3, 0.5, NAN, INF, 1e300, "", "wind", Vector2.INF, Vector3.ONE, Color(9, -1, NAN), [], [null, 1], {kind = 1}, PackedVector2Array([Vector2.ZERO]), Resource.new()]
	var messages := [water.save_sea(), water.splash(Vector3.ZERO, 1.0), water.change_weather({}, 0.0, 1.0)]
	var curve := Curve3D.new()
	curve.add_point(Vector3.ZERO)
	curve.add_point(Vector3(30, 0, 0))
	for trial in 300:
		water.sea = with(TrochoidSea.new(), {spectra = [TrochoidSpectrum.new()], waves = [TrochoidWave.new()]})
		water.look = TrochoidLook.new()
		var inland := add(water, TrochoidLake.new() if trial % 2 else with(TrochoidRiver.new(), {curve = curve})) if trial % 10 < 2 else Node.new()
		var target: Object = [water.sea, water.sea.spectra[0], water.sea.waves[0], water.look].pick_random() if trial % 10 > 1 else inland
		var own := ClassDB.class_get_property_list(target.get_class(), true)
		target.set(own.pick_random().name, values.pick_random())
		water.rebuild()
		inland.free()
		var bytes: PackedByteArray = messages[trial % 3].duplicate()
		bytes[randi() % bytes.size()] = randi()
		[water.load_sea, water.apply_disturbance, water.apply_weather][trial % 3].call(bytes)
		expect(is_finite(water.get_height(Vector3.ONE)))
		errors.assign(errors.filter(func(error: String) -> bool: return not error.begins_with("TrochoidWater: ")))
