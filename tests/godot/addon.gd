extends SceneTree
## Uses each part of the add-on. An error in Godot's log that no test expects is a failure.

const Sensor := preload("res://addons/understudy/sensor.gd")
const Actuator := preload("res://addons/understudy/actuator.gd")


class Errors extends Logger:
	var messages: Array[String] = []

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
		messages.append(code + rationale)


var errors := Errors.new()
var passed: int = 0
var failed: int = 0


func _initialize() -> void:
	OS.add_logger(errors)
	await process_frame
	for method in get_method_list():
		if method.name.begins_with("test_"):
			seed(1)
			call(method.name)
			for agent in root.get_children():
				agent.free()
			if errors.messages:
				print("%s failed: %s" % [method.name, errors.messages])
			failed += int(not errors.messages.is_empty())
			passed += int(errors.messages.is_empty())
			errors.messages.clear()
	print("%d passed, %d failed" % [passed, failed])
	quit(0 if passed and not failed else 1)


func check(holds: bool) -> void:
	if not holds:
		errors.messages.append("the check on line %d" % get_stack()[1].line)


## Whether [param count] errors were just logged, the first of them with these words.
func logged(words: String, count: int = 1) -> bool:
	if errors.messages.size() != count or words not in errors.messages[0]:
		return false
	errors.messages.clear()
	return true


func agent_of(schema: UnderstudySchema, settings: Dictionary = {}) -> UnderstudyAgent:
	var agent := UnderstudyAgent.new()
	agent.name = "Rival"
	agent.schema = schema
	for setting: String in settings:
		agent.set(setting, settings[setting])
	root.add_child(agent, true)
	return agent


func turning() -> UnderstudySchema:
	var turn := Actuator.new("turn", Actuator.Kind.CATEGORY, ["none", "à gauche", "à droite"])
	var schema := UnderstudySchema.new([Sensor.new("côté")], [turn])
	schema.mirror_axis = UnderstudySchema.Mirror.X
	schema.mirror_negate = ["côté"]
	schema.mirror_swap = {"turn.à gauche": "turn.à droite"}
	return schema


## It is shown only the right, so the left must come from the mirror.
func taught(settings: Dictionary = {}) -> UnderstudyAgent:
	var agent := agent_of(turning(), settings)
	for tick in 300:
		var side := randi_range(0, 9)
		check(agent.watch({"côté": side}, {turn = "à droite" if side > 3 else "none"}) == OK)
	check(agent.finish_learning() == OK)
	return agent


func turns_left(policy: UnderstudyPolicy) -> bool:
	return agent_of(turning(), {policy = policy}).act({"côté": -8}).turn == "à gauche"


func every_kind() -> UnderstudySchema:
	var health := Sensor.new("health")
	health.optional = true
	var foes := Sensor.new("foes", Sensor.Kind.ENTITIES, [Sensor.new("at", Sensor.Kind.POSITION), Sensor.new("sort", Sensor.Kind.CATEGORY, ["imp", "ogre"]), health])
	var wind := Sensor.new("wind", Sensor.Kind.VECTOR)
	wind.size = 3
	var rays := Sensor.new("rays", Sensor.Kind.ARRAY)
	rays.size = 4
	var aim := Actuator.new("aim", Actuator.Kind.TARGET)
	aim.list = "foes"
	aim.available_when = "armed"
	var lean := Actuator.new("lean", Actuator.Kind.VECTOR)
	lean.size = 3
	var schema := UnderstudySchema.new(
		[Sensor.new("me", Sensor.Kind.POSITION), Sensor.new("armed", Sensor.Kind.FLAG), Sensor.new("mood", Sensor.Kind.CATEGORY, ["calm", "wild"]), Sensor.new("facing", Sensor.Kind.DEGREES), wind, rays, foes],
		[aim, lean, Actuator.new("run_to", Actuator.Kind.POINT), Actuator.new("shout", Actuator.Kind.BUTTON), Actuator.new("look", Actuator.Kind.DEGREES)],
	)
	schema.origin = "me"
	return schema


func skirmish(ogre: int, wild: bool) -> Dictionary:
	var foes := []
	for index in 2:
		foes.append({sort = "ogre" if index == ogre else &"imp", at = Vector2(randf() * 20, randf() * 20), health = 5.0 if index else null})
	return {me = Vector2i(1, 2), armed = true, mood = "wild" if wild else "calm", facing = randf_range(100, 200), wind = Vector3(0, 0, randf()), rays = [1, 2.0, Vector2.ONE], foes = foes}


