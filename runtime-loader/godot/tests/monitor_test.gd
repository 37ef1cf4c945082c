extends "support/scene_case.gd"
## A busy machine adds strikes of its own, so these look only for those that they cause.

const Frame := preload("../addons/cloud_baker/monitor/frame.gd")
const Tally := preload("../addons/cloud_baker/monitor/tally.gd")

const SCOPES: PackedStringArray = ["frame", "driver", "gpu-wait", "physics"]


func test_a_long_scope_is_a_strike_that_names_it_in_the_summary_the_debugger_and_the_overlay() -> void:
	var overlay := CloudBakerOverlay.new()
	var physics := jukebox.monitor.add_scope("physics")
	var heard := []
	overlay.jukebox = jukebox
	viewport.add_child(overlay)
	jukebox.monitor.struck.connect(heard.append)
	await start(["night-drive"])
	await _play(30, {10: func() -> void:
		var started := Time.get_ticks_usec()
		OS.delay_msec(300)
		jukebox.monitor.end_scope(physics, started)
	})
	var counted: int = Performance.get_custom_monitor("Cloud Baker/Strikes")
	check_equal(counted, heard.size())
	await get_tree().create_timer(0.3).timeout
	check_contains(overlay.label.text, "Strike at")
	var summary := jukebox.end_song()
	var strike := _strike_at(summary, 10)
	check_equal(strike["scopes"][0]["name"], "physics")
	check("scopes" in strike["causes"] and heard.has(strike), str(strike))
	check(summary.missed_frames >= 1 and summary.frame_ms["worst"] >= 300)


func test_the_renderers_late_times_go_to_the_frame_that_took_them() -> void:
	var heavy := MeshInstance3D.new()
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = """shader_type spatial;
		render_mode unshaded;
		uniform int steps = 0;
		void fragment() { for (int i = 0; i < steps; i++) { ALBEDO = sin(ALBEDO + VERTEX); } }"""
	heavy.mesh = BoxMesh.new()
	heavy.material_override = material
	heavy.transform = Transform3D(Basis.from_scale(Vector3(40, 40, 1)), Vector3(0, 0, -2))
	viewport.add_child(heavy)
	viewport.size = Vector2i(80, 45)
	var gpu := {}
	jukebox.monitor.frame_measured.connect(func(frame: Frame) -> void: gpu[frame.gpu] = frame.song_time)
	await start([])
	await frames(10)
	gpu.clear()
	await _play(30, {
		10: material.set_shader_parameter.bind(&"steps", 20_000), 11: material.set_shader_parameter.bind(&"steps", 0)
	})
	check_equal(gpu[gpu.keys().max()], 10.0, "the song time of the longest time on the GPU")
	check("gpu" in _strike_at(jukebox.end_song(), 10)["causes"])


func test_a_texture_made_in_a_song_is_a_first_use_and_a_pause_is_not_measured() -> void:
	var kept := []
	await start([])
	await frames(3)
	jukebox.end_song()
	jukebox.play()
	await _play(20, {
		3: func() -> void: kept.append(ImageTexture.create_from_image(Image.create_empty(64, 64, false, Image.FORMAT_RGBA8))),
		8: func() -> void: jukebox.paused = true,
		13: func() -> void: jukebox.paused = false,
	})
	var summary := jukebox.end_song()
	check_equal(summary.first_uses_by_kind, {"upload": 1})
	check_equal(summary.frames, 15)


func test_strikes_and_missed_frames_are_counted_apart_and_explained() -> void:
	var tally := Tally.new(90, SCOPES)
	for second in 96:
		check_equal(tally.add(_frame(second, [1000, 2000, 0, 1000])), {})
	check_equal(tally.add(_frame(96, [1000, 2000, 0, 13_000])), {})
	check_equal(tally.add(_frame(97, [1000, 2000, 0, 1000], 17_000))["causes"], ["gpu"])
	check_equal(tally.add(_frame(98, [1000, 2000, 0, 20_000]))["causes"], ["scopes"])
	var compiling := _frame(99, [1000, 40_000, 0, 1000])
	compiling.first_uses.append({"kind": "compile", "name": "pipeline"})
	var strike := tally.add(compiling)
	check_equal([strike["causes"], strike["scopes"]], [["first-use", "scopes"], [{"name": "driver", "extraMs": 38.0}]])
	var summary := tally.finish()
	check_equal([summary.frames, summary.missed_frames, summary.strike_count, summary.seconds], [100, 4, 3, 99.0])
	check_equal(summary.frame_ms, {"p50": 4.0, "p95": 4.0, "p99": 23.0, "worst": 42.0})
	check_equal(summary.strikes_by_cause, {"gpu": 1, "scopes": 2, "first-use": 1})


func test_of_very_many_strikes_a_report_lists_the_most_telling_in_order() -> void:
	var tally := Tally.new(60, SCOPES)
	for second in 1000:
		var frame := _frame(second, [17_000 + second, 0, 0, 0])
		frame.first_uses.assign([{"kind": "upload", "name": "texture"}] if second == 5 else [])
		tally.add(frame)
	var report := tally.finish().to_report()
	var listed: Array = report["strikes"]
	check_equal(report["strikeCount"], 1000)
	check_equal(listed.map(func(strike: Dictionary) -> int: return strike["songSeconds"]), [5] + range(969, 1000))


## Plays frames whose song times are their numbers, and does something in some of them.
func _play(count: int, deeds: Dictionary[int, Callable]) -> void:
	for frame in count:
		await get_tree().process_frame
		if deeds.has(frame):
			deeds[frame].call()
		jukebox.advance_to(frame)
	await frames(1)


func _strike_at(summary: CloudBakerPlaySummary, seconds: float) -> Dictionary:
	var found := summary.strikes.filter(func(strike: Dictionary) -> bool: return strike["songSeconds"] == seconds)
	check_equal(found.size(), 1, "the strikes at %s s" % seconds)
	return found[0]


static func _frame(seconds: float, scopes: PackedInt32Array, gpu := 0) -> Frame:
	var frame := Frame.new()
	frame.song_time = seconds
	frame.gpu = gpu
	for scope in scopes.size():
		frame.scopes[scope] = scopes[scope]
		frame.work += scopes[scope]
	frame.work = maxi(frame.work, gpu)
	return frame
