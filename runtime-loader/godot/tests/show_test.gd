extends "support/scene_case.gd"
## Channels, material animation, and skins' hands, arrows and effects. ShowMods.java says what these packs hold, and
## ShowTest.java asks the same of the Java client.


func test_the_chart_and_the_game_drive_channels_that_share_one_draw() -> void:
	jukebox.shows_hands = false
	await start(["panels", "cues"])
	check_equal(await _panels_at(0.1), ["", "g", "b", "g", ""])
	check_equal(await drawn(Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME), 3, "draws, with no track among them")
	check_equal(await _panels_at(1.1), ["b", "g", "r", "rb", ""])
	check_equal(_hue(await picture(), Vector3(-3, 3.6, -4)), "b", "the black panel")
	check_equal((await _panels_at(7.1))[4], "rgb")
	var stage := jukebox.models[0]
	check_equal(stage.get_channel_names(), PackedStringArray(["back", "ring", "sign"]))
	stage.set_channel("sign", Color(1, 1, 0))
	stage.set_channel("ring", Color(0, 1, 1))
	check_equal((await _panels_at(7.2)).slice(0, 2), ["gb", "rg"])
	stage.release_channel("sign")
	stage.release_channel("ring")
	check_equal((await _panels_at(7.3)).slice(0, 2), ["b", "g"])
	check_equal([(await _panels_at(10.05))[0], (await _panels_at(10.2))[0]], ["", "b"])
	jukebox.calm = true
	for seconds: float in [11.05, 11.2]:
		check_equal((await _panels_at(seconds)).slice(0, 3), ["b", "g", "rb"])


func test_without_a_song_strong_red_stays_red() -> void:
	await add_model(pack_path("panels"))
	var seen := await picture()
	check_equal(range(5).map(func(panel: int) -> String: return _hue(seen, _panel(panel))), ["r", "g", "b", "g", "rgb"])
	check(seen.get_pixelv(camera.unproject_position(_panel(0))).b8 < 30, "red has turned pink")


func test_a_saber_takes_each_hands_colour_and_an_arrow_keeps_its_own() -> void:
	viewport.size = Vector2i(192, 108)
	await start(["twin", "cues"], 2.9)
	_raise_hands()
	var seen := await picture()
	check_equal([_hue(seen, Vector3(-1, 1.8, -1)), _hue(seen, Vector3(1, 1.8, -1))], ["rb", "gb"])
	check_equal(_hue(seen, Vector3(1, 2.15, -1)), "g", "the hilt")
	jukebox.place_hand(CloudBakerTarget.Hand.LEFT, Transform3D(Basis.IDENTITY, Vector3(0, 0, 9)))
	seen = await picture()
	check_equal([_hue(seen, Vector3(-0.9, 1.2, -1)), _hue(seen, Vector3(-1.1, 1.2, -1))], ["g", "rb"])
	jukebox.advance_to(5.9)
	seen = await picture()
	check_equal([_hue(seen, Vector3(-0.9, 1.2, -0.77)), _hue(seen, Vector3(-0.95, 1.08, -1))], ["rgb", "rb"])


func test_each_hand_holds_its_own_and_effects_follow_a_tip_and_fire_on_a_hit() -> void:
	await start(["odd", "cues"], 0.5)
	_raise_hands()
	var seen := await picture()
	check_equal([_hue(seen, Vector3(-1, 1.5, -1)), _hue(seen, Vector3(1, 1.5, -1))], ["rg", "g"])
	check_equal([_hue(seen, Vector3(-1, 2.3, -1)).left(1), _hue(seen, Vector3(1, 2.3, -1))], ["r", ""])
	jukebox.advance_to(4)
	var without_hit := await picture()
	for hits: bool in [true, false]:
		jukebox.end_song()
		jukebox.play(2.9)
		jukebox.advance_to(2.9)
		if hits:
			jukebox.hit(jukebox.targets[0])
		jukebox.advance_to(4)
		check_equal(difference(without_hit, await picture()).has_area(), hits, "whether anything flew")


func test_links_come_from_the_pool() -> void:
	await start(["cues"], 20)
	check_equal(jukebox.targets.map(func(target: CloudBakerTarget) -> bool: return target.is_link), [true, true, true])
	check_equal(jukebox.end_song().pools["target"], {"capacity": 6, "peak": 3})


func _raise_hands() -> void:
	for hand: CloudBakerTarget.Hand in CloudBakerTarget.Hand.values():
		jukebox.place_hand(hand, Transform3D(Basis(Vector3.RIGHT, PI / 2), Vector3(2 * hand - 1, 1.5, -1)))


func _panels_at(seconds: float) -> Array:
	jukebox.advance_to(seconds)
	var seen := await picture()
	return range(5).map(func(panel: int) -> String: return _hue(seen, _panel(panel)))


static func _panel(number: int) -> Vector3:
	return Vector3(1.5 * number - 3, 2.5, -4)


## Which of red, green and blue are bright at a place.
func _hue(seen: Image, place: Vector3) -> String:
	var colour := seen.get_pixelv(camera.unproject_position(place))
	return ("r" if colour.r8 > 150 else "") + ("g" if colour.g8 > 150 else "") + ("b" if colour.b8 > 150 else "")
