# Bodies, under whichever physics engine the project has.
extends "case.gd"

const DENSITY := 1025.0


func flat() -> TrochoidWater:
	return add(self, TrochoidWater.new(), {preset = "none"})


func floater(body: RigidBody3D, properties := {}) -> TrochoidFloater:
	return add(body, TrochoidFloater.new(), properties)


func test_a_crate_settles_at_the_draft_of_archimedes_with_a_cargo_or_without() -> void:
	flat()
	var crate := rigid(box(Vector3(2, 1, 2)), 0.4 * 4.0 * DENSITY)
	floater(crate)
	await steps(900)
	print("    - draft: %.4f m" % (0.5 - crate.position.y))
	expect_near(0.5 - crate.position.y, 0.4, 0.002)
	rigid(box(Vector3(1, 0.1, 1)), 0.1 * 4.0 * DENSITY, Vector3(0, 0.66, 0))
	await steps(900)
	print("    - with a cargo: %.4f m" % (0.5 - crate.position.y))
	expect_near(0.5 - crate.position.y, 0.5, 0.005)


func test_each_kind_of_shape_floats_half_under_at_half_the_density() -> void:
	flat()
	var corners := PackedVector3Array()
	for index in 8:
		corners.append(AABB(Vector3(-1.5, -0.5, -1), Vector3(3, 1, 2)).get_endpoint(index))
	var volumes := {
		with(SphereShape3D.new(), {radius = 1.0}): 4.0 / 3.0 * PI,
		with(CylinderShape3D.new(), {radius = 2.0, height = 1.0}): 4.0 * PI,
		with(ConvexPolygonShape3D.new(), {points = corners}): 6.0,
	}
	var bodies: Array[RigidBody3D] = []
	for shape: Shape3D in volumes:
		bodies.append(rigid(shape, 0.5 * DENSITY * volumes[shape], Vector3(50 * bodies.size(), 0.1, 0)))
		floater(bodies[-1])
	# A mesh replaces the shape, and a change of mass is followed.
	bodies.append(rigid(box(Vector3.ONE), 2000.0, Vector3(0, 0, 50)))
	floater(bodies[-1], {mesh = with(BoxMesh.new(), {size = Vector3(3, 1, 2)})})
	await steps(5)
	bodies[-1].mass = 3.0 * DENSITY
	await steps(900)
	for body in bodies:
		expect_near(body.position.y, 0.0, 0.02)


func test_signals_tell_of_entering_and_leaving_and_a_handler_may_free_the_body() -> void:
	var water := flat()
	var crate := rigid(box(Vector3.ONE), 500.0, Vector3(0, 5.5, 0))
	var events := []
	var messages := []
	water.disturbed.connect(messages.append)
	var own := floater(crate)
	own.entered_water.connect(func(speed: float) -> void: events.append([speed, own.is_in_water(), water.get_height(Vector3.ZERO)]))
	own.exited_water.connect(crate.queue_free)
	await steps(90)
	expect(events.size() == 1 and events[0][1] and not messages.is_empty(), events)
	expect_near(events[0][0], sqrt(2.0 * 9.81 * 5.0), 0.3)
	crate.position.y = 20.0
	await steps(5)
	expect(not is_instance_valid(crate))


func test_the_demo_boat_runs_towards_its_bow_and_turns_to_starboard() -> void:
	var scene: Node = load("res://addons/trochoid/demo/island.tscn").instantiate()
	scene.get_node("Water").preset = "none"
	var boat: RigidBody3D = with(scene.get_node("Boat"), {transform = Transform3D.IDENTITY})
	add_child(scene)
	boat.set_physics_process(false)
	boat.floater.throttle = 1.0
	await steps(480)
	expect(boat.linear_velocity.z < -4.0 and absf(boat.position.x) < 1.0, boat.linear_velocity)
	var astern := PackedVector3Array(range(20).map(func(metres: int) -> Vector3: return boat.position + Vector3(3, 0, 8 + metres)))
	expect(Array(scene.get_node("Water").get_heights(astern)).max() > 0.03, "it leaves a wake")
	boat.floater.rudder = 1.0
	await steps(180)
	expect(boat.rotation.y < -0.3 and boat.linear_velocity.x > 1.0 and boat.basis.y.y > 0.9, boat.rotation)


func test_a_lake_has_its_own_level_and_a_river_carries_a_raft() -> void:
	add_inland(flat())
	var moored := rigid(box(Vector3(8, 1, 8)), 32000.0, Vector3(0, 3, 0))
	var adrift := rigid(box(Vector3(2, 1, 2)), 2000.0, Vector3(20, 2.8, 100))
	floater(moored)
	floater(adrift)
	await steps(900)
	expect_near(moored.position.y, 3.0, 0.06)
	expect_near(adrift.linear_velocity.x, 2.0, 0.6)


func test_a_floater_that_cannot_float_says_why_once() -> void:
	flat()
	var own := floater(add(self, RigidBody3D.new()))
	await steps(5)
	expect_error("it needs a mesh, or a CollisionShape3D")
	own.mesh = BoxMesh.new()
	add(own, TrochoidThruster.new(), {thrust = -1.0})
	own.rebuild()
	await steps(5)
	expect_error("thrust must be from 0")
