extends "support/library_case.gd"


func test_the_catalogue_lists_what_can_be_played_with_thumbnails_and_previews() -> void:
	service.publish(mod("song", 3, "night-drive"))
	service.publish(mod("old"))["format"] = 1
	service.publish(mod("evil"))["hash"] = "../../settings"
	var catalogue := await library.browse("song", "night & día", 2, 5)
	check_contains(service.requests[-1], "/mods?platform=pc&format=2&minFormat=2&page=2&size=5&type=song&q=night%20%26%20d%C3%ADa")
	check_equal(str(catalogue.mods), "[song v3 for pc]")
	var song := catalogue.mods[0]
	check_equal([song.title, song.creator, song.is_cached, catalogue.is_offline], ["The song", "someone", false, false])
	for _time in 2:
		check_equal((await library.fetch_thumbnail(song)).get_width(), 512)
		check((await library.fetch_preview(song)).get_length() > 5)
	check_equal([service.count("/thumbnail"), service.count("/preview")], [1, 1])


func test_a_pack_is_downloaded_once_with_progress_on_the_main_thread() -> void:
	var total: int = service.publish(mod("a"))["bytes"] + service.publish(mod("b"))["bytes"]
	var steps: Array[Array] = []
	library.download_progressed.connect(func(bytes: int, all: int) -> void: steps.append([bytes, all, Thread.is_main_thread()]))
	var fetched := await library.fetch_all(["b", "a"])
	check_equal([fetched[0].mod_id, fetched[1].mod_id, fetched[1].error_message], ["b", "a", ""])
	check_equal(steps[-1], [total, total, true])
	var rising := steps.duplicate()
	rising.sort()
	check_equal(steps, rising)
	check(FileAccess.file_exists((await library.fetch("a")).path))
	check_equal(service.count("/packs/"), 2)
	check((await library.browse()).mods[0].is_cached)


func test_a_download_that_keeps_breaking_goes_on_from_where_it_was() -> void:
	var bytes: int = service.publish(mod("a"))["bytes"]
	service.cut_after = ceili(bytes / 8.0)
	check_equal((await library.fetch("a")).error_message, "")
	check_equal([service.count("/packs/"), service.count("bytes=%d-" % (7 * service.cut_after))], [8, 1])


func test_a_cancelled_download_is_resumed_by_the_next_run_or_restarted_without_ranges() -> void:
	for honours_ranges: bool in [true, false]:
		var id := str(honours_ranges)
		service.publish(mod(id))
		service.cut_after = 1000
		library.download_progressed.connect(library.cancel_fetches.unbind(2), CONNECT_ONE_SHOT)
		check_equal((await library.fetch(id)).error_message, "Cancelled")
		service.cut_after = 1 << 30
		service.honours_ranges = honours_ranges
		service.requests.clear()
		check_equal((await new_library(library.folder).fetch(id)).error_message, "")
		check_equal([service.count("/packs/"), service.count(" bytes=")], [1, 1])


func test_bad_bytes_in_a_part_or_a_cached_pack_are_replaced() -> void:
	var sha256: String = service.publish(mod("a"))["hash"]
	DirAccess.make_dir_recursive_absolute(library.folder + "/packs")
	PackWriter.store("left by a crash".to_utf8_buffer(), "%s/packs/%s.part" % [library.folder, sha256])
	var pack := await library.fetch("a")
	check_equal([pack.error_message, service.count("/packs/")], ["", 2])
	var bytes := FileAccess.get_file_as_bytes(pack.path)
	bytes[-1] ^= 1
	PackWriter.store(bytes, pack.path)
	check_equal([(await library.fetch("a")).get_sha256(), service.count("/packs/")], [sha256, 3])


