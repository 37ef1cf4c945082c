class_name CloudBakerLibrary
extends Node
## The mods that a game can offer: a service's when it answers, and the cached ones when it does not.
##
## It also tells the service how songs played. All its network and disk work is done on threads of its own, and waits
## while [member paused] is set. A pack is only returned if its hash, a pinned key and its identity match. Each look at
## the catalogue and each fetch first removes from the cache whatever has been taken down. Leaving the tree cancels
## all its work.
## [codeblock]
## var catalogue := await library.browse("song")
## var packs := await library.fetch_all([catalogue.mods[0].id, stage_id])
## await jukebox.select(packs)
## [/codeblock]

## How far the fetch under way has come, over all its packs.
signal download_progressed(bytes: int, total_bytes: int)
## A cached pack of this mod was removed, because a moderator took it down or its creator withdrew it.
signal revoked(mod_id: String)
signal _sent

const Gate := preload("gate.gd")
const ModSource := preload("mod_source.gd")
const PlayReporter := preload("play_reporter.gd")
const Service := preload("service.gd")
const ThreadQueue := preload("thread_queue.gd")
const TrustedKeys := preload("trusted_keys.gd")

## Such as [code]https://mods.example.com[/code].
@export var service_url := "http://localhost:8080"
## The keys that the game pins: each is a [code]publicKey[/code] from [code]rsaKeys[/code] in the service's
## [code]/api/v1/keys[/code]. A pack that none of them signed is never returned.
@export var trusted_keys := PackedStringArray()
## With one, the library is paused during each song, and reports those that [method CloudBakerPlaySummary.is_reportable].
@export var jukebox: CloudBakerJukebox:
	set(value):
		if is_instance_valid(jukebox):
			jukebox.phase_changed.disconnect(_follow_jukebox.unbind(1))
			jukebox.tree_entered.disconnect(_follow_jukebox)
			jukebox.tree_exited.disconnect(_follow_jukebox)
			jukebox.song_ended.disconnect(_report_song)
		jukebox = value
		if jukebox:
			jukebox.phase_changed.connect(_follow_jukebox.unbind(1))
			jukebox.tree_entered.connect(_follow_jukebox)
			jukebox.tree_exited.connect(_follow_jukebox)
			jukebox.song_ended.connect(_report_song)
		_follow_jukebox()
## Whose packs to fetch. [code]auto[/code] is [code]mobile[/code] on a Quest or a phone, and else [code]pc[/code].
@export_enum("auto", "mobile", "pc") var platform := "auto"
## Holds the cache, the device's token and the reports that wait to be sent.
@export var folder := "user://cloud_baker"
## The most for packs and the menu together. The menu gets a tenth, up to 64 MiB.
@export_range(16, 65536, 1, "or_greater", "suffix:MiB") var cache_size_mib := 2048.0
## Whether plays are reported. Turning it off also deletes the unsent reports and the device's token.
@export var reports_plays := true:
	set(value):
		reports_plays = value
		if is_node_ready() and not value:
			_reporter().forget()

## While it is set, nothing is sent or received, and no pack is opened. Downloads go on afterwards from where they were.
var paused := false:
	set(value):
		paused = value
		_gate.paused = value
## Why the last [method flag] failed, as a sentence for the player.
var error_message := ""

var _gate := Gate.new()
var _download_gate := Gate.new(_gate)
var _menu := ThreadQueue.new(4)
## One at a time, so that two downloads never count on the same room in the cache.
var _downloads := ThreadQueue.new(1)
var _reports := ThreadQueue.new(1)
var _is_sending := false
var _quiet_until_msec := 0


func _ready() -> void:
	if reports_plays:
		_send_in_background()
	else:
		_reporter().forget()


func _notification(what: int) -> void:
	if what == NOTIFICATION_EXIT_TREE or what == NOTIFICATION_PREDELETE:
		_gate.closed = true
		for queue: ThreadQueue in [_menu, _downloads, _reports]:
			queue.drain()
	elif what == NOTIFICATION_ENTER_TREE:
		_gate.closed = false


## A page of the mods that have a pack for this platform, newest first. [param type] is [code]environment[/code],
## [code]avatar[/code], [code]skin[/code], [code]cosmetic[/code], [code]song[/code] or empty for all. Each word of
## [param search] must be in the name, author or type, or online in the credits.
## Pages are counted from 1, and hold up to 100 mods.
func browse(type := "", search := "", page := 1, page_size := 20) -> CloudBakerCatalogue:
	var source := _source(_gate)
	return await _menu.run(source.catalogue.bind(type, search, maxi(page, 1), clampi(page_size, 1, 100)))


