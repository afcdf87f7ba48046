@tool
class_name UnderstudySchema
extends Resource
## What one kind of character knows, and what it can do.

enum Mirror { NONE, X, Y, Z }

@export var sensors: Array[UnderstudySensor] = []
@export var actuators: Array[UnderstudyActuator] = []
## The position sensor that is the character's own. Without one, positions are taken to be relative to it.
@export var origin: String
## The flags and categories by which the learner first divides situations, broadest first.
@export var zoom: PackedStringArray
## Past this many samples, the most redundant are dropped. At 0, all are kept.
@export_range(0, 100000, 1, "or_greater") var max_samples: int = 0

@export_group("Mirror", "mirror_")
## The component of vectors that flips, if the teacher would behave the same in a mirror.
@export var mirror_axis: Mirror = Mirror.NONE
## Where the mirror stands on that axis.
@export var mirror_about: float = 0.0
## Other values that change sign, such as "spin" or "rivals.bearing".
@export var mirror_negate: PackedStringArray
## What trades places, such as "turn.left" with "turn.right".
@export var mirror_swap: Dictionary[String, String] = {}


func _init(knows: Array[UnderstudySensor] = [], controls: Array[UnderstudyActuator] = []) -> void:
	sensors = knows
	actuators = controls


## What is wrong with it, or "".
func find_problem() -> String:
	if sensors.is_empty() or actuators.is_empty():
		return "the schema needs at least one sensor and one actuator"
	var channels: Array = []
	channels.append_array(sensors)
	channels.append_array(actuators)
	for sensor in sensors:
		if sensor and sensor.kind == UnderstudySensor.Kind.ENTITIES:
			if not sensor.fields.all(func(field: Variant) -> bool: return field is UnderstudySensor):
				return "each field of '%s' must be an UnderstudySensor" % sensor.name
			channels.append_array(sensor.fields)
	if null in sensors or null in actuators:
		return "the schema has an empty slot among its sensors or actuators"
	for channel: Variant in channels:
		if "|" in channel.name + "".join(channel.categories):
			return "the name and categories of '%s' may not hold a '|'" % channel.name
	var trial: int = UnderstudyNative.policy_create(_declare())
	UnderstudyNative.policy_destroy(trial)
	return "" if trial else UnderstudyNative.message()


func _validate_property(property: Dictionary) -> void:
	if property.name == "origin":
		var positions: PackedStringArray = []
		for sensor in sensors:
			if sensor and sensor.kind == UnderstudySensor.Kind.POSITION:
				positions.append(sensor.name)
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(positions)


## As a us_schema.
func _declare() -> Dictionary:
	var declared := {sensors = [], actuators = [], origin = origin, zoom = "|".join(zoom), max_samples = maxi(max_samples, 0)}
	for sensor in sensors:
		declared.sensors.append(sensor._declare())
		if sensor.kind == UnderstudySensor.Kind.ENTITIES:
			for field: UnderstudySensor in sensor.fields:
				declared.sensors.append(field._declare(sensor.name))
	for actuator in actuators:
		declared.actuators.append(actuator._declare())
	if mirror_axis != Mirror.NONE:
		var pairs: PackedStringArray = []
		for one in mirror_swap:
			pairs.append_array([one, mirror_swap[one]])
		declared.mirror = {axis = mirror_axis - Mirror.X, about = mirror_about, negate = "|".join(mirror_negate), swap = "|".join(pairs)}
	return declared