func test_a_pack_is_used_only_if_its_hash_a_pinned_key_and_its_identity_match() -> void:
	service.publish(mod("garbled"))["hash"] = "0".repeat(64)
	service.publish(mod("unsigned"), FileAccess.get_file_as_bytes(mod("unsigned").write()))
	var forged := mod("forged")
	MockService.signed(forged)
	forged.manifest["baker"] = "mine"
	service.publish(forged, FileAccess.get_file_as_bytes(forged.write()))
	service.publish(mod("swapped"), MockService.signed(mod("other")))
	service.publish(mod("rolled-back", 2), MockService.signed(mod("rolled-back", 1)))
	var newer := mod("newer")
	newer.manifest["formatVersion"] = 3
	service.publish(newer)
	service.publish(mod("older"))["format"] = 1
	var refusals := {
		"garbled": "did not match its hash", "unsigned": "is not signed", "forged": "signature does not match",
		"swapped": "turned out to be other v1", "rolled-back": "turned out to be rolled-back v1",
		"newer": "newer v1 for pc is of pack format 3", "older": "older pack format", "absent": "There is no mod absent",
	}
	for id: String in refusals:
		var pack := await library.fetch(id)
		check_contains(pack.error_message, str(refusals[id]))
		check_equal(pack.get_entry_names().size(), 0)
	check_equal(files("packs"), [])


func test_keys_are_pinned_as_base64_or_pem_and_others_are_skipped() -> void:
	service.publish(mod("a"))
	var ed25519 := "MCowBQYDK2VwAyEAGb9ECWmEzf6FQbrBZ9w7lshQhqowtrbLDFw4rXAxZuE="
	library.trusted_keys = [ed25519, "not a key"]
	check_contains((await library.fetch("a")).error_message, "Set its trusted_keys to a publicKey from rsaKeys")
	var stranger := Marshalls.base64_to_raw(MockService.public_key())
	stranger[100] ^= 1
	library.trusted_keys = [Marshalls.raw_to_base64(stranger)]
	check_contains((await library.fetch("a")).error_message, "which this game does not trust")
	library.trusted_keys = [ed25519, MockService.key().save_to_string(true).replace("\n", "\r\n")]
	check_equal((await library.fetch("a")).error_message, "")
	library.trusted_keys = [Marshalls.raw_to_base64(stranger)]
	check_contains((await library.fetch("a")).error_message, "which this game does not trust")


func test_offline_the_newest_cached_packs_are_listed_and_played() -> void:
	for writer: PackWriter in [mod("b", 1), mod("b", 2), mod("a", 1, "night-drive")]:
		service.publish(writer)
		await library.fetch(str(writer.manifest["mod"]["id"]))
	service.stop()
	var catalogue := await library.browse()
	check_equal([str(catalogue.mods), catalogue.total, catalogue.is_offline], ["[a v1 for pc, b v2 for pc]", 2, true])
	check_contains(catalogue.error_message, "No answer from " + service.url)
	check(not catalogue.mods[0].charts.is_empty())
	for each: String in files("menu"):
		DirAccess.remove_absolute(library.folder.path_join("menu").path_join(each))
	check(await library.fetch_thumbnail(catalogue.mods[1]) != null)
	check_equal(str((await library.browse("skin", "THE")).mods), "[b v2 for pc]")
	check_equal(str((await library.browse("", "", 2, 1)).mods), "[b v2 for pc]")
	check_equal([(await library.fetch("b")).version, (await library.fetch("b", 1)).version], [2, 1])


func test_a_sign_in_page_counts_as_offline_and_is_never_cached() -> void:
	service.publish(mod("a"))
	service.publish(mod("b"))
	var online := await library.browse()
	await library.fetch("a")
	service.intercept = func(_path: String) -> PackedByteArray:
		return MockService.answer(200, "<html>Sign in</html>".to_utf8_buffer(), "Content-Type: text/html\r\n")
	check((await library.browse()).is_offline)
	check_equal((await library.fetch("a")).error_message, "")
	check(await library.fetch_thumbnail(online.mods[1]) == null)
	check_equal(files("menu").filter(func(each: String) -> bool: return online.mods[1].sha256 in each), [])


func test_a_busy_service_is_asked_again_and_a_redirect_is_followed() -> void:
	service.publish(mod("a"))
	service.intercept = func(path: String) -> PackedByteArray:
		if "latest" in path and service.count("latest") < 3:
			return MockService.json(503, {"detail": "Busy"})
		if "/packs/" in path and "stored" not in path:
			return MockService.answer(307, [], "Location: %s%s&stored\r\n" % [service.url, path])
		return PackedByteArray()
	check_equal((await library.fetch("a")).error_message, "")
	check_equal([service.count("latest"), service.count("stored")], [3, 1])


