class_name CloudBakerJukebox
extends Node3D
## Takes a game from its menu through loading and a song, and back.
##
## The player stands at this node, with the floor at its Y = 0, and looks along its -Z, in metres.
## [codeblock]
## if await jukebox.select(["user://stage.pck", "user://song.pck"]) != OK:
##     label.text = jukebox.error_message
## else:
##     jukebox.play()
##     var summary: CloudBakerPlaySummary = await jukebox.song_ended
##     jukebox.exit()
## [/codeblock]

signal phase_changed(phase: Phase)
## How much of the selection is loaded, from 0 to 1.
signal progress_changed(progress: float)
## The selection has been read, and nothing of it is on the GPU yet. If it does not fit, a game can call [method exit],
## and select again without [member CloudBakerSceneFit.swaps].
signal scene_judged(fit: CloudBakerSceneFit)
## The chart has been brought to a new song time. This is the moment to look for hits.
signal advanced(seconds: float)
## A note has passed uncut, or was given to [method miss].
signal target_missed(target: CloudBakerTarget)
signal song_ended(summary: CloudBakerPlaySummary)

enum Phase {
	## Nothing is held but a preview.
	MENU,
	## A selection is being read, uploaded and warmed, or is warm and waits for [method play].
	LOADING,
	## Everything is pinned. Nothing loads, compiles, or is instantiated or freed.
	GAMEPLAY,
	## Everything is kept, so that a replay loads nothing.
	END_SCREEN,
}

const Fields := preload("../pack/fields.gd")
const Ktx2 := preload("../pack/ktx2.gd")
const ChartRunner := preload("../stage/chart_runner.gd")
const Stage := preload("../stage/stage.gd")
const Loading := preload("loading.gd")
const PreviewPlayer := preload("preview_player.gd")
const SongClock := preload("song_clock.gd")

## Each hand's grip follows its node, such as an [XRController3D], and points along its -Z. See also [method place_hand].
@export var left_hand: Node3D
@export var right_hand: Node3D
## The game's own things that appear during a song. They are warmed with each selection.
@export var warm_up_scenes: Array[PackedScene] = []

@export_group("Sound")
## Whether song time follows the music, and the song ends with it. Otherwise the game calls [method advance_to] in each
## frame, and [method end_song].
@export var keeps_time := true
@export var plays_music := true
@export var bus := &"Master"

@export_group("Look")
## An environment that has a track of its own hides the built-in one too.
@export var shows_track := true
@export var shows_hands := true
## Whether notes and the track show through an environment that stands in their way. It changes the depth of whatever is
## in play more than 2 m off, which effects that read depth will see.
@export var notes_over_scenery := true
## See [member CloudBakerModel.casts_shadows].
@export var casts_shadows := false
## See [member CloudBakerModel.bright_emission].
@export var bright_emission := false

## Whether light shows change slowly and never flash. It can be set during a song.
@export var calm := false:
	set(value):
		calm = value
		for model in models:
			model.calm = value
@export_group("Measuring")
## Limits in place of [constant CloudBakerSceneFit.BUDGETS], such as [code]{"mobile": {"triangles": 200000}}[/code].
@export var budgets := {}
## Turn it off only to see what the warm-up saves.
@export var warms_up := true
## See [member CloudBakerLoader.decode_textures].
@export var decode_textures := false

var phase := Phase.MENU:
	set(value):
		if phase != value:
			phase = value
			phase_changed.emit(value)
## Why the last call failed: a sentence for the player or the developer, with the remedy.
var error_message := ""
## Holds the song and the scene still. Frames are not measured meanwhile. Pausing the tree does the same.
var paused := false:
	set(value):
		paused = value
		_hold(paused or (is_inside_tree() and not can_process()))
## It measures each song. Its figures are also monitors in Godot's debugger.
var monitor := CloudBakerFrameMonitor.new()
## The chart that was selected, which is empty without a song.
var chart := CloudBakerChart.new()
## The selected song as its manifest has it: [code]title[/code], [code]artist[/code], [code]mapper[/code],
## [code]seconds[/code] and more.
var song := {}
var fit: CloudBakerSceneFit
## The selected mods, in their order. A skin's has no meshes: the pools draw them.
var models: Array[CloudBakerModel] = []
## The notes in play, soonest first. One that is hit or missed stays, no longer shown, until the next frame.
var targets: Array[CloudBakerTarget] = []
var song_time := 0.0
## Degrees clockwise that the chart has turned the lanes, eased.
var heading: float:
	get:
		return _runner.heading if _runner else 0.0