func test_every_kind_of_value_goes_in_and_comes_out() -> void:
	var agent := agent_of(every_kind())
	for tick in 600:
		var ogre := randi() % 2
		var wild := randf() < 0.5
		var seen := skirmish(ogre, wild)
		check(agent.watch(seen, {aim = ogre, lean = seen.wind, run_to = seen.foes[ogre].at if wild else null, shout = wild, look = seen.facing}) == OK)
	agent.finish_learning()
	var seen := skirmish(1, true)
	var action := agent.act(seen)
	check(action.aim is int and action.aim == 1 and action.shout is bool and action.shout)
	check(action.run_to.distance_to(seen.foes[1].at) < 1 and action.lean.distance_to(seen.wind) < 0.15)
	check(absf(wrapf(action.look - seen.facing, -180, 180)) < 10)
	agent.end_episode()
	seen = skirmish(0, false)
	seen.armed = false
	action = agent.act(seen)
	check(action.aim == -1 and action.run_to == null and not action.shout)


func test_a_bad_tick_names_the_node_and_the_cause_and_rests() -> void:
	var agent := agent_of(every_kind())
	var mistakes := {
		"'me'": {me = null},
		"'facing'": {facing = NAN},
		"'fuel'": {fuel = 1},
		"'wind' takes 3 values, not 2": {wind = Vector2.ONE},
		"no category 'sad'": {mood = "sad"},
		"'me' cannot take a value of type Object": {me = root},
		"'rays' cannot take a value of type Color": {rays = [1, 2, 3, 4, Color.RED]},
		"must be a Dictionary": {foes = [Vector2.ONE]},
		"'foes.at' is missing": {foes = [{sort = "imp"}]},
		"'foes.at' takes 2 values, not 3": {foes = [{at = Vector3.ONE, sort = "imp"}]},
		"'foes.sort' has no category 'elf'": {foes = [{at = Vector2.ONE, sort = "elf"}]},
		"has at, sort, helth, but": {foes = [{at = Vector2.ONE, sort = "imp", helth = 1}]},
	}
	for words: String in mistakes:
		var seen := skirmish(0, true).merged(mistakes[words], true)
		check(agent.watch(seen, {}) == ERR_INVALID_DATA)
		check(errors.messages[0].begins_with("/root/Rival: ") and logged(words))
		check(agent.act(seen) == {"aim": -1, "lean": Vector3.ZERO, "run_to": null, "shout": false, "look": 0.0})
	check(agent.watch(skirmish(0, true), {jump = true}) == ERR_INVALID_DATA and logged("'jump'"))
	check(agent.policy.sample_count == 0 and agent.watch(skirmish(0, true), {}) == OK)


func test_a_repeated_mistake_is_logged_once_and_signalled_each_time() -> void:
	var agent := agent_of(turning())
	var heard := []
	agent.failed.connect(func(error: Error, message: String) -> void: heard.append([error, "côté" in message]))
	for tick in 3:
		agent.act({})
	check(logged("côté") and heard.size() == 3 and heard[2] == [ERR_INVALID_DATA, true])


func test_a_bad_schema_is_explained_and_can_be_mended() -> void:
	var agent := agent_of(null)
	check(agent._get_configuration_warnings()[0] == "The agent needs a schema.")
	check(agent.act({}) == {} and logged("needs a schema"))
	var spoilers := {
		"at least one": func(schema: UnderstudySchema) -> void: schema.sensors.clear(),
		"empty slot": func(schema: UnderstudySchema) -> void: schema.actuators.append(null),
		"each field": func(schema: UnderstudySchema) -> void: schema.sensors.append(Sensor.new("foes", Sensor.Kind.ENTITIES, [null])),
		"'|'": func(schema: UnderstudySchema) -> void: schema.actuators[0].categories.append("a|b"),
		"nobody": func(schema: UnderstudySchema) -> void: schema.origin = "nobody",
	}
	for words: String in spoilers:
		agent.schema = turning()
		spoilers[words].call(agent.schema)
		check(words in agent._get_configuration_warnings()[0].to_lower())
		check(agent.act({"côté": 1}) == {"turn": "none"} and logged(words))
	agent.schema = turning()
	check(agent._get_configuration_warnings().is_empty() and agent.watch({"côté": 1}, {}) == OK)


