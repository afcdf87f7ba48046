extends RefCounted
## Plays Coin Rush against the scripted teacher, in arenas that no lesson has used.

const Teacher := preload("teacher.gd")
const TICKS := 3600


## The mean scores in a minute of the policy and of its opponent, with sides swapped after each match.
## Without a policy, the teacher takes its place.
static func play(policy: UnderstudyPolicy, count: int) -> Vector2:
	var total := Vector2.ZERO
	for number in count:
		total += _play_one(policy, number)
	return total / count


static func _play_one(policy: UnderstudyPolicy, number: int) -> Vector2:
	var arena := Arena.new(1000 + number)
	var side := number % 2
	var teachers: Array[Teacher] = [Teacher.new(), Teacher.new()]
	var agent := UnderstudyAgent.new()
	agent.schema = load("res://runner.tres")
	agent.policy = policy
	agent.ticks_per_decision = 3
	agent.random_seed = number
	var runner_id := arena.runners[side].get_instance_id()
	arena.sent_home.connect(func(runner: Arena.Runner) -> void:
		if runner.get_instance_id() == runner_id:
			agent.end_episode())
	for tick in TICKS:
		var moves: Array[Vector2] = [teachers[0].keys(arena, 0), teachers[1].keys(arena, 1)]
		if policy:
			moves[side] = agent.act(arena.seen_by(side)).move
		arena.step(moves)
	agent.free()
	return Vector2(arena.runners[side].score, arena.runners[1 - side].score)
