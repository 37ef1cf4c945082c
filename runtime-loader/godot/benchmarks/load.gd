extends SceneTree
## Times a pack against [GLTFDocument] on its source, for scripts/benchmark. Its arguments are the two files.
##
## Each runs from the call until its nodes are in the tree and the renderer has taken every upload. Frames go on at
## 90 Hz meanwhile, so the pack's time includes all its waits for the next one. The source blocks the main thread.

const _RUNS := 15


func _initialize() -> void:
	var files := OS.get_cmdline_user_args()
	var loader := CloudBakerLoader.new()
	var times: Array[PackedFloat64Array] = [[], []]
	Engine.max_fps = 90
	root.add_child(loader)
	for _run in _RUNS:
		for which in 2:
			await create_timer(0.05).timeout
			var started := Time.get_ticks_usec()
			var scene: Node = await loader.load_model(files[0]) if which == 0 else _load_source(files[1])
			if scene == null:
				quit(1)
				return
			root.add_child(scene)
			RenderingServer.force_sync()
			times[which].append((Time.get_ticks_usec() - started) / 1000.0)
			scene.free()
	for each in times:
		each.sort()
	print("pack %f ms, source %f ms" % [times[0][0], times[1][0]])
	print("medians: %f and %f ms" % [times[0][_RUNS >> 1], times[1][_RUNS >> 1]])
	quit()


static func _load_source(path: String) -> Node:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	return document.generate_scene(state) if document.append_from_file(path, state) == OK else null
