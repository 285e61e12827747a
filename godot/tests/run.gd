extends SceneTree
## Runs each method named test_* of each script in cases/, or those that match a file/test pattern.
## It needs --fixed-fps 60. Any error that a test has not asked for is a failure.

const Case := preload("case.gd")


func _initialize() -> void:
	var errors := Case.Errors.new()
	OS.add_logger(errors)
	var pattern: String = (OS.get_cmdline_user_args() + PackedStringArray(["*"]))[0]
	var passed := 0
	var failed := 0
	await process_frame
	for file: String in ResourceLoader.list_directory("res://cases"):
		var script: GDScript = load("res://cases/" + file)
		failed += int(not script.can_instantiate())
		for method: Dictionary in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_") and (file + "/" + test).match(pattern):
				var case: Case = script.new()
				case.errors = errors
				errors.messages.clear()
				root.add_child(case)
				await case.set_rate(60)
				await case.call(test)
				case.free()
				print("ok      " if errors.messages.is_empty() else "FAILED  ", test)
				passed += int(errors.messages.is_empty())
				failed += int(not errors.messages.is_empty())
	print("%d passed, %d failed." % [passed, failed])
	OS.remove_logger(errors)
	quit(int(failed > 0 or passed == 0))
