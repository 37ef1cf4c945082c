extends "support/scene_case.gd"
## A pack that is damaged, or whole and wrong, gives an error and is never drawn.

const Glb := preload("../addons/cloud_baker/pack/glb.gd")


func test_a_bit_that_changes_in_the_scene_or_a_texture_is_found_as_it_is_inflated() -> void:
	var pack := CloudBakerPack.of(pack_path("prism"))
	var whole := FileAccess.get_file_as_bytes(pack.path)
	var compressed := pack._entries.get_unchecked()
	check(compressed.has(CloudBakerPack.SCENE) and compressed.size() > 1, "it has no texture")
	for entry in compressed:
		var span := pack._entries.spans[entry]
		for at: int in [span.x, span.y - 100, span.y - 30, span.y - 1]:
			var changed := whole.duplicate()
			changed[at] ^= 1 << at % 8
			var opened := CloudBakerPack.of(PackWriter.store(changed))
			check_equal(opened.error_message, "")
			check_equal(await loader.load_model(opened), null)
			check_contains(loader.error_message, "has been altered: %s does not match its hash" % entry)
			check_equal(await jukebox.select([opened.path]), ERR_INVALID_DATA)
			check_contains(jukebox.error_message, "has been altered")


func test_the_baker_gives_every_frame_a_checksum_so_loading_hashes_none() -> void:
	var pack := CloudBakerPack.of(pack_path("neon-causeway"))
	pack._entries.hashes = {}
	var model := await loader.load_model(pack)
	if model:
		model.free()
	check_equal(loader.error_message, "")


func test_a_file_that_is_cut_while_it_is_open_gives_an_error() -> void:
	var whole := FileAccess.get_file_as_bytes(pack_path("neon-causeway"))
	var pack := CloudBakerPack.of(PackWriter.store(whole))
	PackWriter.store(whole.slice(0, pack._entries.spans[CloudBakerPack.SCENE].y - 1))
	check_equal(await loader.load_model(pack), null)
	check_contains(loader.error_message, "has been altered")


func test_a_frame_without_a_checksum_is_held_against_its_hash() -> void:
	var writer := PackWriter.new(pack_path("rig"))
	writer.put_gltf(writer.read_gltf())
	writer.manifest["entries"][CloudBakerPack.SCENE] = "0".repeat(64)
	check_equal(await loader.load_model(writer.write()), null)
	check_contains(loader.error_message, "scene.glb.zst does not match its hash")


func test_an_index_of_any_level_or_a_joint_may_be_the_last_and_no_more() -> void:
	for case: Array in [["beat-bot", 0, "vertex"], ["beat-bot", -1, "vertex"], ["rig", 0, "joint"]]:
		var writer := PackWriter.new(pack_path(str(case[0])))
		var gltf := writer.read_gltf()
		var primitives := []
		for mesh: Dictionary in gltf["meshes"]:
			primitives += mesh["primitives"]
		var primitive: Dictionary = primitives[case[1]]
		var accessor: Dictionary = gltf["accessors"][primitive["indices"]]
		var limit: int = gltf["accessors"][primitive["attributes"]["POSITION"]]["count"]
		if case[2] == "joint":
			primitive = primitives.filter(func(each: Dictionary) -> bool: return "JOINTS_0" in each["attributes"])[0]
			accessor = gltf["accessors"][primitive["attributes"]["JOINTS_0"]]
			limit = len(gltf["skins"][0]["joints"])
		var view: Dictionary = gltf["bufferViews"][accessor["bufferView"]]
		var size := 1 if accessor["componentType"] == Glb.UNSIGNED_BYTE else 2
		var last: int = view.get("byteOffset", 0) + view["byteLength"] - size
		for value: int in [limit - 1, limit, -1]:
			writer.put_gltf(gltf, {last: PackedInt32Array([value]).to_byte_array().slice(0, size)})
			var model := await loader.load_model(writer.write())
			check_equal(model != null, value == limit - 1, "with %s at %d, loading" % [case, value])
			if model:
				model.free()
			else:
				check_contains(loader.error_message, "names a %s that does not exist" % case[2])


func test_triangles_of_32_bits_are_wound_as_godot_wants_them() -> void:
	var writer := PackWriter.new(pack_path("rig"))
	var accessor := {"bufferView": 0, "componentType": Glb.UNSIGNED_INT, "count": 6, "type": "SCALAR"}
	var indices := PackedInt32Array([0, 1, 70_000, 3, 4, 5])
	writer.put_gltf({"accessors": [accessor], "bufferViews": [{}]}, {0: indices.to_byte_array()})
	var glb := Glb.new(CloudBakerPack.of(writer.write()))
	check_equal([glb.triangles(0, false), glb.triangles(0, true)], [PackedInt32Array([0, 70_000, 1, 3, 5, 4]), indices])


