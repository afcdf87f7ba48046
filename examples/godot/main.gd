extends Node
## Coin Rush, in which the rival learns from you as you play.

const SAVED := "user://rival.policy"
const SHIPPED := "res://rival.policy"

var arena := Arena.new(randi())

@onready var you: UnderstudyAgent = $You
@onready var rival: UnderstudyAgent = $Rival


func _ready() -> void:
	for path: String in [SAVED, SHIPPED]:
		if ResourceLoader.exists(path):
			you.policy = load(path)
			break
	rival.policy = you.policy
	arena.sent_home.connect(_on_sent_home)
	$Field.arena = arena


func _physics_process(_delta: float) -> void:
	var keys := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if Input.is_action_pressed("ui_select"):
		rival.correct(arena.seen_by(1), {move = keys})
		arena.step([Vector2.ZERO, keys])
	else:
		you.watch(arena.seen_by(0), {move = keys})
		var action := rival.act(arena.seen_by(1))
		arena.step([keys, action.move])
	$YourScore.text = "You  %d" % arena.runners[0].score
	$RivalScore.text = "Rival  %d" % arena.runners[1].score


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key.pressed or key.echo:
		return
	match key.keycode:
		KEY_SPACE:
			you.end_episode()
		KEY_1, KEY_2, KEY_3, KEY_4, KEY_5:
			rival.difficulty = (key.keycode - KEY_3) / 2.0
			$Notice.text = "The difficulty is %+.1f." % rival.difficulty
		KEY_S:
			var model := you.policy.ship()
			var saved := model != null and model.save_over(SHIPPED) == OK
			$Notice.text = "The next export ships this rival." if saved else "It could not be shipped. The log says why."


func _exit_tree() -> void:
	if you.policy and you.policy.sample_count > 0:
		you.policy.save(SAVED)


func _on_sent_home(runner: Arena.Runner) -> void:
	(you if runner == arena.runners[0] else rival).end_episode()


func _on_quality_changed(quality: float) -> void:
	$Quality.value = lerpf($Quality.value, quality, 0.1)


func _on_demonstration_wanted() -> void:
	$Notice.text = "The rival is unsure. Hold Space, and show him what to do."


func _on_confidence_returned() -> void:
	$Notice.text = ""
