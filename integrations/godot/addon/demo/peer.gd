# One of two peers on loopback, each with a world of its own. The server changes the weather and throws
# stones. The client gets only their messages, and has the same water to the bit.
extends SubViewportContainer

const PORT := 47816

@export var is_server := false
@export var environment: Environment

var water := TrochoidWater.new()
var label := Label.new()


func _ready() -> void:
	_build_world()
	var peer := ENetMultiplayerPeer.new()
	if is_server:
		peer.set_bind_ip("127.0.0.1")
		peer.create_server(PORT)
	else:
		peer.create_client("127.0.0.1", PORT)
	get_tree().set_multiplayer(SceneMultiplayer.new(), get_path())
	multiplayer.multiplayer_peer = peer
	if is_server:
		water.change_weather({spectrum = [{kind = "wind", speed = 5}]}, 0.0, 4.0)
		multiplayer.peer_connected.connect(_welcome)


func _exit_tree() -> void:
	multiplayer.multiplayer_peer.close()
	get_tree().set_multiplayer(null, get_path())


func _build_world() -> void:
	var view := SubViewport.new()
	view.own_world_3d = true
	var camera := Camera3D.new()
	camera.environment = environment
	camera.look_at_from_position(Vector3(0, 6, 14), Vector3(0, 2, 0))
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.5, 2.6, 0)
	for node: Node in [camera, sun, water, label]:
		view.add_child(node)
	add_child(view)


func _process(_delta: float) -> void:
	label.text = "%s\nHash: %x\nHeight at %.2f s: %.5f m" % [name, water.get_hash(), water.time, water.get_height(Vector3.ZERO)]


# A late joiner gets the sea with its weather so far, and the clock.
func _welcome(id: int) -> void:
	_join.rpc_id(id, water.save_sea(), water.time)
	var timer := Timer.new()
	timer.timeout.connect(stir)
	add_child(timer)
	timer.start(6.0)


func stir() -> void:
	var wind := {kind = "wind", speed = randf_range(3.0, 11.0), direction = randf_range(0.0, 360.0)}
	_weather.rpc(water.change_weather({spectrum = [wind]}, water.time + 0.5, 5.0))
	_disturb.rpc(water.splash(Vector3(randf_range(-3.0, 3.0), 0, 0), 0.8))


@rpc("reliable")
func _join(sea: PackedByteArray, time: float) -> void:
	water.load_sea(sea)
	water.time = time


@rpc("reliable")
func _weather(message: PackedByteArray) -> void:
	water.apply_weather(message)


@rpc("reliable")
func _disturb(message: PackedByteArray) -> void:
	water.apply_disturbance(message)