func test_indices_with_gaps_between_them_are_refused() -> void:
	var writer := PackWriter.new(pack_path("rig"))
	writer.put_gltf({
		"accessors": [{"bufferView": 0, "componentType": Glb.UNSIGNED_SHORT, "count": 3, "type": "SCALAR"}],
		"bufferViews": [{"byteStride": 4}],
	})
	var glb := Glb.new(CloudBakerPack.of(writer.write()))
	check_equal(glb.triangles(0, false), PackedInt32Array())
	check_contains(glb.fault, "end to end")


func test_every_index_of_16_bits_is_read_as_it_is() -> void:
	var writer := PackWriter.new(pack_path("beat-bot"))
	var all := PackedInt32Array(range(1 << 16))
	var shorts := StreamPeerBuffer.new()
	for index in all:
		shorts.put_u16(index)
	var accessor := {"bufferView": 0, "componentType": Glb.UNSIGNED_SHORT, "count": 1 << 14, "type": "VEC4"}
	writer.put_gltf({"accessors": [accessor], "bufferViews": [{}]}, {0: shorts.data_array})
	check(Glb.new(CloudBakerPack.of(writer.write())).joints(0) == all, "a number changed")


func test_indices_of_32_bits_are_checked_to_the_last_bit() -> void:
	var writer := PackWriter.new(pack_path("rig"))
	var gltf := {
		"accessors": [{"bufferView": 0, "componentType": Glb.UNSIGNED_INT, "count": 4, "type": "SCALAR"}],
		"bufferViews": [{}],
	}
	for value: int in [0, 2_999_999, 3_000_000, 1 << 24, -(1 << 31), -1]:
		writer.put_gltf(gltf, {0: PackedInt32Array([1, 2, 3, value]).to_byte_array()})
		var glb := Glb.new(CloudBakerPack.of(writer.write()))
		check_equal([glb.is_below(0, 1, 3_000_000), glb.fault], [value in [0, 2_999_999], ""], str(value))


func test_a_scene_with_any_one_reference_broken_loads_or_says_why_and_nothing_else() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 12
	var refused := 0
	for attempt in 150:
		var writer := PackWriter.new(pack_path("rig" if attempt % 3 else "prism"))
		var gltf := writer.read_gltf()
		var places := _references(gltf) + _references(writer.manifest["scene"])
		var place: Array = places[random.randi() % places.size()]
		place[0][place[1]] = [-1, 1e6, "text", null][random.randi() % 4]
		writer.put_gltf(gltf)
		var model := await loader.load_model(writer.write())
		if model:
			model.free()
		else:
			refused += 1
			check_contains(loader.error_message, "Bake the mod again")
		check_equal(engine_log.take(), PackedStringArray(), "with %s = %s, the log" % [place[1], place[0][place[1]]])
	check(refused > 50, "only %d were refused" % refused)


func test_a_scene_with_any_numbers_in_its_buffer_is_refused_or_drawn() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 12
	viewport.size = Vector2i(16, 9)
	for view: Dictionary in PackWriter.new(pack_path("rig")).read_gltf()["bufferViews"]:
		for number: float in [NAN, INF, random.randf_range(-3e38, 3e38)]:
			var writer := PackWriter.new(pack_path("rig"))
			var gltf := writer.read_gltf()
			var at: int = view.get("byteOffset", 0)
			writer.manifest["scene"]["clips"] = [0, 1]
			writer.put_gltf(gltf, {at: PackedFloat32Array([number]).to_byte_array()})
			var model := await loader.load_model(writer.write())
			check(model != null or "Bake the mod again" in loader.error_message, loader.error_message)
			if model:
				viewport.add_child(model)
				await frames(1)
				model.free()
			# The engine complains of numbers that are not finite, and goes on.
			for line in engine_log.take():
				check(".gd:" not in line, line)


## Each holder and key of a whole number that points at something, or says how much there is.
static func _references(json: Variant, inside := "") -> Array:
	const NAMES := "node nodes mesh skin joints children ids indices material bufferView count componentType byteOffset " \
			+ "byteStride index sampler input output light inverseBindMatrices attributes targets"
	var found := []
	for key: Variant in json if json is Dictionary else range(len(json)):
		var within := str(key) if key is String and inside != "attributes" and inside != "targets" else inside
		if json[key] is Dictionary or json[key] is Array:
			found += _references(json[key], within)
		elif json[key] is float and within in NAMES.split(" "):
			found.append([json, key])
	return found
