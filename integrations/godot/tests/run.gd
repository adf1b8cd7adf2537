# Runs each `test_` method of the scripts that are named after `--`. Any error or warning that Godot
# logs fails the test, unless the test expects it.
extends SceneTree

const Case := preload("case.gd")


class Log extends Logger:
	var errors: Array[String] = []

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
		errors.append(code + " " + rationale)


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var logger := Log.new()
	OS.add_logger(logger)
	var counts := {true: 0, false: 0}
	for argument in OS.get_cmdline_user_args():
		var script: GDScript = load("res://tests/%s.gd" % argument.get_slice(":", 0))
		for method: Dictionary in script.get_script_method_list():
			if not method.name.begins_with("test_") or (":" in argument and argument.get_slice(":", 1) not in method.name):
				continue
			var case: Case = script.new()
			case.errors = logger.errors
			root.add_child(case)
			await case.call(method.name)
			case.free()
			await process_frame
			print("ok     " if logger.errors.is_empty() else "FAILED ", method.name)
			counts[logger.errors.is_empty()] += 1
			logger.errors.clear()
	OS.remove_logger(logger)
	print("%d passed, %d failed" % [counts[true], counts[false]])
	quit(0 if counts[false] == 0 and counts[true] > 0 else 1)
