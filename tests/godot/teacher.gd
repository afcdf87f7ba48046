extends RefCounted
## A scripted player of Coin Rush. Ten times a second he holds the arrow keys that lead to the
## nearest coin, and away from where a close mine is about to be.

const TICKS_PER_LOOK := 6
const WARY_WITHIN := 100.0

var _ticks: int = 0
var _held := Vector2.ZERO


func keys(arena: Arena, index: int) -> Vector2:
	if _ticks % TICKS_PER_LOOK == 0:
		_held = _choose(arena, arena.runners[index].at)
	_ticks += 1
	return _held


func _choose(arena: Arena, me: Vector2) -> Vector2:
	var nearest := arena.coins[0]
	for coin in arena.coins:
		if me.distance_to(coin) < me.distance_to(nearest):
			nearest = coin
	var wish := me.direction_to(nearest)
	for mine in arena.mines:
		var soon := mine.at + mine.velocity * 0.2
		wish += soon.direction_to(me) * 3 * maxf(1 - me.distance_to(soon) / WARY_WITHIN, 0)
	return Vector2.from_angle(snappedf(wish.angle(), PI / 4)).round().normalized()