## A mod's thumbnail, or [code]null[/code] if it cannot be had just now.
func fetch_thumbnail(mod: CloudBakerListing) -> Texture2D:
	var source := _source(_gate)
	var image: Image = await _menu.run(source.thumbnail.bind(mod))
	# An upload in a song would be a first use, and count against its mods.
	while paused and is_inside_tree():
		await get_tree().process_frame
	return ImageTexture.create_from_image(image) if image else null


## A song's preview, or [code]null[/code] if it has none or it cannot be had just now.
func fetch_preview(mod: CloudBakerListing) -> AudioStream:
	var source := _source(_gate)
	return await _menu.run(source.preview.bind(mod))


## The newest published pack of a mod or, offline, the newest cached one. Give [param version] when everyone in a match
## must have the same. If that fails, the pack is empty and its [member CloudBakerPack.error_message] says why.
func fetch(mod_id: String, version := 0) -> CloudBakerPack:
	var packs := await _fetch([mod_id], [version])
	return packs[0]


## The packs of a selection, in order, as [method fetch] gives them. None of them pushes another out of the cache.
func fetch_all(mod_ids: PackedStringArray) -> Array[CloudBakerPack]:
	var newest := PackedInt32Array()
	newest.resize(mod_ids.size())
	return await _fetch(mod_ids, newest)


## Ends every fetch that is under way or waiting, with an error. What has arrived is kept for the next one.
func cancel_fetches() -> void:
	_download_gate.closed = true
	_download_gate = Gate.new(_gate)


## Removes from the cache whatever has been taken down since it last asked.
func apply_revocations() -> void:
	var source := _source(_gate)
	await _menu.run(source.apply_revocations)


## Saves the report of one song, and sends it in the background. It stays on disk until the service has it.
func report_play(report: Dictionary) -> void:
	if reports_plays:
		_reporter().save(report)
		_send_in_background()


## Sends the reports that wait, and returns how many are left. It is called at the start and after each song.
func send_reports() -> int:
	while _is_sending:
		await _sent
	var reporter := _reporter()
	if reports_plays and Time.get_ticks_msec() >= _quiet_until_msec and not reporter.waiting().is_empty():
		_is_sending = true
		var quiet_seconds: int = await _reports.run(reporter.send_waiting)
		_quiet_until_msec = Time.get_ticks_msec() + 1000 * quiet_seconds
		if not reports_plays:
			reporter.forget()
		_is_sending = false
		_sent.emit()
	return reporter.waiting().size()


## Passes a player's complaint about a pack to the moderators, even when plays are not reported. If it fails,
## [member error_message] says why.
func flag(mod_id: String, version: int, reason: String) -> Error:
	var reporter := _reporter()
	error_message = await _reports.run(reporter.flag.bind(mod_id, version, _platform(), reason))
	return FAILED if error_message else OK


## A jukebox that leaves the tree in a song, as when the scene changes, never says that the song ended.
func _follow_jukebox() -> void:
	paused = jukebox != null and jukebox.is_inside_tree() and jukebox.phase == CloudBakerJukebox.Phase.GAMEPLAY


func _report_song(summary: CloudBakerPlaySummary) -> void:
	if summary.is_reportable():
		report_play(summary.to_report())


func _fetch(mod_ids: PackedStringArray, versions: PackedInt32Array) -> Array[CloudBakerPack]:
	var source := _source(_download_gate)
	return await _downloads.run(source.fetch.bind(mod_ids, versions))


func _send_in_background() -> void:
	@warning_ignore("missing_await")
	send_reports()


func _source(gate: Gate) -> ModSource:
	var service := Service.new(service_url, gate)
	var source := ModSource.new(service, _platform(), TrustedKeys.new(trusted_keys), folder, int(cache_size_mib * 1048576))
	source.progressed.connect(download_progressed.emit, CONNECT_DEFERRED)
	source.revoked.connect(revoked.emit, CONNECT_DEFERRED)
	return source


func _reporter() -> PlayReporter:
	return PlayReporter.new(Service.new(service_url, _gate), folder)


func _platform() -> String:
	if platform != "auto":
		return platform
	return "mobile" if OS.has_feature("mobile") else "pc"
