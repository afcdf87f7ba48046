@tool
class_name UnderstudyPolicyLoader
extends ResourceFormatLoader
## Makes a .policy file a resource, which scenes can refer to and exports include. Godot finds this by itself.


func _get_recognized_extensions() -> PackedStringArray:
	return ["policy"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource" or type == &"UnderstudyPolicy"


func _get_resource_type(path: String) -> String:
	return "Resource" if _is_policy(path) else ""


func _get_resource_script_class(path: String) -> String:
	return "UnderstudyPolicy" if _is_policy(path) else ""


func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		return FileAccess.get_open_error()
	var policy := UnderstudyPolicy._holding(UnderstudyNative.policy_from_bytes(file.get_buffer(file.get_length())), path)
	if policy:
		return policy
	return UnderstudyRuntime._last_error()


func _is_policy(path: String) -> bool:
	return path.get_extension().to_lower() == "policy"
