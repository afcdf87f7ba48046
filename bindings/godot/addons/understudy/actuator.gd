@tool
class_name UnderstudyActuator
extends Resource
## Something that a character controls.

## The values are those of us_kind in understudy.h.
enum Kind {
	NUMBER = 0, ## A float.
	BUTTON = 6, ## A bool.
	CATEGORY = 1, ## One of [member categories], as a String. The first means doing nothing.
	VECTOR = 2, ## A Vector2 or Vector3. Of any other [member size], a PackedFloat32Array.
	POINT = 7, ## A position to aim at, or null.
	TARGET = 8, ## An index into the entities of [member list], or -1.
	ANGLE = 10, ## In radians.
	DEGREES = 11, ## An angle in degrees.
	MOVEMENT = 12, ## A vector that moves the origin, and is learned through roll-outs.
}

## Its key in an action.
@export var name: String:
	set(value):
		name = value
		resource_name = value
@export var kind: Kind:
	set(value):
		kind = value
		notify_property_list_changed()
## How many numbers it holds.
@export_range(1, 3, 1, "or_greater") var size: int = 2
@export var categories: PackedStringArray
## The name of the entity list that it picks from.
@export var list: String
## The name of a flag sensor. While that is false, the actuator rests.
@export var available_when: String
## Values this close count as the same. At 0, the learner picks it.
@export_range(0, 10, 0.001, "or_greater") var tolerance: float = 0.0


## [param names] are those of a category.
func _init(called: String = "", of_kind: Kind = Kind.NUMBER, names: PackedStringArray = []) -> void:
	name = called
	kind = of_kind
	categories = names


func _validate_property(property: Dictionary) -> void:
	var shown := {
		size = _is_sized(),
		categories = kind == Kind.CATEGORY,
		list = kind == Kind.TARGET,
		tolerance = _is_continuous(),
	}
	if not shown.get(property.name, true):
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _is_sized() -> bool:
	return kind in [Kind.VECTOR, Kind.POINT, Kind.MOVEMENT]


func _is_continuous() -> bool:
	return kind not in [Kind.BUTTON, Kind.CATEGORY, Kind.TARGET]


func _width() -> int:
	return size if _is_sized() else 1


## As a us_actuator. What the inspector hides is left out.
func _declare() -> Dictionary:
	return {
		"name": name,
		"kind": kind,
		"size": _width(),
		"categories": "|".join(categories) if kind == Kind.CATEGORY else "",
		"list": list if kind == Kind.TARGET else "",
		"when": available_when,
		"tolerance": tolerance if _is_continuous() else 0.0,
	}


## What the library's [param numbers] stand for. With none, it is the rest value.
func _value_of(numbers: PackedFloat32Array) -> Variant:
	if numbers.is_empty():
		numbers.resize(maxi(_width(), 1))
		numbers.fill(NAN if kind == Kind.POINT else -1.0 if kind == Kind.TARGET else 0.0)
	match kind:
		Kind.BUTTON:
			return numbers[0] != 0
		Kind.TARGET:
			return int(numbers[0])
		Kind.CATEGORY:
			return categories[int(numbers[0])] if numbers[0] < categories.size() else ""
		Kind.POINT when is_nan(numbers[0]):
			return null
		Kind.VECTOR, Kind.POINT, Kind.MOVEMENT:
			if numbers.size() == 2:
				return Vector2(numbers[0], numbers[1])
			if numbers.size() == 3:
				return Vector3(numbers[0], numbers[1], numbers[2])
			return numbers
	return numbers[0]
