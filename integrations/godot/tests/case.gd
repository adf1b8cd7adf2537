# What every test has. Each runs on a new node, which is then freed with its children.
extends Node

var errors: Array[String]


func expect(holds: bool, message: Variant = "") -> void:
	if not holds:
		push_error("expectation failed: ", message)


func expect_near(found: float, wanted: float, tolerance: float) -> void:
	expect(absf(found - wanted) <= tolerance, "%f is not within %f of %f" % [found, tolerance, wanted])


# Takes the last error from the log, which must have this text.
func expect_error(text: String) -> void:
	var last: Variant = errors.pop_back()
	expect(last != null and text in last, "the error %s lacks %s" % [last, text])


func add(parent: Node, child: Node, properties := {}) -> Node:
	parent.add_child(with(child, properties))
	return child


func with(object: Object, properties: Dictionary) -> Object:
	for key: String in properties:
		expect(key in object, key)
		object.set(key, properties[key])
	return object


func steps(count: int) -> void:
	for step in count:
		await get_tree().physics_frame


func box(size: Vector3) -> BoxShape3D:
	return with(BoxShape3D.new(), {size = size})


func rigid(shape: Shape3D, mass: float, position := Vector3.ZERO) -> RigidBody3D:
	var body: RigidBody3D = add(self, RigidBody3D.new(), {mass = mass, position = position})
	add(body, CollisionShape3D.new(), {shape = shape})
	return body


# A river that runs along +X and falls by a metre, from a lake that is 3 m over the sea.
func add_inland(water: TrochoidWater) -> void:
	var breeze := with(TrochoidSpectrum.new(), {height = 0.2, period = 2.5})
	add(water, TrochoidLake.new(), {position = Vector3(0, 3, 0), depth = 4.0, spectra = [breeze]})
	var curve := Curve3D.new()
	curve.add_point(Vector3(0, 3, 0))
	curve.add_point(Vector3(100, 2, 0))
	add(water, TrochoidRiver.new(), {curve = curve, position = Vector3(0, 0, 100), channel_width = 30.0, channel_speed = 2.0, channel_depth = 2.0})
	expect(water.rebuild())
