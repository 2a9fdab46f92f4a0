extends Logger
## Godot exits with 0 whatever went wrong, so its errors and warnings are gathered here.

var _lines: PackedStringArray = []


## Writes what has been gathered to NAME.errors, and starts afresh.
func report(name: String) -> void:
	var file: FileAccess = FileAccess.open("res://%s.errors" % name, FileAccess.WRITE)
	file.store_string("\n".join(_lines))
	_lines.clear()


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	_lines.append("%s:%d: %s %s" % [file, line, code, rationale])
