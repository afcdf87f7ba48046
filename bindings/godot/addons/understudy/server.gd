class_name UnderstudyServer
extends Object
## Lets the commands [code]understudy match[/code], [code]compare[/code], [code]tune[/code] and
## [code]record[/code] drive the game, when one of them has started it.


## Whether a command is driving the game, which should then skip its menus and not wait between ticks.
static func is_wanted() -> bool:
	return UnderstudyNative.serving()


## Ends any match in progress, and waits for the next. [param sides] has the agent of each side, or of the
## only one. [param scripts] names the game's own ways to play a side, with the teacher first, and
## [param rewards] those that it gives besides the score.
##
## The match has a [code]seed[/code], and [code]scripts[/code] with a name for each side that is to call
## [method UnderstudyAgent.watch], or "" to call [method UnderstudyAgent.act]. It is empty when no more is wanted.
static func next_match(sides: Array[UnderstudyAgent], scripts: PackedStringArray = [], rewards: PackedStringArray = []) -> Dictionary:
	if sides.size() not in [1, 2]:
		push_error("a game has one side or two")
		return {}
	if sides.any(func(agent: UnderstudyAgent) -> bool: return agent._start() != OK):
		return {}
	var second: int = sides[1]._id if sides.size() > 1 else 0
	var next: Array = UnderstudyNative.next_match(sides[0]._id, second, "|".join(scripts), "|".join(rewards))
	if UnderstudyRuntime._check(next[0]) != OK or not next[1]:
		return {}
	return {seed = next[2], scripts = next.slice(3).map(func(index: int) -> String: return scripts[index] if index >= 0 else "")}


## Adds another agent to a [param side], 0 or 1, for this match.
static func join(agent: UnderstudyAgent, side: int) -> Error:
	return agent._unable if agent._start() != OK else UnderstudyRuntime._check(UnderstudyNative.join(agent._id, side))
