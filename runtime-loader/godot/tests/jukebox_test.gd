extends "support/scene_case.gd"

const Phase := CloudBakerJukebox.Phase
const SHOW: Array[String] = ["neon-causeway", "beat-bot", "prism", "night-drive"]


func test_it_goes_from_menu_to_end_screen_replays_and_exits() -> void:
	var phases := []
	var progress := []
	jukebox.phase_changed.connect(phases.append)
	jukebox.progress_changed.connect(progress.append)
	check_equal(jukebox.play(), ERR_BUSY)
	check_contains(jukebox.error_message, "Cannot play in MENU")
	await start(SHOW)
	check_equal(await jukebox.select([]), ERR_BUSY)
	check_equal(jukebox.models.map(func(model: CloudBakerModel) -> String: return model.type), ["environment", "avatar", "skin"])
	var first := _play_through(true)
	check_equal([first.hits, first.misses], [jukebox.chart.targets.size(), 0])
	check_equal(jukebox.play(), OK)
	var second := _play_through(false)
	check_equal([second.hits, second.misses], [0, jukebox.chart.targets.size()])
	jukebox.exit()
	check_equal(phases, [Phase.LOADING, Phase.GAMEPLAY, Phase.END_SCREEN, Phase.GAMEPLAY, Phase.END_SCREEN, Phase.MENU])
	check_equal(progress[-1], 1.0)
	check_equal(await drawn(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME), 0)


func test_pools_hold_a_fifth_more_than_the_chart_and_peak_as_the_baker_counted() -> void:
	await start(["night-drive"], 0, "standard/expert")
	var charts: Array = jukebox.song["charts"]
	var counted: Dictionary = charts.filter(func(each: Dictionary) -> bool: return each["difficulty"] == "Expert")[0]
	var pools := _play_through(false).pools
	check_equal(pools["target"]["capacity"], ceili(jukebox.chart.targets.size() * 1.2 - 1e-9))
	check_equal(float(jukebox.chart.targets.size()), counted["notes"] + counted["links"])
	check_equal(pools["target"]["peak"] * 1.0, counted["peakTargets"])
	check_equal(pools["obstacle"]["peak"] * 1.0, counted["peakObstacles"])


func test_nothing_is_made_or_freed_during_a_song() -> void:
	await start(SHOW)
	await frames(1)
	var player := AutoPlay.new(jukebox)
	var first_id := RefCounted.new().get_instance_id()
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	for step in 1200:
		jukebox.advance_to(step / 30.0)
		player.swing(step / 30.0)
		player.hit_what_is_due(step / 30.0)
	# The engine numbers every object that it makes, above the 24 bits of its slot.
	check_equal((RefCounted.new().get_instance_id() >> 24) - (first_id >> 24), 1, "objects made, with this one,")
	check_equal(Performance.get_monitor(Performance.OBJECT_COUNT), objects)


func test_counts_return_to_their_start_after_20_songs() -> void:
	viewport.size = Vector2i(16, 9)
	jukebox.warms_up = true
	jukebox.plays_music = true
	var before := {}
	var objects := 0.0
	# The engine keeps the shaders and buffers that it makes for the first.
	for song in 21:
		await start(SHOW, song)
		await frames(1)
		if song == 1:
			check(_counts()["video memory"] > before["video memory"], "a song takes no video memory")
		jukebox.exit()
		await get_tree().create_timer(0.1 if song % 20 == 0 else 0.0).timeout
		await frames(4)
		if song == 0:
			before = _counts()
			objects = Performance.get_monitor(Performance.OBJECT_COUNT)
	# The mixer lets a song go on a thread of its own.
	var deadline := Time.get_ticks_msec() + 5000
	while Performance.get_monitor(Performance.OBJECT_COUNT) > objects and Time.get_ticks_msec() < deadline:
		await frames(1)
	check_equal(_counts(), before)
	check(Performance.get_monitor(Performance.OBJECT_COUNT) <= objects, "objects were left")


