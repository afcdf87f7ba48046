@tool
class_name UnderstudyRuntime
extends Object
## The game's say over the library as a whole.

## Godot's code for each us_error of understudy.h.
const _ERRORS: Array[Error] = [
	FAILED,
	ERR_INVALID_PARAMETER,
	ERR_INVALID_DATA,
	ERR_INVALID_DATA,
	ERR_INVALID_DECLARATION,
	ERR_FILE_CANT_OPEN,
	ERR_FILE_CORRUPT,
	ERR_FILE_UNRECOGNIZED,
	ERR_ALREADY_EXISTS,
	ERR_FILE_ALREADY_IN_USE,
	ERR_PARAMETER_RANGE_ERROR,
	ERR_UNCONFIGURED,
	ERR_OUT_OF_MEMORY,
]


## Limits the refits that run while a player teaches: to a [param share] of one core on average,
## and to [param max_samples] each. While they are [param paused], none runs.
static func set_background(share: float = 0.1, max_samples: int = 7000, paused: bool = false) -> Error:
	return _check(UnderstudyNative.set_background(share, maxi(max_samples, 1), paused))


## The code of this thread's last failed call.
static func _last_error() -> Error:
	var code: int = UnderstudyNative.error_code()
	return _ERRORS[code] if code < _ERRORS.size() else FAILED


## Reports the call that was just made, unless it went [param well].
static func _check(well: bool, place: String = "") -> Error:
	if well:
		return OK
	var message: String = UnderstudyNative.message()
	message = message.replace("us_policy_save_over (in C#, SaveOver)", "save_over")
	push_error(place + ": " + message if place else message)
	return _last_error()


## Where the library can write [param path], whose folder is made. It is "" after an error.
static func _writable(path: String) -> String:
	if path.is_relative_path():
		path = "res://" + path
	if path.begins_with("res://") and OS.has_feature("template"):
		push_error("%s: an exported game cannot write to res://; use user://" % path)
		return ""
	path = _on_disk(path)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	return path


static func _on_disk(path: String) -> String:
	return ProjectSettings.globalize_path(ProjectSettings.localize_path(path)).simplify_path()
