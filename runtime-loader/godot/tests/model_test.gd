extends "support/scene_case.gd"
## The pack "rig" is GodotRig's, where its numbers are explained.

const Worker := preload("../addons/cloud_baker/scene/worker.gd")


func test_kept_nodes_keep_their_names_and_custom_properties() -> void:
	var model := await add_model(pack_path("rig"))
	check_equal(model.find_child("Slider", true, false).get_meta(&"extras"), {"role": "sign"})
	check_equal(model.ui_images.keys(), ["badge.png"])
	check_equal(model.ui_images["badge.png"].get_image().get_pixel(1, 0), Color.RED)


func test_joints_are_bones_and_what_hangs_on_one_follows_it() -> void:
	var model := await add_model(_rig_looping([]))
	var head := model.humanoid_bones["head"]
	check_equal(model.skeleton.get_bone_name(head), "Head")
	model.skeleton.set_bone_pose_position(head, Vector3(0, 3, 0))
	await frames(2)
	check_near(_in_scene(model, "Torch").origin.distance_to(Vector3(0, 3.25, 0)), 0, 1e-4)


func test_clips_loop_side_by_side_each_to_its_own_length() -> void:
	var model := await add_model(_rig_looping([0, 1]))
	check_equal(model.animation_player.get_animation_list(), PackedStringArray(["Slide", "Tick"]))
	for seconds: float in [0.5, 1.0, 1.7, 2.5, 4.4, 0.2]:
		model.show_at(seconds)
		var share := fmod(seconds, 2) / 2
		check_near(_in_scene(model, "Slider").origin.x, 4 * share * (1 - share) * (1 - share) + 1, 0.002, "the spline")
		var turn := _in_scene(model, "Ticker").basis.get_euler().z
		check_near(turn, PI / 2 if fmod(seconds, 3) >= 1 else 0.0, 0.002, "the step at %s" % seconds)
		check_near(_face(model).get_blend_shape_value(0), fmod(seconds, 3) / 3, 0.002, "the weight")


func test_a_clip_that_does_not_loop_is_the_games_to_play() -> void:
	var model := await add_model(_rig_looping([]))
	model.show_at(0.5)
	check_near(_in_scene(model, "Slider").origin.x, 1, 1e-4)
	model.animation_player.play(&"Slide")
	model.animation_player.seek(1, true)
	check_near(_in_scene(model, "Slider").origin.x, 1.5, 0.002)


func test_an_expression_moves_the_vertices_of_its_morph_target() -> void:
	var model := await add_model(_rig_looping([]))
	var face := _face(model)
	check_equal((face.mesh as ArrayMesh).get_blend_shape_name(0), &"Smile")
	check_equal(model.get_expression_names(), PackedStringArray(["happy"]))
	model.position.z = -2
	(model.find_child("Slider", true, false) as Node3D).hide()
	var before := await picture()
	model.set_expression("happy", 0.4)
	check(not difference(before, await picture()).has_area(), "a binary expression showed below a half")
	model.set_expression("happy", 0.6)
	check_equal(face.get_blend_shape_value(0), 1.0)
	check(difference(before, await picture()).has_area(), "the expression did not show")
	var base: PackedVector3Array = face.mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
	var smiling: PackedVector3Array = face.mesh.surface_get_blend_shape_arrays(0)[0][Mesh.ARRAY_VERTEX]
	for vertex in base.size():
		var moved := Vector3(0.5, 0, 0) if base[vertex].y > 0.9 and base[vertex].x > 0.4 else Vector3.ZERO
		check_near((smiling[vertex] - base[vertex]).distance_to(moved), 0, 1e-3)


func test_lights_are_those_that_the_manifest_lists_and_cast_no_shadow_unless_asked() -> void:
	var writer := PackWriter.new(pack_path("rig"))
	var lights: Array = writer.manifest["scene"]["lights"]
	check_equal(lights.size(), 2)
	writer.manifest["scene"]["lights"] = [{"node": lights[0]["node"], "intensity": 2 * PI, "range": 7}]
	var model := await add_model(writer.write())
	var light := model.lights[0]
	check_equal(model.find_children("", "Light3D", true, false).size(), 1)
	check_near(light.light_energy, 2, 1e-5)
	check_near(light.get_param(Light3D.PARAM_RANGE), 7, 1e-5)
	check(not light.shadow_enabled and model.meshes[0].cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_OFF)
	model.casts_shadows = true
	check(light.shadow_enabled and model.meshes[0].cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_ON)


