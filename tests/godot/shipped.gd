extends Node
## An autoload that says how the game's rival plays when the game starts, and quits.

const Matches := preload("matches.gd")


func _ready() -> void:
	await get_tree().process_frame
	var policy: UnderstudyPolicy = get_tree().current_scene.rival.policy
	var scores := Matches.play(policy, 2)
	print("exported: %s" % OS.has_feature("template"))
	print("rival: %s scores %.1f to %.1f" % [policy.resource_path, scores.x, scores.y])
	get_tree().quit(0 if scores.x > 0 else 1)
