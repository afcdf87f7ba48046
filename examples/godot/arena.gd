class_name Arena
extends RefCounted
## The rules of Coin Rush. Two runners race for coins, and a mine costs one and sends him home.

signal sent_home(runner: Runner)

const SIZE := Vector2(920, 480)
const TICK := 1.0 / 60
const SPEED := 240.0
const ACCELERATION := 1400.0
const MINE_SPEED := 110.0
const RUNNER_RADIUS := 15.0
const COIN_RADIUS := 10.0
const MINE_RADIUS := 14.0
const SHIELD_SECONDS := 1.5


class Body:
	var at: Vector2
	var velocity: Vector2


class Runner extends Body:
	var home: Vector2
	var score: int = 0
	var shield: float = SHIELD_SECONDS


var runners: Array[Runner] = []
var coins: Array[Vector2] = []
var mines: Array[Body] = []

var _random := RandomNumberGenerator.new()


func _init(random_seed: int) -> void:
	_random.seed = random_seed
	for across: float in [0.08, 0.92]:
		var runner := Runner.new()
		runner.home = SIZE * Vector2(across, 0.5)
		runner.at = runner.home
		runners.append(runner)
	for count in 4:
		coins.append(_somewhere())
	for count in 3:
		var mine := Body.new()
		mine.at = _somewhere()
		mine.velocity = Vector2.from_angle(_random.randf() * TAU) * MINE_SPEED
		mines.append(mine)


## [param moves] has the direction that each runner holds.
func step(moves: Array[Vector2]) -> void:
	for mine in mines:
		mine.at += mine.velocity * TICK
		for axis in 2:
			if mine.at[axis] < MINE_RADIUS or mine.at[axis] > SIZE[axis] - MINE_RADIUS:
				mine.velocity[axis] = -mine.velocity[axis]
	for index in runners.size():
		_run(runners[index], moves[index])


## What a runner's agent is told: the things on the screen, as the game holds them.
func seen_by(index: int) -> Dictionary:
	return {
		me = runners[index].at,
		velocity = runners[index].velocity,
		rival = runners[1 - index].at,
		coins = coins.map(func(coin: Vector2) -> Dictionary: return {at = coin}),
		mines = mines.map(func(mine: Body) -> Dictionary: return {at = mine.at, velocity = mine.velocity}),
	}


func _run(runner: Runner, move: Vector2) -> void:
	var margin := Vector2.ONE * RUNNER_RADIUS
	runner.velocity = runner.velocity.move_toward(move.limit_length() * SPEED, ACCELERATION * TICK)
	runner.at = (runner.at + runner.velocity * TICK).clamp(margin, SIZE - margin)
	runner.shield = maxf(runner.shield - TICK, 0)
	for index in coins.size():
		if runner.at.distance_to(coins[index]) < RUNNER_RADIUS + COIN_RADIUS:
			runner.score += 1
			coins[index] = _somewhere()
	for mine in mines:
		if not runner.shield and runner.at.distance_to(mine.at) < RUNNER_RADIUS + MINE_RADIUS:
			runner.score -= 1
			runner.at = runner.home
			runner.velocity = Vector2.ZERO
			runner.shield = SHIELD_SECONDS
			sent_home.emit(runner)


func _somewhere() -> Vector2:
	return SIZE * Vector2(_random.randf_range(0.05, 0.95), _random.randf_range(0.08, 0.92))
