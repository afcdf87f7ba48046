extends Node2D
## Draws the arena.

const RUNNERS: Array[Color] = [Color("4db8ff"), Color("ff8a3d")]

var arena: Arena


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, Arena.SIZE), Color("1e2433"))
	for coin in arena.coins:
		_disc(coin, Arena.COIN_RADIUS, Color("ffd84d"))
	for mine in arena.mines:
		for spike in 4:
			var reach := Vector2.from_angle(spike * PI / 4) * Arena.MINE_RADIUS * 1.25
			draw_line(mine.at - reach, mine.at + reach, Color("e5486b"), 2, true)
		_disc(mine.at, Arena.MINE_RADIUS * 0.8, Color("e5486b"))
	for index in arena.runners.size():
		var runner := arena.runners[index]
		draw_circle(runner.home, 26, Color(RUNNERS[index], 0.25), false, 2, true)
		_disc(runner.at, Arena.RUNNER_RADIUS, Color(RUNNERS[index], 0.5 if runner.shield else 1.0))
		_disc(runner.at + runner.velocity / Arena.SPEED * 7, 5, Color.WHITE)


func _disc(at: Vector2, radius: float, colour: Color) -> void:
	draw_circle(at, radius, colour, true, -1, true)
