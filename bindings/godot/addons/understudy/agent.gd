@tool
class_name UnderstudyAgent
extends Node
## Connects one character to a policy, which learns from a teacher and then plays like him.
##
## On each physics tick, call one of [method watch], [method correct] and [method act]. A situation
## is a dictionary with a value for each sensor, and an action has one for each actuator.

## The policy has decided with another [member quality] than before.
signal quality_changed(quality: float)
## Its recent decisions were of low quality. This is the moment to ask the player to take over.
signal demonstration_wanted
## It no longer wants a demonstration: its quality has recovered, or its run has ended.
signal confidence_returned
## A call was refused. Play goes on, and the message is also pushed as an error.
signal failed(error: Error, message: String)

## What the text and the amount of a reason mean, in [method explain].
enum Reason {
	UNFAMILIAR, ## A sensor whose value the teaching never came near.
	CHOICE, ## How the actuator was decided, and its quality.
	ZOOM_LEVEL, ## The amount is the level.
	INFLUENCE, ## A sensor, and its share.
	ALTERNATIVE, ## Another action, and its share of the votes.
	MOMENT, ## A recording's episode, and the time in it.
}

const _Journal := preload("journal.gd")
const _Tick := preload("tick.gd")

## What the character knows and controls.
@export var schema: UnderstudySchema:
	set(value):
		schema = value
		_stop()
		update_configuration_warnings()
## What it has learned. If this is empty, it gets a new policy. Agents that share one learn together.
@export var policy: UnderstudyPolicy:
	set(value):
		if policy:
			policy.changed.disconnect(_stop)
		policy = value
		if policy:
			policy.changed.connect(_stop)
		_stop()
		update_configuration_warnings()
## From -1, slow and loose, to 1, quick and steady. At 0 it plays as its teacher did. It may change on any tick.
@export_range(-1, 1, 0.01) var difficulty: float = 0.0:
	set(value):
		if not _id or _check(UnderstudyNative.set_difficulty(_id, value)) == OK:
			difficulty = value
## While this is off, [method watch] and [method correct] only record to the journal.
@export var learning: bool = true:
	set(value):
		learning = value
		if _id:
			UnderstudyNative.set_learning(_id, value)
## A crash-safe file that gets every sample, such as "user://lessons.journal". Agents may share one.
@export_placeholder("user://lessons.journal") var journal_path: String:
	set(value):
		journal_path = value
		_stop()
## The quality under which it wants a demonstration.
@export_range(0, 1, 0.01) var ask_below: float = 0.5:
	set(value):
		ask_below = value
		_stop()

@export_group("Pace")
## Between decisions, the last one is held.
@export_range(1, 60, 1, "or_greater") var ticks_per_decision: int = 1:
	set(value):
		ticks_per_decision = maxi(value, 1)
		_stop()
## How often the game calls it. At 0, that is the project's physics rate.
@export_range(0, 240, 1, "or_greater") var ticks_per_second: float = 0.0:
	set(value):
		ticks_per_second = value
		_stop()

@export_group("Chance")
## Seeds its choices where the teacher varied.
@export var random_seed: int = 0:
	set(value):
		random_seed = value
		_stop()
## Even where the teacher varied, it does what he did most.
@export var likeliest: bool = false:
	set(value):
		likeliest = value
		_stop()
## For replays and lockstep games: each refit arrives exactly this many ticks after it began.
@export_range(0, 3600, 1, "or_greater") var deterministic_ticks: int = 0:
	set(value):
		deterministic_ticks = maxi(value, 0)
		_stop()

## The chance, from 0 to 1, that the teacher would have done as the policy last did.
var quality: float = 0.0
## Whether its recent decisions were of low quality.
var wants_demonstration: bool = false

var _id: int = 0
var _tick: _Tick
var _journal: _Journal
var _unable: Error = OK # Why it could not start. It tries again once a setting changes.
var _reported: Dictionary[String, bool] = {}


func _ready() -> void:
	if Engine.is_editor_hint():
		# An edit deep inside the schema reaches the node in no other way.
		var edits: Object = Engine.get_singleton("EditorInterface").get_editor_undo_redo()
		edits.history_changed.connect(update_configuration_warnings)
		edits.version_changed.connect(update_configuration_warnings)
	elif schema:
		_start()


## The teacher drove, and the policy learns from it at once. Actuators that are left out are at rest.
func watch(situation: Dictionary, action: Dictionary) -> Error:
	return _teach(situation, action, false)


## The teacher took over. What he did outranks older teaching in this situation.
func correct(situation: Dictionary, action: Dictionary) -> Error:
	return _teach(situation, action, true)


## The policy drives, and this is its action. A situation that is refused gets the rest action.
func act(situation: Dictionary) -> Dictionary:
	if _start() != OK:
		return _rest_action()
	_tick.sense(situation)
	var outcome: Array = UnderstudyNative.act(_id)
	var action := _tick.action()
	_check(outcome[0], _tick.problem)
	if quality != outcome[1]:
		quality = outcome[1]
		quality_changed.emit(quality)
	_follow_confidence()
	return action


## What its side has just earned. Matches judge by the score, tuning raises it, and it goes to the journal.
func reward(amount: float, kind: String = "score") -> Error:
	return _unable if _start() != OK else _check(UnderstudyNative.reward(_id, kind, amount))


## Call when the character's run breaks: it scores, dies or is moved.
func end_episode() -> Error:
	var error := _check(not _id or UnderstudyNative.end_episode(_id))
	_follow_confidence()
	return error