func test_with_distance_the_engine_draws_each_level_and_then_nothing() -> void:
	var model := await add_model(pack_path("beat-bot"))
	var costs: Dictionary = CloudBakerPack.of(pack_path("beat-bot")).manifest["costs"]
	var seen: Array[int] = []
	camera.far = 100_000
	viewport.size = Vector2i(8, 1024)
	for step in 36:
		camera.transform = Transform3D(Basis.IDENTITY, model.bounds.get_center() + Vector3.BACK * 0.4 * 1.4 ** step)
		var triangles := await drawn(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
		check(seen.is_empty() or triangles <= seen[-1], "more was drawn from further off")
		seen.append(triangles)
	for triangles: float in costs["lodTriangles"] + [0.0]:
		check(seen.has(int(triangles)), "%d triangles were never drawn: %s" % [triangles, seen])


func test_a_mobile_pack_draws_what_it_costs_and_looks_the_same_decoded() -> void:
	var pack := CloudBakerPack.of(pack_path("neon-causeway", "mobile"))
	var model := await add_model(pack.path)
	for mesh in model.meshes:
		mesh.visibility_range_end = 0
		RenderingServer.instance_set_ignore_culling(mesh.get_instance(), true)
	viewport.mesh_lod_threshold = 0
	check_equal(await drawn(Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME), pack.get_cost("triangles"))
	check_equal(await drawn(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME), pack.get_cost("drawCalls"))
	var compressed := await picture()
	model.free()
	check(difference(compressed, await picture()).get_area() > 10_000, "the stage was not in the picture")
	loader.decode_textures = true
	await add_model(pack.path)
	var decoded := await picture()
	var peak: float = compressed.compute_image_metrics(decoded, false)["max"]
	check_near(peak, 0, 3, "the largest difference")


func test_astc_6x6_loads_where_the_engine_has_it_and_else_names_the_profile() -> void:
	var model := await loader.load_model(pack_path("prism-6x6", "mobile"))
	if ClassDB.class_has_integer_constant("Image", "FORMAT_ASTC_6x6"):
		check(model != null, loader.error_message)
		model.free()
	else:
		check_contains(loader.error_message, "is ASTC 6x6, which this Godot lacks. Bake with --profile godot-4.6")


func test_a_song_or_a_missing_file_is_not_a_model() -> void:
	check_equal(await loader.load_model(pack_path("night-drive")), null)
	check_contains(loader.error_message, "holds no scene")
	check_equal(await loader.load_model("user://absent.pck"), null)
	check_contains(loader.error_message, "user://absent.pck cannot be opened")


func test_a_frame_is_given_no_more_than_its_share_of_uploads() -> void:
	var worker := Worker.new()
	var admitted_in := PackedInt64Array()
	add_child(worker)
	await worker.run(
		func() -> void:
			for _upload in 6:
				worker.admit(Worker.bytes_per_frame >> 1)
				admitted_in.append(Engine.get_process_frames())
	)
	check(admitted_in[4] > admitted_in[0] and admitted_in[5] - admitted_in[1] >= 1, str(admitted_in))


func test_a_loader_can_be_freed_while_it_loads() -> void:
	var orphans := Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	for waited in 4:
		var doomed := CloudBakerLoader.new()
		add_child(doomed)
		var begin := func() -> void:
			var model := await doomed.load_model(pack_path("neon-causeway"))
			if model:
				model.free()
		begin.call()
		await frames(waited)
		doomed.free()
	await frames(2)
	check_equal(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), orphans)


func _rig_looping(clips: Array) -> String:
	var writer := PackWriter.new(pack_path("rig"))
	writer.manifest["scene"]["clips"] = clips
	return writer.write()


static func _in_scene(model: CloudBakerModel, node_name: String) -> Transform3D:
	var node: Node3D = model.find_child(node_name, true, false)
	return model.scene.global_transform.affine_inverse() * node.global_transform


static func _face(model: CloudBakerModel) -> MeshInstance3D:
	for mesh: MeshInstance3D in model.meshes:
		if mesh.get_blend_shape_count() > 0:
			return mesh
	return null