func test_exit_cancels_loading_at_any_moment_and_leaves_nothing() -> void:
	jukebox.warms_up = true
	var nodes := Performance.get_monitor(Performance.OBJECT_NODE_COUNT)
	var orphans := Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	var paths := SHOW.map(pack_path)
	for moment: float in [0.0, 0.3, 0.5, 0.8]:
		var leave := func(progress: float) -> void:
			if progress > moment and progress < 1:
				jukebox.exit()
		jukebox.progress_changed.connect(leave)
		check_equal(await jukebox.select(paths), ERR_SKIP, "leaving after %s" % moment)
		jukebox.progress_changed.disconnect(leave)
		check_equal(jukebox.phase, Phase.MENU)
	await frames(2)
	check_equal(Performance.get_monitor(Performance.OBJECT_NODE_COUNT), nodes)
	check_equal(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), orphans)
	await start(["prism"])


func test_it_can_leave_the_tree_or_be_freed_at_any_moment_of_loading() -> void:
	var orphans := Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	for moment: float in [0.0, 0.3, 0.65]:
		for freed: bool in [false, true]:
			var doomed := CloudBakerJukebox.new()
			var results := []
			var begin := func() -> void: results.append(await doomed.select(SHOW.map(pack_path)))
			viewport.add_child(doomed)
			begin.call()
			while doomed._progress < moment:
				await frames(1)
			viewport.remove_child(doomed)
			if not freed:
				await frames(10)
				check_equal([results, doomed.phase], [[ERR_SKIP], Phase.MENU])
			doomed.free()
	await frames(10)
	check_equal(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), orphans)


func test_a_miss_may_start_the_song_again() -> void:
	await start(["night-drive"])
	var again := func(_target: CloudBakerTarget) -> void:
		jukebox.end_song()
		jukebox.play()
	jukebox.target_missed.connect(again, CONNECT_ONE_SHOT)
	while jukebox.target_missed.is_connected(again):
		jukebox.advance_to(jukebox.song_time + 0.5)
	check_equal(_play_through(true).hits, jukebox.chart.targets.size())


func test_a_game_may_exit_from_a_miss_or_from_the_end_of_the_song() -> void:
	var ended := []
	jukebox.song_ended.connect(ended.append)
	jukebox.song_ended.connect(jukebox.exit.unbind(1))
	jukebox.target_missed.connect(jukebox.exit.unbind(1))
	await start(["night-drive"])
	for step in 100:
		jukebox.advance_to(step * 0.5)
	check_equal([jukebox.phase, ended.size()], [Phase.MENU, 1])


func test_a_selection_that_cannot_be_played_says_why_and_leaves_the_menu_usable() -> void:
	var song := pack_path("night-drive")
	var cases := {
		"are both songs": [[song, song], ""],
		"has no difficulty Impossible. Choose one of Standard/": [[song], "Impossible"],
		"None of the packs is a song": [[pack_path("prism")], "Expert"],
		"absent.pck cannot be opened": [[song, "user://absent.pck"], ""],
	}
	for message: String in cases:
		var chosen: Array = cases[message][0]
		check_equal(await jukebox.select(chosen, str(cases[message][1])), ERR_INVALID_DATA)
		check_contains(jukebox.error_message, message)
		check_equal(jukebox.phase, Phase.MENU)


