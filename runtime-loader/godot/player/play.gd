extends SceneTree
## The reference player, which scripts/godot-play runs: it plays packs as a game would, and measures every frame.

const Fields := preload("../addons/cloud_baker/pack/fields.gd")
const TrustedKeys := preload("../addons/cloud_baker/library/trusted_keys.gd")
const ChromeTrace := preload("chrome_trace.gd")
const GameView := preload("game_view.gd")
const Options := preload("options.gd")
const ProgramLinks := preload("program_links.gd")
const RunFile := preload("run_file.gd")

enum Exit { DONE, OVER_BUDGET, BAD_INPUT, FAULT }

const _HEADLESS_HZ := 60.0
const _HEADLESS_SECONDS_WITHOUT_SONG := 2.0
const _MOST_STRIKES_SAID := 5


## A script's error only ends its function, so without this the player would wait for ever.
class Faults:
	extends Logger

	func _log_error(
		_function: String, _file: String, _line: int, _code: String, _why: String, _notify: bool, type: int, _stack: Array
	) -> void:
		if type == ERROR_TYPE_SCRIPT or type == ERROR_TYPE_SHADER:
			(Engine.get_main_loop() as SceneTree).quit.call_deferred(Exit.FAULT)


var _options := Options.new(OS.get_cmdline_user_args())
var _faults := Faults.new()
var _links := ProgramLinks.new()
var _view: GameView
var _closed := false
var _most := Vector2i.ZERO
var _picture: Image


func _initialize() -> void:
	OS.add_logger(_faults)
	auto_accept_quit = false
	root.close_requested.connect(_close)
	root.window_input.connect(_on_input)
	quit(await _play())


func _finalize() -> void:
	OS.remove_logger(_faults)


func _play() -> Exit:
	var packs: Array[CloudBakerPack] = []
	await process_frame
	var fault := _options.error_message if _options.error_message else _open(packs)
	fault = fault if fault else _set_up_display()
	if fault:
		return _refuse(fault)
	# Before the monitor is, so that a link counts in its own frame.
	RenderingServer.frame_post_draw.connect(_count_links)
	_view = GameView.new(_options)
	root.add_child(_view)
	fault = await _view.load_packs(packs)
	if _closed or fault:
		return _refuse("The window was closed before the song began, so nothing was measured" if _closed else fault)
	var length := Fields.number(_view.jukebox.song, "seconds", INF)
	if _options.start >= length:
		return _refuse("The song is %d seconds long. Start before its end" % length)
	_announce(packs)
	var trace := ChromeTrace.new(_view.jukebox.monitor) if _options.has("--trace") else null
	await _run_frames(length)
	return _conclude(_view.jukebox.end_song(), packs, trace)


## Fills the array. Gives what is wrong, or nothing.
func _open(packs: Array[CloudBakerPack]) -> String:
	for key in _options.keys:
		if TrustedKeys.new([key]).is_empty():
			return "--key must be an RSA key, from rsaKeys in the service's /api/v1/keys: Godot has no Ed25519"
	for path in _options.packs:
		var pack := CloudBakerPack.new()
		if pack.open(path) != OK:
			return pack.error_message
		var distrust := TrustedKeys.new(_options.keys).fault_of(pack) if _options.keys else ""
		if distrust:
			return "%s %s" % [path, distrust]
		# The run's file names each pack by its hash.
		pack.get_sha256()
		packs.append(pack)
	return ""


func _set_up_display() -> String:
	var renderer := RenderingServer.get_current_rendering_method()
	if renderer != _options.value("--renderer", renderer):
		return "This machine cannot run the renderer %s. Choose %s" % [_options.value("--renderer"), renderer]
	root.title = "Cloud Baker"
	root.size = _options.size
	root.msaa_3d = _options.msaa
	if _options.has("--stereo"):
		var headset := XRServer.find_interface("Native mobile")
		if headset == null or not headset.initialize():
			return "This Godot lacks the mobile VR interface that --stereo uses. Use an official build"
		root.use_xr = true
	return ""


func _run_frames(length: float) -> void:
	var jukebox := _view.jukebox
	var said: Array[Dictionary] = []
	jukebox.monitor.struck.connect(
		func(strike: Dictionary) -> void:
			if said.size() < _MOST_STRIKES_SAID:
				said.append(strike)
				printerr(CloudBakerFrameMonitor.describe_strike(strike))
	)
	var end := _options.start + _HEADLESS_SECONDS_WITHOUT_SONG if _options.headless and is_inf(length) else length
	var picture_at := INF if _options.frames else (_options.start + end) / 2
	var seconds := _options.start
	var frames := 0
	jukebox.play(seconds)
	while true:
		_view.show_at(seconds)
		await RenderingServer.frame_post_draw
		frames += 0 if jukebox.paused else 1
		_most = _most.max(Vector2i(
			root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME),
			root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
		))
		var next := _options.start + frames * _options.speed / _HEADLESS_HZ if _options.headless else _follow_sound(seconds)
		var over := _closed or (frames == _options.frames if _options.frames else next >= end)
		if _options.has("--screenshot") and _picture == null and (over or seconds >= picture_at):
			_picture = root.get_texture().get_image()
		if over:
			return
		seconds = next
		await process_frame


