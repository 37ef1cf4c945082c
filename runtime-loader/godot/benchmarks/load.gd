extends SceneTree
## Times a pack against [GLTFDocument] on its source, for scripts/benchmark. Its arguments are the two files.
##
## Each runs from the call until its nodes are in the tree and the renderer has taken every upload. Frames go on at
## 90 Hz meanwhile, so the pack's time includes all its waits for the next one. The source blocks the main thread.

const _RUNS := 15


func _initialize() -> void:
	var files := OS.get_cmdline_user_args()
	var loader := CloudBakerLoader.new()
	var ways: Dictionary[String, Callable] = {
		"pack": loader.load_model.bind(files[0]),
		"verified": _load_verified.bind(loader, files[0]),
		"source": _load_source.bind(files[1]),
	}
	var times: Dictionary[String, Array] = {"pack": [], "verified": [], "source": []}
	Engine.max_fps = 90
	root.add_child(loader)
	for _run in _RUNS:
		for way in ways:
			await create_timer(0.05).timeout
			var started := Time.get_ticks_usec()
			var scene: Node = await ways[way].call()
			if scene == null:
				quit(1)
				return
			root.add_child(scene)
			RenderingServer.force_sync()
			times[way].append((Time.get_ticks_usec() - started) / 1000.0)
			scene.free()
	for way in ways:
		times[way].sort()
		print("%s %f ms, the median" % [way, times[way][_RUNS >> 1]])
	quit()


## With all the hashing that the library does to a cached pack.
static func _load_verified(loader: CloudBakerLoader, path: String) -> Node:
	var pack := CloudBakerPack.new()
	pack.open(path)
	pack.get_sha256()
	return await loader.load_model(pack)


static func _load_source(path: String) -> Node:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	return document.generate_scene(state) if document.append_from_file(path, state) == OK else null
