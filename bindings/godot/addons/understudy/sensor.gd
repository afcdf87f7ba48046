@tool
class_name UnderstudySensor
extends Resource
## Something that a character knows.

## The values are those of us_kind in understudy.h.
enum Kind {
	NUMBER = 0, ## A float or an int.
	FLAG = 3, ## A bool.
	CATEGORY = 1, ## One of [member categories], or its index.
	VECTOR = 2, ## A Vector2 or Vector3, such as a velocity.
	POSITION = 9, ## A Vector2 or Vector3 that actions may be relative to.
	ANGLE = 10, ## In radians.
	DEGREES = 11, ## An angle in degrees.
	ARRAY = 4, ## As many numbers as [member size] says.
	ENTITIES = 5, ## An array of any length and order, with a dictionary of [member fields] for each thing.
}

## Its key in a situation.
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
## What is known of each entity, as sensors. Godot never frees a script that has an array of its own type.
@export_custom(PROPERTY_HINT_TYPE_STRING, "24/17:UnderstudySensor") # TYPE_OBJECT and PROPERTY_HINT_RESOURCE_TYPE.
var fields: Array = []
## How many entities are told apart, as the nearest, the second nearest and so on.
@export_range(1, 64) var nearest: int = 4
## It may be null, or left out.
@export var optional: bool = false


## [param parts] are a category's names, or an entity list's fields.
func _init(called: String = "", of_kind: Kind = Kind.NUMBER, parts: Array = []) -> void:
	name = called
	kind = of_kind
	if kind == Kind.ENTITIES:
		fields = parts
	else:
		categories = parts


func _validate_property(property: Dictionary) -> void:
	var shown := {
		size = _is_sized(),
		categories = kind == Kind.CATEGORY,
		fields = kind == Kind.ENTITIES,
		nearest = kind == Kind.ENTITIES,
		optional = kind != Kind.ENTITIES,
	}
	if not shown.get(property.name, true):
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _is_sized() -> bool:
	return kind in [Kind.VECTOR, Kind.POSITION, Kind.ARRAY]


func _width() -> int:
	return size if _is_sized() else 1


## As a us_sensor. What the inspector hides is left out.
func _declare(list: String = "") -> Dictionary:
	return {
		name = name,
		kind = kind,
		size = _width(),
		categories = "|".join(categories) if kind == Kind.CATEGORY else "",
		field_of = list,
		nearest = nearest if kind == Kind.ENTITIES else 0,
		optional = optional and kind != Kind.ENTITIES,
	}
