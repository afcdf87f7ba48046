@tool
class_name UnderstudyPolicy
extends Resource
## What was learned. Any number of agents and threads may share one.
##
## [code]load("user://rival.policy")[/code] reads one. A new one has been taught nothing, and takes
## the schema of its first agent. Learning, loading and saving can take seconds.

## How many samples it holds. A shipped policy has none.
@export_custom(PROPERTY_HINT_NONE, "", PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY)
var sample_count: int:
	get:
		return UnderstudyNative.policy_sample_count(_id) if _id else 0

## Through this it is duplicated, and kept inside a scene.
@export_storage var _bytes: PackedByteArray:
	get = to_bytes, set = _read

var _id: int = 0


## Learns from journals. It returns null after an error.
static func learn(journals: PackedStringArray) -> UnderstudyPolicy:
	return _holding(UnderstudyNative.policy_learn(Array(journals).map(UnderstudyRuntime._on_disk)))


## Reads what [method to_bytes] gave. It returns null after an error.
static func from_bytes(bytes: PackedByteArray) -> UnderstudyPolicy:
	return _holding(UnderstudyNative.policy_from_bytes(bytes))


## The contents of its file.
func to_bytes() -> PackedByteArray:
	return UnderstudyNative.policy_to_bytes(_id) if _id else PackedByteArray()


## Refuses to replace a file of another kind, or a policy whose teaching would be lost.
func save(path: String) -> Error:
	return _save(path, false)


## Replaces whatever is there.
func save_over(path: String) -> Error:
	return _save(path, true)


## The model alone, to put in a build: small, with no samples, and deciding as this policy does.
## It returns null after an error.
func ship() -> UnderstudyPolicy:
	return _holding(UnderstudyNative.policy_ship(_id)) if _is_used() else null


## A new policy with this one's teaching under a changed schema. Sensors are matched by name.
## It returns null after an error.
func conform(schema: UnderstudySchema) -> UnderstudyPolicy:
	var problem := schema.find_problem() if schema else "conform needs a schema"
	if not problem and _id and sample_count == 0:
		problem = "the policy has no samples to carry over; if it was shipped, conform the original"
	if problem:
		push_error(problem)
		return null
	return _holding(UnderstudyNative.policy_conform(_id, schema._declare())) if _is_used() else null


## Learns from every sample now, on all cores. Its agents play on meanwhile if another thread calls it.
func finish_learning() -> Error:
	if not _is_used():
		return ERR_UNCONFIGURED
	var learner: int = UnderstudyNative.agent_create(_id)
	var error := UnderstudyRuntime._check(learner and UnderstudyNative.finish_learning(learner))
	UnderstudyNative.agent_destroy(learner)
	return error


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		UnderstudyNative.policy_destroy(_id)


static func _holding(id: int, place: String = "") -> UnderstudyPolicy:
	if UnderstudyRuntime._check(id != 0, place) != OK:
		return null
	var policy := UnderstudyPolicy.new()
	policy._id = id
	return policy


func _is_used() -> bool:
	if not _id:
		push_error("the policy is empty; give it to an agent, and teach that")
	return _id != 0


func _read(bytes: PackedByteArray) -> void:
	var id: int = UnderstudyNative.policy_from_bytes(bytes) if bytes else 0
	if UnderstudyRuntime._check(id != 0 or bytes.is_empty(), resource_path) == OK:
		UnderstudyNative.policy_destroy(_id)
		_id = id
		emit_changed()


func _save(path: String, over: bool) -> Error:
	if not _is_used():
		return ERR_UNCONFIGURED
	path = UnderstudyRuntime._writable(path)
	if not path:
		return ERR_FILE_NO_PERMISSION
	if over:
		return UnderstudyRuntime._check(UnderstudyNative.policy_save_over(_id, path))
	return UnderstudyRuntime._check(UnderstudyNative.policy_save(_id, path))
