# Follows a boat from astern.
extends Camera3D

@export var target: Node3D


func _physics_process(delta: float) -> void:
	var astern := (target.global_basis.z * Vector3(1, 0, 1)).normalized()
	var wanted := target.global_position + 18.0 * astern + Vector3(0, 6, 0)
	global_position = global_position.lerp(wanted, 1.0 - exp(-0.8 * delta))
	look_at(target.global_position + Vector3(0, 2, 0))
