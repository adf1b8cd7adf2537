# Draws the sea with Trochoid's shader library, and floats a buoy on the CPU's copy of it.
extends MeshInstance3D

const Upload = preload("upload.gd")

# Where this node is on the sea, in metres: 5,000 km out, which no float could hold.
const PLACE: Array[float] = [5e6, -1234.5]

var sea: FileAccess
var time := 0.0


func _ready() -> void:
	var program := OS.get_cmdline_user_args()
	if not program.is_empty():
		sea = OS.execute_with_pipe(program[0], program.slice(1)).get("stdio")
	if sea == null:
		push_error("After `--`, give the path of example-godot and then a scene.")
		stop()


func _process(delta: float) -> void:
	time += delta
	sea.store_buffer(PackedFloat64Array([time, PLACE[0], PLACE[1]]).to_byte_array())
	var frame := PackedByteArray()
	while frame.size() < 16 + Upload.TABLE_BYTES:
		var more := sea.get_buffer(16 + Upload.TABLE_BYTES - frame.size())
		if more.is_empty():
			push_error("example-godot has stopped. Run it by itself to see why.")
			return stop()
		frame += more
	material_override.set_shader_parameter("anchor", Vector2i(frame.decode_s32(0), frame.decode_s32(4)))
	$Buoy.position.y = frame.decode_double(8)
	Upload.table(material_override, frame.slice(16))


func stop() -> void:
	set_process(false)
	get_tree().quit(1)