func _follow_sound(seconds: float) -> float:
	var stepped := seconds if _view.jukebox.paused else seconds + root.get_process_delta_time()
	var heard := _view.jukebox.get_heard_seconds()
	return stepped if is_nan(heard) else maxf(seconds, lerpf(stepped, heard, 0.1))


func _count_links() -> void:
	for _link in _links.take():
		if _view.jukebox.phase == CloudBakerJukebox.Phase.GAMEPLAY:
			_view.jukebox.monitor.add_first_use("compile", "program")


func _announce(packs: Array[CloudBakerPack]) -> void:
	var jukebox := _view.jukebox
	var titles := ", ".join(packs.map(func(pack: CloudBakerPack) -> String: return pack.title.strip_escapes()))
	print("Playing %s%s" % [titles, " on " + _chart_name() if jukebox.song else ""])
	if jukebox.chart.requirements:
		printerr("This chart does not play as mapped without ", ", ".join(jukebox.chart.requirements).strip_escapes())
	if _options.overview:
		return
	for mod in jukebox.fit.lowered:
		if mod["withoutOutlines"]:
			printerr("Together these are over the budget, so %s has no outlines" % mod["id"])
		if mod["lod"] > mod["startingLod"]:
			printerr("Together these have too many triangles, so %s starts at LOD%d" % [mod["id"], mod["lod"]])
	for rule in jukebox.fit.broken:
		printerr("The scene breaks %s: %d against a limit of %d" % [rule, jukebox.fit.costs[rule], jukebox.fit.limits[rule]])
	if jukebox.fit.swaps:
		printerr("A game should swap %s for built-ins; this player goes on as it is" % ", ".join(jukebox.fit.swaps))


func _conclude(summary: CloudBakerPlaySummary, packs: Array[CloudBakerPack], trace: ChromeTrace) -> Exit:
	var run := RunFile.of(summary).merged(RunFile.of_fit(_view.jukebox.fit, packs))
	run.merge({"drawCalls": _most.x, "triangles": _most.y, "setup": _setup(summary)})
	if RenderingServer.get_rendering_device() == null and not _links.can_count():
		run["firstUses"] = null
	print("  {frames} frames on {renderer}: p50 {p50}, p95 {p95}, p99 {p99}, worst {worst} ms".format(
		run.merged(_setup(summary)).merged(summary.frame_ms)
	))
	print("  at most {drawCalls} draw calls and {triangles} triangles in a frame".format(run))
	print("  %s first uses, %d strikes, %d missed frames" % [
		"uncounted" if run["firstUses"] == null else str(summary.first_uses), summary.strike_count, summary.missed_frames
	])
	if summary.hits + summary.misses > 0:
		print("  {hits} notes hit, {misses} missed".format(run))
	if _picture:
		_picture.convert(Image.FORMAT_RGB8)
	if (_options.has("--json") and not RunFile.write(_options.path("--json"), run)) \
			or (trace and not RunFile.write(_options.path("--trace"), trace.to_json(), "")) \
			or (_picture and _picture.save_png(_options.path("--screenshot")) != OK):
		return _refuse("An output could not be written. See that its disk has room")
	var breaches := _options.budget.breaches(run)
	for breach in breaches:
		printerr("Over budget: ", breach)
	return Exit.OVER_BUDGET if breaches else Exit.DONE


## What must be equal for two plays to be compared.
func _setup(summary: CloudBakerPlaySummary) -> Dictionary:
	return {
		"renderer": "Godot %s, %s, %s" % [
			"{major}.{minor}.{patch}".format(Engine.get_version_info()),
			RenderingServer.get_current_rendering_method(),
			RenderingServer.get_video_adapter_name(),
		],
		"display": "headless" if _options.headless else "window",
		"eyes": str(XRServer.primary_interface.get_view_count() if root.use_xr else 1),
		"size": "%dx%d" % [root.size.x, root.size.y],
		"samples": _options.samples,
		"view": _options.value("--view", "player"),
		"platform": summary.platform,
		"start": str(_options.start),
		"difficulty": _chart_name() if _view.jukebox.song else "none",
	}


func _chart_name() -> String:
	return "%s/%s" % [_view.jukebox.chart.characteristic, _view.jukebox.chart.difficulty]


func _on_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		_close()
	elif event.is_action_pressed(&"ui_select") and _view:
		_view.jukebox.paused = not _view.jukebox.paused


func _close() -> void:
	_closed = true
	if _view and _view.jukebox.phase == CloudBakerJukebox.Phase.LOADING:
		_view.jukebox.exit()


func _refuse(why: String) -> Exit:
	printerr("godot-play: ", why)
	return Exit.BAD_INPUT
