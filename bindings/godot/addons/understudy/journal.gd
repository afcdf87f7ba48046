@tool
extends RefCounted
## An open journal. The agents that name one file share it, and it closes with the last of them.

static var _open: Dictionary[String, WeakRef] = {}

var id: int


## Its [member id] is 0 if the library refused.
static func at(path: String, policy: UnderstudyPolicy) -> RefCounted:
	var journal: RefCounted = _open[path].get_ref() if path in _open else null
	if not journal:
		journal = new()
		journal.id = UnderstudyNative.journal_open(path, policy._id)
		_open[path] = weakref(journal)
	return journal


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		UnderstudyNative.journal_destroy(id)
