# Drives the boat from the keyboard.
extends RigidBody3D

@onready var floater: TrochoidFloater = $Floater
@onready var water: TrochoidWater = $"../Water"


func _ready() -> void:
	$Model.mesh = TrochoidWater.make_model("boat")
	# Compatibility adds a light that has shadows in sRGB, which makes it much brighter.
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		$"../Sun".light_energy = 0.4


func _physics_process(delta: float) -> void:
	floater.throttle = clampf(floater.throttle + delta * Input.get_axis("ui_down", "ui_up"), -0.5, 1.0)
	floater.rudder = move_toward(floater.rudder, Input.get_axis("ui_left", "ui_right"), 2.0 * delta)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_select"):
		water.look.style = "realistic" if water.look.style == "cartoon" else "cartoon"