var _loading: Loading
var _stage: Stage
var _runner: ChartRunner
var _clock := SongClock.new()
var _previews := PreviewPlayer.new()
var _progress := 0.0
var _song_seconds := INF
var _chart_scope := monitor.add_scope("chart")
var _animation_scope := monitor.add_scope("animation")


func _init() -> void:
	for child: Node in [monitor, _clock, _previews]:
		add_child(child, false, INTERNAL_MODE_FRONT)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PAUSED, NOTIFICATION_APPLICATION_PAUSED:
			_hold(true)
		NOTIFICATION_UNPAUSED, NOTIFICATION_APPLICATION_RESUMED:
			_hold.call_deferred(paused or not can_process())


func _process(_delta: float) -> void:
	if phase == Phase.LOADING and _stage == null:
		_set_progress(_loading.get_progress())
	elif phase == Phase.GAMEPLAY and keeps_time and not paused:
		advance_to(_clock.tick())
		if phase == Phase.GAMEPLAY and song_time >= _song_seconds:
			end_song()


## Fades a song's preview in, in place of any that is playing. [code]null[/code] fades out, as [method select] does.
func play_preview(preview: AudioStream) -> void:
	_previews.bus = bus
	_previews.change_to(preview if phase == Phase.MENU else null)


## Loads and warms any packs, with at most one song. Each is a path, or a [CloudBakerPack] such as the library gives.
## A path is checked for damage, and not for who made it.
## [br][br][param difficulty] is such as [code]Expert[/code] or [code]OneSaber/Expert[/code]; without it, the standard
## chart with the most notes is played.
## [br][br]Gives [constant OK] once [method play] may be called, and [constant ERR_SKIP] if [method exit] was called
## meanwhile. After any other error the jukebox is in the menu, and [member error_message] says why.
func select(packs: Array, difficulty := "") -> Error:
	if phase != Phase.MENU or not is_inside_tree():
		return _refuse("load a selection", "exit()" if is_inside_tree() else "add_child()")
	var loading := Loading.new(self)
	var sources := packs.duplicate()
	var sampled := PackedStringArray() if decode_textures else Ktx2.sampled_families()
	play_preview(null)
	error_message = ""
	_loading = loading
	_progress = 0
	phase = Phase.LOADING
	if not await loading.read(sources, difficulty, sampled, budgets):
		return _abandon(loading)
	chart = loading.selection.chart
	song = loading.selection.song
	fit = loading.selection.fit
	scene_judged.emit(fit)

	var stage := await loading.build()
	if stage == null:
		return _abandon(loading)
	_dress(stage)
	if warms_up:
		await loading.warm(stage, warm_up_scenes)
	if loading.cancelled:
		stage.free()
		return _abandon(loading)
	_pin(stage)
	return ERR_SKIP if loading.cancelled else OK


## Starts the song, once it is warm or again from the end screen. A time before 0 gives a lead-in.
func play(from_seconds := 0.0) -> Error:
	if _stage == null or phase == Phase.GAMEPLAY:
		return _refuse("play", "end_song()" if _stage else "await select()")
	song_time = from_seconds
	_runner.rewind(from_seconds)
	_stage.clear_effects()
	_stage.show()
	_stage.show_at(from_seconds)
	_clock.bus = bus
	_clock.stream = _loading.selection.sound if plays_music else null
	_clock.start(from_seconds)
	paused = false
	monitor.song_time = from_seconds
	monitor.start()
	phase = Phase.GAMEPLAY
	return OK


