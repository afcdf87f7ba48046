@tool
extends RefCounted
## Carries dictionaries of Godot's values to a native agent, and back.

## Of this tick, in words that the library cannot have since it sees only numbers. The library is
## then given too few of them, so that it refuses the tick.
var problem: String

var _agent: int
var _lists: Dictionary[String, UnderstudySensor] = {}
var _handles: Dictionary[UnderstudyActuator, int] = {}


func _init(agent: int, schema: UnderstudySchema) -> void:
	_agent = agent
	for sensor in schema.sensors:
		if sensor.kind == UnderstudySensor.Kind.ENTITIES:
			_lists[sensor.name] = sensor
	var blank: int = UnderstudyNative.policy_create(schema._declare())
	for actuator in schema.actuators:
		_handles[actuator] = UnderstudyNative.find_actuator(blank, actuator.name)
	UnderstudyNative.policy_destroy(blank)


## Whether the agent's policy has the schema. Any other refuses the schema's handles.
func fits() -> bool:
	return not _chosen(_handles.keys()[0]).is_empty()


func sense(situation: Dictionary) -> void:
	problem = ""
	for key: Variant in situation:
		var sensor := str(key)
		var value: Variant = situation[key]
		if value is String or value is StringName:
			UnderstudyNative.sense_category(_agent, sensor, str(value))
		elif value is Array and sensor in _lists:
			for entity: Variant in value:
				UnderstudyNative.sense_entity(_agent, sensor, _row(_lists[sensor], entity))
		elif typeof(value) != TYPE_NIL:
			UnderstudyNative.sense(_agent, sensor, _numbers(value, "sensor", sensor))


func show(action: Dictionary) -> void:
	for key: Variant in action:
		var value: Variant = action[key]
		if value is String or value is StringName:
			UnderstudyNative.show_category(_agent, str(key), str(value))
		elif typeof(value) != TYPE_NIL:
			UnderstudyNative.show(_agent, str(key), _numbers(value, "actuator", str(key)))


## What the policy last chose.
func action() -> Dictionary:
	var chosen := {}
	for actuator in _handles:
		chosen[actuator.name] = actuator._value_of(_chosen(actuator))
	return chosen


func _chosen(actuator: UnderstudyActuator) -> PackedFloat32Array:
	return UnderstudyNative.action_at(_agent, _handles[actuator], actuator._width())


func _row(list: UnderstudySensor, entity: Variant) -> PackedFloat32Array:
	if entity is not Dictionary:
		return _refuse("each entity of '%s' must be a Dictionary of its fields" % list.name)
	var row: PackedFloat32Array = []
	var known := 0
	for field: UnderstudySensor in list.fields:
		known += int(field.name in entity)
		row.append_array(_field(field, list.name + "." + field.name, entity.get(field.name)))
	if known < entity.size():
		var names := list.fields.map(func(field: UnderstudySensor) -> String: return field.name)
		_refuse("an entity of '%s' has %s, but its fields are %s" % [list.name, ", ".join(entity.keys()), ", ".join(names)])
	return PackedFloat32Array() if problem else row


func _field(field: UnderstudySensor, called: String, value: Variant) -> PackedFloat32Array:
	var numbers: PackedFloat32Array = []
	if typeof(value) == TYPE_NIL:
		if not field.optional:
			return _refuse("sensor '%s' is missing" % called)
		numbers.resize(field._width())
		numbers.fill(NAN)
	elif value is String or value is StringName:
		if value not in field.categories:
			return _refuse("sensor '%s' has no category '%s'" % [called, value])
		numbers.append(field.categories.find(value))
	else:
		numbers = _numbers(value, "sensor", called)
	if numbers.size() != field._width():
		return _refuse("sensor '%s' takes %d values, not %d" % [called, field._width(), numbers.size()])
	return numbers


func _numbers(value: Variant, role: String, called: String) -> PackedFloat32Array:
	match typeof(value):
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT:
			return [float(value)]
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [value.x, value.y]
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return [value.x, value.y, value.z]
		TYPE_VECTOR4, TYPE_VECTOR4I, TYPE_QUATERNION:
			return [value.x, value.y, value.z, value.w]
		TYPE_PACKED_FLOAT32_ARRAY:
			return value
		TYPE_PACKED_FLOAT64_ARRAY, TYPE_PACKED_INT32_ARRAY, TYPE_PACKED_INT64_ARRAY, TYPE_PACKED_BYTE_ARRAY:
			return Array(value)
		TYPE_ARRAY, TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_VECTOR3_ARRAY:
			var all: PackedFloat32Array = []
			for item: Variant in value:
				all.append_array(_numbers(item, role, called))
			return PackedFloat32Array() if problem else all
	return _refuse("%s '%s' cannot take a value of type %s" % [role, called, type_string(typeof(value))])


func _refuse(cause: String) -> PackedFloat32Array:
	if not problem:
		problem = cause
	return []
