extends SceneTree
## Teaches an agent to dodge, then lets it play: godot --headless --script first_lesson.gd


func _initialize() -> void:
	var rock := UnderstudySensor.new("rock", UnderstudySensor.Kind.VECTOR)
	var dodge := UnderstudyActuator.new("dodge", UnderstudyActuator.Kind.CATEGORY, ["stay", "left", "right"])
	var agent := UnderstudyAgent.new()
	agent.schema = UnderstudySchema.new([rock], [dodge])
	root.add_child(agent)

	for tick in 600:
		var at := Vector2(randf_range(-5, 5), randf_range(0, 10))
		var key := "stay" if at.y > 4 else "left" if at.x > 0 else "right" # Your player's input.
		agent.watch({rock = at}, {dodge = key})
	agent.finish_learning() # A game need not wait for this.

	var action := agent.act({rock = Vector2(2, 1)})
	print("dodge %s, quality %.2f" % [action.dodge, agent.quality])
	quit()
