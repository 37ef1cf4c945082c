extends Node
## Runs one job on a thread of its own, and spreads that job's uploads over frames.
##
## The job builds resources and nodes outside the tree. The engine queues what they send to the GPU for the main
## thread, so a job that ran free would hand one frame everything. The thread is not the engine's pool's, because the
## main thread waits for that pool's compilations while this one waits for the main thread.

signal _finished(result: Variant)

const Pipelines := preload("../warm_up/pipelines.gd")

## A few milliseconds of copying. One texture or mesh is never split.
static var bytes_per_frame := (8 if OS.has_feature("mobile") else 16) << 20
## The shaders that the engine has been given.
static var _known_shaders: Dictionary[Shader, bool] = {}
static var _known_shaders_mutex := Mutex.new()

## The job should look at this now and then, and end early.
var cancelled := false

var _thread := Thread.new()
var _next_frame := Semaphore.new()
var _waiting := false
var _new_shaders: Array[Shader] = []
var _frame := 0
## The bytes that have been admitted in a frame, and which frame that is.
var _sent := 0
var _sent_in := 0
var _admitting := Mutex.new()


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	_frame += 1
	if _thread.is_started() and not _thread.is_alive():
		_finish()
	elif _waiting:
		_waiting = false
		if _new_shaders:
			await Pipelines.drain(get_tree())
			_introduce_shaders()
		_next_frame.post()


func _exit_tree() -> void:
	if _thread.is_started():
		cancel()
		while _thread.is_alive():
			# The job may be waiting for an answer from the rendering server.
			RenderingServer.force_sync()
			OS.delay_msec(1)
		_finish()


## Gives what the job returns, or [code]null[/code] if it was cancelled. The worker then frees itself.
func run(job: Callable) -> Variant:
	_thread.start(job)
	return await _finished


func cancel() -> void:
	cancelled = true
	_next_frame.post()


## For any thread of the job to call before it uploads: waits for the next frame if this one has had its share.
func admit(bytes: int) -> void:
	_admitting.lock()
	if _sent_in == _frame and _sent > 0 and _sent + bytes > bytes_per_frame and not cancelled:
		_waiting = true
		_next_frame.wait()
	if _sent_in != _frame:
		_sent_in = _frame
		_sent = 0
	_sent += bytes
	_admitting.unlock()


## For the job to call before it makes materials with these shaders: see [method Pipelines.drain].
func admit_shaders(shaders: Array[Shader]) -> void:
	if cancelled:
		return
	_known_shaders_mutex.lock()
	_new_shaders = shaders.filter(func(shader: Shader) -> bool: return not _known_shaders.has(shader))
	_known_shaders_mutex.unlock()
	if _new_shaders:
		_waiting = true
		_next_frame.wait()


func _introduce_shaders() -> void:
	_known_shaders_mutex.lock()
	for shader in _new_shaders:
		shader.get_rid()
		_known_shaders[shader] = true
	_known_shaders_mutex.unlock()
	_new_shaders = []


func _finish() -> void:
	var result: Variant = _thread.wait_to_finish()
	if cancelled and result is Node:
		var built: Node = result
		built.free()
	queue_free()
	_finished.emit(null if cancelled else result)