func test_the_inspector_shows_what_a_kind_needs_and_the_rest_is_ignored() -> void:
	var schema := turning()
	var sensor := schema.sensors[0]
	var shown := func() -> Array:
		var editable := sensor.get_property_list().filter(func(it: Dictionary) -> bool: return it.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and it.usage & PROPERTY_USAGE_EDITOR)
		return editable.map(func(it: Dictionary) -> String: return it.name)
	sensor.kind = Sensor.Kind.ENTITIES
	check(shown.call() == ["name", "kind", "fields", "nearest"])
	sensor.fields = [null]
	sensor.categories = ["left over"]
	sensor.kind = Sensor.Kind.NUMBER
	check(shown.call() == ["name", "kind", "optional"] and schema.find_problem() == "")


func test_signals_follow_quality_and_the_wish_for_a_demonstration() -> void:
	var agent := taught()
	var heard: Array[String] = []
	var qualities: Array[float] = []
	agent.quality_changed.connect(func(quality: float) -> void: qualities.append(quality))
	agent.demonstration_wanted.connect(heard.append.bind("wanted"))
	agent.confidence_returned.connect(heard.append.bind("returned"))
	for side: int in [8, 5000, 8]:
		for tick in 20:
			agent.act({"côté": side})
		check(agent.wants_demonstration == (side > 8) and qualities[-1] == agent.quality)
	check(heard == ["wanted", "returned"] and qualities.min() < 0.5 and qualities.max() > 0.5)
	agent.ask_below = 0
	for tick in 20:
		agent.act({"côté": 5000})
	check(not agent.wants_demonstration)


func test_a_correction_counts_at_once_for_all_who_share_the_policy() -> void:
	var agent := taught()
	var other := agent_of(turning(), {policy = agent.policy, likeliest = true})
	check(other.act({"côté": 8}).turn == "à droite")
	for tick in 10:
		check(agent.correct({"côté": 8}, {turn = "none"}) == OK)
	other.end_episode()
	check(other.act({"côté": 8}).turn == "none")


func test_a_policy_is_a_resource() -> void:
	var policy := taught().policy
	for path: String in ["user://deep/leçon.policy", "user://inside.tres", "user://inside.res"]:
		check(ResourceSaver.save(policy, path) == OK)
		var loaded: UnderstudyPolicy = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		check(loaded != policy and loaded.sample_count == 300 and turns_left(loaded))
	var copy: UnderstudyPolicy = policy.duplicate()
	agent_of(turning(), {policy = copy}).watch({"côté": 1}, {})
	check(copy.sample_count == 301 and policy.sample_count == 300)
	var shipped := UnderstudyPolicy.from_bytes(policy.ship().to_bytes())
	check(shipped.sample_count == 0 and turns_left(shipped))


func test_a_scene_refers_to_a_policy_file() -> void:
	taught().policy.save("user://scene.policy")
	var scene := PackedScene.new()
	scene.pack(agent_of(turning(), {policy = load("user://scene.policy")}))
	ResourceSaver.save(scene, "user://rival.tscn")
	check('path="user://scene.policy"' in FileAccess.get_file_as_string("user://rival.tscn"))
	var agent: UnderstudyAgent = ResourceLoader.load("user://rival.tscn", "", ResourceLoader.CACHE_MODE_IGNORE_DEEP).instantiate()
	root.add_child(agent)
	check(agent.act({"côté": -8}).turn == "à gauche")


func test_saving_loses_no_teaching() -> void:
	check(taught().policy.save("user://only.policy") == OK)
	var loaded: UnderstudyPolicy = load("user://only.policy")
	agent_of(turning(), {policy = loaded}).watch({"côté": 1}, {})
	check(loaded.save("user://only.policy") == OK)
	var before := FileAccess.get_file_as_bytes("user://only.policy")
	check(loaded.ship().save("user://only.policy") == ERR_ALREADY_EXISTS and logged("call save_over"))
	check(FileAccess.get_file_as_bytes("user://only.policy") == before)
	check(loaded.ship().save_over("user://only.policy") == OK and FileAccess.get_file_as_bytes("user://only.policy") != before)
	check(UnderstudyPolicy.new().save("user://only.policy") == ERR_UNCONFIGURED and logged("empty"))