func test_over_the_budget_the_mod_that_loses_least_is_lowered_and_drawn_so() -> void:
	await start(["beat-bot"])
	var whole := jukebox.fit.costs["triangles"]
	viewport.mesh_lod_threshold = 0
	var drawn_whole := await drawn(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
	check(jukebox.fit.fits() and jukebox.fit.lowered.is_empty())
	jukebox.exit()
	jukebox.budgets = {"pc": {"triangles": whole - 1}}
	await start(["beat-bot"])
	check_equal(jukebox.fit.lowered, [{"id": jukebox.models[0].mod_id, "name": "Beat Bot", "startingLod": 0, "lod": 1, "withoutOutlines": false}])
	check_equal(drawn_whole - await drawn(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME), whole - jukebox.fit.costs["triangles"])


func test_on_mobile_outlines_go_before_any_detail() -> void:
	var mods := [pack_path("beat-bot", "mobile")]
	await start(mods)
	var whole := jukebox.fit.costs.duplicate()
	viewport.mesh_lod_threshold = 0
	var drawn_whole := await drawn(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
	jukebox.exit()
	jukebox.budgets = {"mobile": {"triangles": whole["triangles"] - 1}}
	await start(mods)
	var lowered := jukebox.fit.lowered[0]
	check_equal([lowered["withoutOutlines"], lowered["lod"]], [true, lowered["startingLod"]])
	check_equal(
		drawn_whole - await drawn(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
		whole["triangles"] - jukebox.fit.costs["triangles"]
	)


func test_a_game_hears_of_swaps_before_anything_is_uploaded() -> void:
	await frames(2)
	var memory := Performance.get_monitor(Performance.RENDER_VIDEO_MEM_USED)
	var heard := []
	jukebox.budgets = {"pc": {"particles": 0}}
	jukebox.scene_judged.connect(
		func(fit: CloudBakerSceneFit) -> void:
			heard.append_array([fit.broken, fit.swaps, Performance.get_monitor(Performance.RENDER_VIDEO_MEM_USED)])
			jukebox.exit()
	)
	check_equal(await jukebox.select(SHOW.map(pack_path)), ERR_SKIP)
	var skin := CloudBakerPack.of(pack_path("prism")).mod_id
	check_equal(heard, [PackedStringArray(["particles"]), PackedStringArray([skin]), memory])


func test_its_own_clock_follows_the_music_holds_in_a_pause_and_ends_the_song() -> void:
	jukebox.keeps_time = true
	jukebox.plays_music = true
	viewport.size = Vector2i(16, 9)
	await start(["night-drive"], -0.05)
	check(is_nan(jukebox.get_heard_seconds()), "the lead-in is heard")
	while is_nan(jukebox.get_heard_seconds()):
		await frames(1)
	check(jukebox.song_time >= 0, "the music began early")
	for pause: Callable in [func(held: bool) -> void: jukebox.paused = held, get_tree().set_pause]:
		pause.call(true)
		var held_at := jukebox.song_time
		await get_tree().create_timer(0.1).timeout
		check(jukebox.song_time == held_at and is_nan(jukebox.get_heard_seconds()), "a pause did not hold")
		pause.call(false)
		while jukebox.song_time == held_at:
			await frames(1)
	jukebox.end_song()
	var length: float = jukebox.song["seconds"]
	jukebox.play(length - 0.1)
	await jukebox.song_ended
	check(jukebox.song_time >= length and jukebox.phase == Phase.END_SCREEN)


func test_selecting_lets_the_preview_go() -> void:
	var preview := CloudBakerPack.of(pack_path("night-drive")).get_preview()
	jukebox.play_preview(preview)
	while not jukebox._previews.playing:
		await frames(1)
	await start(["prism"])
	while jukebox._previews.stream:
		await frames(1)
	check(not jukebox._previews.playing)


func _play_through(hits: bool) -> CloudBakerPlaySummary:
	var player := AutoPlay.new(jukebox)
	for step in 45 * 90:
		jukebox.advance_to(step / 90.0)
		if hits:
			player.hit_what_is_due(step / 90.0)
	return jukebox.end_song()


static func _counts() -> Dictionary:
	return {
		"nodes": Performance.get_monitor(Performance.OBJECT_NODE_COUNT),
		"orphans": Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT),
		"resources": Performance.get_monitor(Performance.OBJECT_RESOURCE_COUNT),
		"textures": Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED),
		"video memory": Performance.get_monitor(Performance.RENDER_VIDEO_MEM_USED),
	}