func test_a_service_whose_certificate_is_not_trusted_counts_as_offline_and_says_why() -> void:
	service.publish(mod("a"))
	await library.fetch("a")
	var server := TCPServer.new()
	var certificate := Crypto.new().generate_self_signed_certificate(MockService.key(), "CN=127.0.0.1")
	var peers: Array[StreamPeerTLS] = []
	var serve := func() -> void:
		if server.is_connection_available():
			peers.append(StreamPeerTLS.new())
			peers[-1].accept_stream(server.take_connection(), TLSOptions.server(MockService.key(), certificate))
		for peer in peers:
			peer.poll()
	server.listen(0, "127.0.0.1")
	get_tree().process_frame.connect(serve)
	library.service_url = "https://127.0.0.1:%d" % server.get_local_port()
	var catalogue := await library.browse()
	get_tree().process_frame.disconnect(serve)
	check_contains(catalogue.error_message, "its certificate may not be trusted")
	check(catalogue.is_offline)
	check_contains(" ".join(engine_log.take()), "TLS handshake error")


func test_an_address_that_is_not_one_says_so_at_once() -> void:
	for url: String in ["", "localhost:8080", "ftp://127.0.0.1", "http://127.0.0.1:99999"]:
		library.service_url = url
		check_contains((await library.browse()).error_message, "write it like http://localhost:8080")
	library.service_url = " %s/api/v1/ " % service.url
	check_equal((await library.browse()).error_message, "")


func test_the_cache_drops_what_was_used_longest_ago_and_nothing_that_is_not_its_own() -> void:
	var bytes := 0
	for id: String in ["a", "b", "c"]:
		bytes = service.publish(mod(id))["bytes"]
	library.cache_size_mib = 2.5 * (bytes + (16 << 10)) / 0.9 / 1048576
	await library.fetch_all(["a", "b"])
	var foreign := PackWriter.store([1], "%s/packs/%s.pck" % [library.folder, "0".repeat(64)])
	await library.fetch("a")
	await library.fetch("c")
	check_equal((await library.browse()).mods.map(func(each: CloudBakerListing) -> bool: return each.is_cached), [true, false, true])
	check_contains((await library.fetch_all(["a", "b", "c"]))[0].error_message, "Choose less, or allow a larger cache")
	check_equal(files("packs", ".pck").size(), 3)
	check(FileAccess.file_exists(foreign))


func test_a_take_down_removes_the_pack_and_its_pictures() -> void:
	for id: String in ["a", "b", "c"]:
		service.publish(mod(id))
	await library.fetch_all(["a", "b", "c"])
	check(await library.fetch_thumbnail((await library.browse()).mods[1]) != null)
	check_equal([service.count("/thumbnail"), files("menu", ".webp").size()], [0, 3])
	var gone: Array[String] = []
	library.revoked.connect(func(id: String) -> void: gone.append(id))
	service.take_down("a")
	service.take_down("b")
	await library.apply_revocations()
	check_equal([gone, files("packs", ".pck").size(), files("menu", ".webp").size()], [["a", "b"], 1, 1])
	await library.apply_revocations()
	check_contains(service.requests[-1], "since=1800000000002")


func test_a_pack_that_is_taken_down_on_its_way_is_not_returned() -> void:
	var sha256: String = service.publish(mod("a"))["hash"]
	service.intercept = func(path: String) -> PackedByteArray:
		if "/packs/" in path:
			service.revoked.append(sha256)
		return PackedByteArray()
	check_equal((await library.fetch("a")).error_message, "a v1 for pc was taken down")
	check_equal(files("packs"), [])


func test_nothing_is_asked_for_while_it_is_paused() -> void:
	service.publish(mod("a"))
	library.paused = true
	var asked_in_the_pause: Array[int] = []
	get_tree().create_timer(0.4).timeout.connect(func() -> void:
		asked_in_the_pause.append(service.requests.size())
		library.paused = false)
	check_equal((await library.fetch("a")).error_message, "")
	check_equal(asked_in_the_pause, [0] as Array[int])


func test_freeing_it_ends_its_work() -> void:
	service.publish(mod("a"))
	service.cut_after = 100
	var errors: Array[String] = []
	var fetch := func() -> void: errors.append((await library.fetch("a")).error_message)
	fetch.call()
	fetch.call()
	await library.download_progressed
	library.queue_free()
	await seconds(0.1)
	var asked := service.requests.size()
	await seconds(0.6)
	check_equal([service.requests.size(), errors], [asked, ["Cancelled", "Cancelled"]])
