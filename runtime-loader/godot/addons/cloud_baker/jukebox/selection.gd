extends RefCounted
## A worker's part of loading: it reads and judges a set of packs, and then builds their stage.

const Fields := preload("../pack/fields.gd")
const PackScene := preload("../pack/pack_scene.gd")
const Worker := preload("../scene/worker.gd")
const BuiltIns := preload("../stage/built_ins.gd")
const Stage := preload("../stage/stage.gd")

## Why it cannot be played, or nothing.
var error_message := ""
## From 0 to 1.
var progress := 0.0
## Whose budget it is judged by: mobile, if any pack is.
var platform := "pc"
## The manifest's [code]song[/code], or nothing.
var song := {}
var chart := CloudBakerChart.new()
var sound: AudioStream
var fit: CloudBakerSceneFit
## Each pack as a play report names it.
var identities: Array[Dictionary] = []
var all_signed := true

var _mods: Array[PackScene] = []
var _song_pack: CloudBakerPack
var _summary := {}


## [param sources] are paths or [CloudBakerPack]s. [param budgets] replace the built-in limits, by platform and rule.
func read(sources: Array, difficulty: String, sampled: PackedStringArray, budgets: Dictionary, worker: Worker) -> void:
	for source: Variant in sources:
		if worker.cancelled or error_message:
			return
		_add(CloudBakerPack.of(source), difficulty, sampled)
		progress += 0.4 / sources.size()
	if error_message.is_empty() and difficulty and _song_pack == null:
		error_message = "None of the packs is a song, so there is no difficulty %s. Add a song" % difficulty
	if error_message.is_empty():
		var limits: Dictionary = CloudBakerSceneFit.BUDGETS[platform]
		fit = CloudBakerSceneFit.new(_mods, _summary, limits.merged(Fields.object(budgets, platform), true))


## The stage, or [code]null[/code]. The packs' bytes are let go.
func build(worker: Worker) -> Stage:
	worker.admit_shaders(BuiltIns.shaders())
	if worker.cancelled:
		return null
	var stage := Stage.new()
	for mod in _mods:
		if not stage.add_mod(mod, worker):
			error_message = mod.get_error_message()
			stage.free()
			return null
		progress += 0.6 / _mods.size()
	stage.add_playfield(chart)
	progress = 1
	_mods.clear()
	_song_pack = null
	return stage


## Says in a song's summary what was played.
func fill_in(summary: CloudBakerPlaySummary) -> void:
	summary.platform = platform
	summary.packs = identities
	summary.is_of_published_song = all_signed and not song.is_empty()


func _add(pack: CloudBakerPack, difficulty: String, sampled: PackedStringArray) -> void:
	error_message = pack.error_message
	if error_message:
		return
	var is_signed := pack.has_entry(CloudBakerPack.SIGNATURE)
	# Only a signed pack is reported, and hashing the file takes longer than loading it.
	identities.append({"modId": pack.mod_id, "version": pack.version, "sha256": pack.get_sha256() if is_signed else pack._sha256})
	all_signed = all_signed and is_signed
	platform = "mobile" if pack.platform == "mobile" else platform
	if pack.type != "song":
		_mods.append(PackScene.new(pack, sampled))
		error_message = _mods[-1].get_error_message()
	elif _song_pack != null:
		error_message = "%s and %s are both songs. Choose one" % [_song_pack.path, pack.path]
	else:
		_song_pack = pack
		_read_song(difficulty)


func _read_song(difficulty: String) -> void:
	song = Fields.object(_song_pack.manifest, "song")
	var offered := PackedStringArray()
	var fullest := [-1, -1]
	for summary in Fields.objects(song, "charts"):
		var characteristic := Fields.text(summary, "characteristic")
		var plain := Fields.text(summary, "difficulty")
		offered.append("%s/%s" % [characteristic, plain])
		var rank := [int(characteristic == "Standard"), Fields.integer(summary, "notes")]
		if difficulty.to_lower() in ["", plain.to_lower(), offered[-1].to_lower()] and rank > fullest:
			_summary = summary
			fullest = rank
	if _summary.is_empty():
		error_message = "%s has no difficulty %s. Choose one of %s" % [_song_pack.path, difficulty, ", ".join(offered)]
		return
	var described := Fields.parse(_song_pack.get_entry(Fields.text(_summary, "entry")))
	chart = CloudBakerChart.new(described)
	chart.requirements = PackedStringArray(Fields.list(_summary, "requirements"))
	sound = _song_pack.get_song()
	if described.is_empty() or sound == null:
		error_message = "%s has a song that cannot be played. Bake the mod again" % _song_pack.path