## Brings the chart, the clips and the particles to a song time. It is called for a game that leaves
## [member keeps_time] on.
func advance_to(seconds: float) -> void:
	if phase != Phase.GAMEPLAY or paused:
		return
	var started := Time.get_ticks_usec()
	song_time = seconds
	monitor.song_time = seconds
	_clock.keep_up(seconds)
	_runner.advance(seconds)
	started = monitor.end_scope(_chart_scope, started)
	# A miss may have made the game end the song, or start it again.
	if phase != Phase.GAMEPLAY or song_time != seconds:
		return
	_stage.show_at(seconds)
	if left_hand:
		place_hand(CloudBakerTarget.Hand.LEFT, global_transform.affine_inverse() * left_hand.global_transform)
	if right_hand:
		place_hand(CloudBakerTarget.Hand.RIGHT, global_transform.affine_inverse() * right_hand.global_transform)
	monitor.end_scope(_animation_scope, started)
	advanced.emit(seconds)


## Hides a target that the player cut, and shows sparks there.
func hit(target: CloudBakerTarget) -> void:
	if phase == Phase.GAMEPLAY:
		_runner.hit(target)


## Hides a target that the player missed. One that is left alone counts as missed once it has passed.
func miss(target: CloudBakerTarget) -> void:
	if phase == Phase.GAMEPLAY:
		_runner.miss(target)


## The walls and bombs in play, in no order.
func get_obstacles() -> Array[CloudBakerObstacle]:
	var none: Array[CloudBakerObstacle] = []
	return _runner.get_obstacles() if _runner else none


## Puts a hand's grip here, in the jukebox's space, pointing along the transform's -Z.
func place_hand(hand: CloudBakerTarget.Hand, grip: Transform3D) -> void:
	if _stage:
		_stage.playfield.place_hand(hand, grip)


## The point of the song that is being heard, for a game's own clock to follow. It is NAN while none is.
func get_heard_seconds() -> float:
	return _clock.get_heard_seconds()


## Goes to the end screen, and gives the song's figures. Outside a song it gives [code]null[/code].
func end_song() -> CloudBakerPlaySummary:
	if phase != Phase.GAMEPLAY:
		_refuse("end a song", "play()")
		return null
	_clock.stop()
	var summary := monitor.finish()
	_loading.selection.fill_in(summary)
	_runner.fill_in(summary)
	phase = Phase.END_SCREEN
	song_ended.emit(summary)
	return summary


## Cancels loading or ends the song, frees everything, and returns to the menu.
func exit() -> void:
	if phase == Phase.GAMEPLAY:
		var left := _loading
		end_song()
		# Whoever heard the song end may have exited already, and chosen another.
		if _loading != left:
			return
	if _loading:
		_loading.cancel()
	if _stage:
		_stage.hide()
		_stage.queue_free()
	_clock.stop()
	_clock.stream = null
	_loading = null
	_stage = null
	_runner = null
	chart = CloudBakerChart.new()
	song = {}
	fit = null
	models = []
	targets = []
	phase = Phase.MENU


func _abandon(loading: Loading) -> Error:
	var result := ERR_SKIP if loading.cancelled else ERR_INVALID_DATA
	if not loading.cancelled:
		var why := loading.selection.error_message
		error_message = why if why else "The packs could not be loaded"
	if _loading == loading:
		exit()
	return result


## Settings that change what is compiled come before the warm-up.
func _dress(stage: Stage) -> void:
	stage.set_in_play(&"over_scenery", notes_over_scenery)
	stage.set_in_play(&"bright_emission", bright_emission)
	stage.playfield.track.visible = shows_track and not stage.replaces_track()
	stage.playfield.hands.visible = shows_hands
	for model in stage.models:
		model.casts_shadows = casts_shadows
		model.bright_emission = bright_emission


func _pin(stage: Stage) -> void:
	_stage = stage
	_runner = stage.playfield.runner
	_runner.target_missed.connect(target_missed.emit)
	_song_seconds = Fields.number(song, "seconds", INF)
	models = stage.models
	for model in models:
		model.calm = calm
	targets = _runner.targets
	stage.hide()
	add_child(stage)
	_set_progress(1)


func _set_progress(progress: float) -> void:
	if progress > _progress:
		_progress = progress
		progress_changed.emit(progress)


func _hold(held: bool) -> void:
	monitor.paused = held
	_clock.hold(held)


func _refuse(action: String, remedy: String) -> Error:
	error_message = "Cannot %s in %s: call %s first" % [action, Phase.find_key(phase), remedy]
	return ERR_BUSY