## Keeps a match close: the difficulty is -1 when its side leads by [param margin], and 1 when it trails by as much.
func adapt_difficulty(lead: float, margin: float = 1.0) -> void:
	if margin > 0:
		difficulty = clampf(-lead / margin, -1, 1)
	else:
		_fail(ERR_INVALID_PARAMETER, "margin must be above 0")


## Learns from every sample now, on all cores, which can take seconds. A game need not call it.
func finish_learning() -> Error:
	return _unable if _start() != OK else _check(UnderstudyNative.finish_learning(_id))


## Drops the refit in progress, without waiting. Its samples go into the next.
func cancel_learning() -> void:
	if _id:
		UnderstudyNative.cancel_learning(_id)


## Waits until the disk has the whole journal. This also happens by itself, twice a second.
func sync_journal() -> Error:
	return _check(not _journal or UnderstudyNative.journal_sync(_journal.id))


## What lies behind the last decision. Each reason has a [code]kind[/code] of [enum Reason], an
## [code]actuator[/code], a [code]text[/code] and an [code]amount[/code]. It is not meant for every frame.
func explain() -> Array[Dictionary]:
	var reasons: Array[Dictionary] = []
	if _start() == OK:
		for reason: Array in UnderstudyNative.explain(_id):
			reasons.append({kind = reason[0], actuator = reason[1], text = reason[2], amount = reason[3]})
		_check(not reasons.is_empty())
	return reasons


## For rollback netcode: all that the agent remembers. The policy and the journal are not part of it.
func save_state() -> PackedByteArray:
	return UnderstudyNative.save_state(_id) if _start() == OK else PackedByteArray()


## Goes back to what [method save_state] gave.
func restore_state(state: PackedByteArray) -> Error:
	var error := _unable if _start() != OK else _check(UnderstudyNative.restore_state(_id, state))
	_follow_confidence()
	return error


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		UnderstudyNative.agent_destroy(_id)


func _get_configuration_warnings() -> PackedStringArray:
	var problem := _find_problem()
	return [problem[0].to_upper() + problem.substr(1) + "."] if problem else []


func _find_problem() -> String:
	var problem := schema.find_problem() if schema else "the agent needs a schema"
	if problem or not policy or not policy._id:
		return problem
	var trial: int = UnderstudyNative.agent_create(policy._id)
	var fits := _Tick.new(trial, schema).fits()
	UnderstudyNative.agent_destroy(trial)
	return "" if fits else "the policy was taught with another schema; carry its teaching over with conform()"


func _start() -> Error:
	if _id or _unable != OK:
		return _unable
	var problem := _find_problem()
	if problem:
		_unable = ERR_INVALID_DECLARATION
		return _fail(_unable, problem)
	if not policy:
		policy = UnderstudyPolicy.new()
	if not policy._id:
		policy._id = UnderstudyNative.policy_create(schema._declare())
	_journal = _open_journal()
	_id = _create()
	if not _id and _journal: # Another agent has it open with another schema.
		_check(false)
		_journal = null
		_id = _create()
	if not _id:
		_unable = UnderstudyRuntime._last_error()
		return _fail(_unable, UnderstudyNative.message())
	_tick = _Tick.new(_id, schema)
	UnderstudyNative.set_learning(_id, learning)
	if difficulty:
		_check(UnderstudyNative.set_difficulty(_id, difficulty))
	return OK


func _create() -> int:
	var options := {
		tick_seconds = 1.0 / (ticks_per_second if ticks_per_second else float(Engine.physics_ticks_per_second)),
		seed = random_seed,
		journal = _journal.id if _journal else 0,
		ticks_per_decision = ticks_per_decision,
		deterministic_ticks = deterministic_ticks,
		ask_below = ask_below if ask_below else -1.0, # The library takes 0 for its default.
		likeliest = likeliest,
	}
	return UnderstudyNative.agent_create(policy._id, options)


func _stop() -> void:
	UnderstudyNative.agent_destroy(_id)
	_id = 0
	_journal = null
	_unable = OK
	_reported.clear()


## Null if there is none, or it cannot be had. The agent plays on without it.
func _open_journal() -> _Journal:
	var path := UnderstudyRuntime._writable(journal_path) if journal_path else ""
	if not path:
		return null
	var journal: _Journal = _Journal.at(path, policy)
	return journal if _check(journal.id != 0) == OK else null


func _teach(situation: Dictionary, action: Dictionary, correction: bool) -> Error:
	if _start() != OK:
		return _unable
	_tick.sense(situation)
	_tick.show(action)
	var error := _check(UnderstudyNative.correct(_id) if correction else UnderstudyNative.watch(_id), _tick.problem)
	_follow_confidence()
	return error


func _rest_action() -> Dictionary:
	var action := {}
	if schema:
		for actuator in schema.actuators:
			if actuator:
				action[actuator.name] = actuator._value_of([])
	return action


func _follow_confidence() -> void:
	if wants_demonstration != (_id != 0 and UnderstudyNative.wants_demonstration(_id)):
		wants_demonstration = not wants_demonstration
		(demonstration_wanted if wants_demonstration else confidence_returned).emit()


## Reports the call that was just made, unless it went [param well].
func _check(well: bool, problem: String = "") -> Error:
	return OK if well else _fail(UnderstudyRuntime._last_error(), problem if problem else UnderstudyNative.message())


func _fail(error: Error, message: String) -> Error:
	# A mistake in a tick comes again sixty times a second.
	if message not in _reported:
		_reported[message] = true
		push_error("%s: %s" % [str(get_path()) if is_inside_tree() else "UnderstudyAgent", message])
	failed.emit(error, message)
	return error
