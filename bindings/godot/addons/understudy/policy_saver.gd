@tool
class_name UnderstudyPolicySaver
extends ResourceFormatSaver
## Lets [ResourceSaver] and the editor write .policy files. Godot finds this by itself.


func _recognize(resource: Resource) -> bool:
	return resource is UnderstudyPolicy


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return ["policy"] if _recognize(resource) else []


func _save(resource: Resource, path: String, _flags: int) -> Error:
	return (resource as UnderstudyPolicy).save(path)
