extends "support/scene_case.gd"
## The shaders move pooled objects, so these tests look at pictures.

const NOTE := {"seconds": 2001.3, "lane": 3, "row": 1, "hand": "right", "direction": "down"}


func test_objects_are_drawn_where_their_transforms_say_late_in_a_long_song_and_in_turned_lanes() -> void:
	viewport.size = Vector2i(240, 135)
	var wall := NOTE.merged({"lane": 0, "row": 0, "duration": 0.2, "width": 1, "height": 3}, true)
	for lists: Dictionary in [{"notes": [NOTE]}, {"notes": [NOTE.merged({"rotation": 20})]}, {"walls": [wall]}]:
		_hide_furniture()
		await start([song_with(lists)], 1990)
		var empty := await picture()
		for seconds: float in [2000.9, 2001.1]:
			jukebox.advance_to(seconds)
			var object: CloudBakerChartObject = (Array(jukebox.targets) + Array(jukebox.get_obstacles()))[0]
			var seen := difference(empty, await picture())
			var expected := _on_screen(object.get_transform_at(seconds))
			check(seen.grow(2).encloses(expected) and expected.grow(2).encloses(seen), "%s is not %s" % [seen, expected])
		jukebox.advance_to(2003)
		check(not difference(empty, await picture()).has_area(), "it stayed after it had passed")
		jukebox.exit()


func test_the_others_stay_where_they_are_when_one_is_hit() -> void:
	_hide_furniture()
	var notes := [0, 1, 2, 3].map(func(lane: int) -> Dictionary: return NOTE.merged({"seconds": 1, "lane": lane}, true))
	await start([song_with({"notes": notes}), "prism"], 0.8)
	var skin := jukebox.models[0]
	skin.hide()
	var all := await picture()
	jukebox.miss(jukebox.targets[1])
	var gone := difference(all, await picture())
	check(_on_screen(jukebox.targets[1].get_transform_at(0.8)).grow(2).encloses(gone) and gone.has_area(), str(gone))
	jukebox.hit(jukebox.targets[0])
	jukebox.hit(jukebox.targets[0])
	var cut := camera.unproject_position(jukebox.targets[0].get_transform_at(0.8).origin)
	var sparks := await picture()
	jukebox.advance_to(1.3)
	check_equal(jukebox.targets.size(), 2)
	jukebox.advance_to(0.8)
	check(difference(sparks, await picture()).has_point(cut), "the hit had no sparks, or they stayed")
	var summary := jukebox.end_song()
	check_equal([summary.hits, summary.misses], [1, 1])


func test_scenery_hides_no_note_but_a_hand_within_reach_does() -> void:
	var screen := MeshInstance3D.new()
	screen.mesh = BoxMesh.new()
	screen.scale = Vector3(40, 40, 0.01)
	viewport.add_child(screen)
	for case: Array in [[true, -3.0, true], [true, -0.5, false], [false, -3.0, false]]:
		_hide_furniture()
		jukebox.notes_over_scenery = case[0]
		screen.position.z = case[1]
		await start([song_with({"notes": [NOTE]})], 1990)
		var empty := await picture()
		jukebox.advance_to(2000.8)
		check_equal(difference(empty, await picture()).has_area(), case[2], "with %s, the note's showing" % [case])
		jukebox.exit()


func test_a_hand_follows_its_node() -> void:
	jukebox.shows_track = false
	jukebox.position.x = 5
	camera.position.x = 5
	jukebox.right_hand = Node3D.new()
	viewport.add_child(jukebox.right_hand)
	jukebox.right_hand.position = Vector3(5, -50, 0)
	await start([])
	var without := await picture()
	jukebox.right_hand.position = Vector3(5.5, 1.5, 0)
	jukebox.advance_to(0)
	var blade := camera.unproject_position(Vector3(5.5, 1.5, -0.5))
	check(difference(without, await picture()).grow(1).has_point(blade), "the blade is not ahead of its grip")


func test_a_skins_clip_moves_every_member_of_its_pool() -> void:
	jukebox.shows_track = false
	var writer := PackWriter.new(pack_path("rig-skin"))
	writer.manifest["scene"]["clips"] = [0]
	await start([writer.write()])
	jukebox.place_hand(CloudBakerTarget.Hand.LEFT, Transform3D(Basis.IDENTITY, Vector3(-1, 1.5, -1)))
	jukebox.place_hand(CloudBakerTarget.Hand.RIGHT, Transform3D(Basis.IDENTITY, Vector3(1, 1.5, -1)))
	var at_rest := await picture()
	jukebox.advance_to(0.7)
	var moved := difference(at_rest, await picture())
	check(moved.position.x < 80 and moved.end.x > 80, "both hands did not move: %s" % moved)
	jukebox.advance_to(2)
	check(not difference(at_rest, await picture()).has_area(), "the clip did not loop")


func test_a_skins_joints_bend_its_pool_as_the_engine_bends_a_model() -> void:
	jukebox.shows_track = false
	var writer := PackWriter.new(pack_path("rig-skin"))
	writer.manifest["scene"]["clips"] = [0]
	await start([writer.write()])
	var model := await add_model(writer.write())
	model.position = Vector3(0, 0.8, -1.5)
	jukebox.place_hand(CloudBakerTarget.Hand.LEFT, model.transform * model.slot_placements["hand"].affine_inverse())
	jukebox.place_hand(CloudBakerTarget.Hand.RIGHT, Transform3D(Basis.IDENTITY, Vector3.DOWN * 50))
	var changes: Array[Rect2] = []
	for bent: CloudBakerModel in [jukebox.models[0], model]:
		jukebox.visible = bent != model
		model.visible = bent == model
		var before := await picture()
		bent.skeleton.set_bone_pose_position(bent.skeleton.find_bone("Head"), Vector3(0.6, 1.5, 0))
		bent.skeleton.set_bone_pose_rotation(bent.skeleton.find_bone("Hips"), Quaternion(Vector3.BACK, 0.5))
		jukebox.advance_to(0)
		changes.append(difference(before, await picture()))
	check(changes[1].get_area() > 50, "the model did not bend")
	check(changes[0].grow(1).encloses(changes[1]) and changes[1].grow(1).encloses(changes[0]), str(changes))


func _hide_furniture() -> void:
	jukebox.shows_track = false
	jukebox.shows_hands = false


## The rectangle round a placed unit cube, in pixels.
func _on_screen(place: Transform3D) -> Rect2:
	var box := Rect2(camera.unproject_position(place.origin), Vector2.ZERO)
	for corner in 8:
		box = box.expand(camera.unproject_position(place * AABB(-Vector3.ONE / 2, Vector3.ONE).get_endpoint(corner)))
	return box
