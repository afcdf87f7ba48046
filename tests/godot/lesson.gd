extends SceneTree
## The scripted teacher plays the example at its keys, presses S to ship the rival, and meets it.
## Its argument is the arena's seed. Run it with --fixed-fps 60, so that it does not wait for the clock.

const Matches := preload("matches.gd")
const Teacher := preload("teacher.gd")
const MINUTES := 3
const MATCHES := 10


func _initialize() -> void:
	var random_seed := int(OS.get_cmdline_user_args()[0])
	var game: Node = load("res://main.tscn").instantiate()
	game.arena = Arena.new(random_seed)
	# Refits would otherwise come by the clock, which this outruns.
	game.get_node("You").deterministic_ticks = 1800
	root.add_child(game)
	var teacher := Teacher.new()
	for tick in MINUTES * 3600:
		await physics_frame
		_hold(teacher.keys(game.arena, 0))
	var lesson := [game.arena.runners[0].score, game.arena.runners[1].score]
	var key := InputEventKey.new()
	key.keycode = KEY_S
	key.pressed = true
	root.push_input(key)
	game.free()

	var clone := Matches.play(load("res://rival.policy"), MATCHES)
	var original := Matches.play(null, MATCHES)
	print("seed %d: the lesson ended %d to %d" % ([random_seed] + lesson))
	print("  a minute against the teacher, the clone scores %.1f to %.1f, and the teacher %.1f to %.1f" % [clone.x, clone.y, original.x, original.y])
	# The teacher does badly against himself, since both go for one coin, so the clone must also keep up in its own matches.
	print("  that is %.2f of his score in its matches, and %.2f of his score in its place" % [clone.x / clone.y, clone.x / original.x])
	quit(0 if clone.x > 0 and clone.x >= 0.8 * maxf(clone.y, original.x) else 1)


func _hold(keys: Vector2) -> void:
	var down := {ui_left = keys.x < 0, ui_right = keys.x > 0, ui_up = keys.y < 0, ui_down = keys.y > 0}
	for action: StringName in down:
		if down[action]:
			Input.action_press(action)
		else:
			Input.action_release(action)