func test_a_damaged_policy_is_refused() -> void:
	var bytes := taught().policy.to_bytes()
	var file := FileAccess.open("user://cut.policy", FileAccess.WRITE)
	file.store_buffer(bytes.slice(0, 100))
	file.close()
	check(load("user://cut.policy") == null)
	check(logged("user://cut.policy: the policy is cut short", errors.messages.size()))
	check(UnderstudyPolicy.from_bytes([]) == null and logged("it is empty"))


func test_a_policy_of_another_schema_is_refused_until_it_is_conformed() -> void:
	var policy := taught().policy
	var wider := turning()
	wider.sensors.append(Sensor.new("fuel"))
	var agent := agent_of(wider, {policy = policy})
	check(logged("another schema") and agent.watch({"côté": 1, "fuel": 1}, {}) == ERR_INVALID_DECLARATION)
	check(policy.conform(wider) == null and logged("fuel"))
	wider.sensors[1].optional = true
	agent.policy = policy.conform(wider)
	check(agent.act({"côté": -8}).turn == "à gauche")
	check(policy.ship().conform(wider) == null and logged("shipped"))


func test_agents_share_a_journal_that_can_be_learned_from() -> void:
	var first := taught({journal_path = "user://logs/both.journal", learning = false})
	var second := taught({journal_path = "user://logs/../logs/both.journal"})
	check(first.policy.sample_count == 0 and second.sync_journal() == OK)
	first.free()
	second.free()
	taught({journal_path = "user://logs/both.journal"}).free()
	var learned := UnderstudyPolicy.learn(["user://logs/both.journal"])
	check(learned.sample_count == 900 and turns_left(learned))
	check(UnderstudyPolicy.learn(["user://none.journal"]) == null and logged("none.journal"))


func test_an_agent_plays_on_without_a_journal_that_it_cannot_have() -> void:
	var owner := taught({journal_path = "user://taken.journal"})
	var agent := agent_of(every_kind(), {journal_path = owner.journal_path})
	check(logged("another schema") and agent.watch(skirmish(0, true), {}) == OK)
	agent = agent_of(turning(), {journal_path = "res://main.gd", policy = owner.policy})
	check(logged("main.gd") and agent.act({"côté": -8}).turn == "à gauche")


func test_the_dial_changes_play_and_refuses_nonsense() -> void:
	var agent := taught()
	var late := func() -> int:
		var count := 0
		for tick in 600:
			var side := 8 if tick % 60 < 30 else -8
			count += int(agent.act({"côté": side}).turn != ("à droite" if side > 0 else "à gauche"))
		return count
	var as_taught: int = late.call()
	agent.adapt_difficulty(5, 2)
	check(agent.difficulty == -1 and late.call() > as_taught + 20)
	agent.difficulty = NAN
	check(agent.difficulty == -1 and logged("difficulty"))


func test_a_restored_state_plays_the_same() -> void:
	var agent := agent_of(turning(), {random_seed = -7, ticks_per_decision = 2})
	for tick in 600:
		agent.watch({"côté": 1}, {turn = randi() % 3})
	agent.finish_learning()
	var play := func() -> Array: return range(100).map(func(_tick: int) -> String: return agent.act({"côté": 1}).turn)
	var state := agent.save_state()
	var first: Array = play.call()
	check(play.call() != first and agent.restore_state(state) == OK and play.call() == first)
	check(agent.restore_state(state.slice(1)) != OK and logged("state"))


func test_it_says_why() -> void:
	var agent := taught()
	agent.act({"côté": 8})
	check(agent.explain().any(func(it: Dictionary) -> bool: return it.kind == UnderstudyAgent.Reason.INFLUENCE and it.text == "côté" and it.actuator == "turn"))


func test_a_policy_learns_and_saves_on_another_thread() -> void:
	check(UnderstudyRuntime.set_background(2) == ERR_INVALID_PARAMETER and logged("share"))
	check(UnderstudyRuntime.set_background(0.1, 7000, true) == OK)
	var agent := agent_of(turning())
	for tick in 300:
		agent.watch({"côté": 4 + tick % 5}, {turn = "à droite"})
	var policy := agent.policy
	var work := func() -> void:
		policy.finish_learning()
		policy.save("user://thread.policy")
	var task := WorkerThreadPool.add_task(work)
	while not WorkerThreadPool.is_task_completed(task):
		agent.act({"côté": 5})
	WorkerThreadPool.wait_for_task_completion(task)
	check(turns_left(load("user://thread.policy")) and UnderstudyRuntime.set_background() == OK)
