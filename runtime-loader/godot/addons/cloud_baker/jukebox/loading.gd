extends RefCounted
## Takes one selection from its packs to a warm stage, in steps that can each be cancelled.

const Worker := preload("../scene/worker.gd")
const Stage := preload("../stage/stage.gd")
const Selection := preload("selection.gd")

## The share of the progress that comes before the warm-up.
const _BUILDING_SHARE := 0.6

var selection := Selection.new()
## Set by [method cancel], and when the host leaves the tree.
var cancelled := false

var _host: Node
var _worker: Worker
var _warm_up: CloudBakerWarmUp


## Its workers and its warm-up become hidden children of [param host].
func _init(host: Node) -> void:
	_host = host


## From 0 to just under 1.
func get_progress() -> float:
	return _BUILDING_SHARE * selection.progress + (0.99 - _BUILDING_SHARE) * (_warm_up.progress if _warm_up else 0.0)


## Reads and judges the packs, and gives whether it could. See [method Selection.read].
func read(sources: Array, difficulty: String, sampled: PackedStringArray, budgets: Dictionary) -> bool:
	await _work(func(worker: Worker) -> void: selection.read(sources, difficulty, sampled, budgets, worker))
	return not cancelled and selection.fit != null


## The stage, which is the caller's to free, or [code]null[/code].
func build() -> Stage:
	return await _work(selection.build)


## Warms a stage and the game's own scenes, which it holds from then on.
func warm(stage: Stage, scenes: Array[PackedScene]) -> void:
	_warm_up = CloudBakerWarmUp.new()
	_host.add_child(_warm_up, false, Node.INTERNAL_MODE_FRONT)
	stage.playfield.show_one_of_each()
	if not await _warm_up.run([stage] + Array(scenes)):
		cancelled = true


## Ends the step that is under way, and lets the game's scenes go.
func cancel() -> void:
	cancelled = true
	if _worker:
		_worker.cancel()
	if _warm_up:
		_warm_up.queue_free()
	_warm_up = null


## Runs a job, which is given its worker.
func _work(job: Callable) -> Variant:
	if cancelled:
		return null
	_worker = Worker.new()
	_host.add_child(_worker, false, Node.INTERNAL_MODE_FRONT)
	var result: Variant = await _worker.run(job.bind(_worker))
	cancelled = cancelled or _worker.cancelled
	_worker = null
	return result
