extends SceneTree
## Coin Rush for the commands to drive, with the scripted teacher as its script.

const Teacher := preload("teacher.gd")


func _initialize() -> void:
	var agents: Array[UnderstudyAgent] = [UnderstudyAgent.new(), UnderstudyAgent.new()]
	for agent in agents:
		agent.schema = load("res://runner.tres")
		agent.ticks_per_decision = 3
		root.add_child(agent)
	var next := UnderstudyServer.next_match(agents, ["teacher"])
	while next:
		_play(agents, next)
		next = UnderstudyServer.next_match(agents, ["teacher"])
	quit()


func _play(agents: Array[UnderstudyAgent], next: Dictionary) -> void:
	var arena := Arena.new(next.seed)
	var teachers: Array[Teacher] = [Teacher.new(), Teacher.new()]
	for tick in 3600:
		var moves: Array[Vector2] = []
		for side in 2:
			if next.scripts[side]:
				moves.append(teachers[side].keys(arena, side))
				agents[side].watch(arena.seen_by(side), {move = moves[side]})
			else:
				moves.append(agents[side].act(arena.seen_by(side)).move)
		var before := [arena.runners[0].score, arena.runners[1].score]
		arena.step(moves)
		for side in 2:
			agents[side].reward(arena.runners[side].score - before[side])
