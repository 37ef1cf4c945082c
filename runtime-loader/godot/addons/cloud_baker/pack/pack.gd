class_name CloudBakerPack
extends RefCounted
## One mod, baked for one platform: a [code].pck[/code] file.
##
## Opening proves that a pack is intact, and not who made it. It is never mounted, and nothing in it is run.
## [codeblock]
## var pack := CloudBakerPack.new()
## if pack.open("user://stage.pck") != OK:
##     label.text = pack.error_message
## [/codeblock]

const Entries := preload("entries.gd")
const Fields := preload("fields.gd")
const PckDirectory := preload("pck_directory.gd")

## The pack format that this add-on reads.
const FORMAT_VERSION := 2
const SCENE := "scene.glb.zst"
const MANIFEST := "manifest.json"
const SIGNATURE := "manifest.sig"
const THUMBNAIL := "thumbnail.webp"
const _FOLDER := "res://mods/%s/"
const _LARGEST_PACK := (1 << 31) - 1
## The manifest is parsed before anything vouches for it.
const _LARGEST_MANIFEST := 32 << 20

## Why [method open] failed: a sentence that names the file and the remedy.
var error_message := ""
## The file that it was read from.
var path := ""
## The whole of [code]manifest.json[/code]. As in all parsed JSON, its numbers are floats.
var manifest := {}
var mod_id := ""
var version := 0
## The mod's name, as its creator typed it.
var title := ""
var author := ""
## [code]environment[/code], [code]avatar[/code], [code]skin[/code], [code]cosmetic[/code] or [code]song[/code].
var type := ""
## [code]mobile[/code] or [code]pc[/code].
var platform := ""
## The finest level of detail that it holds, from 0 to 2.
var starting_lod := 0

var _entries := Entries.new()
var _sha256 := ""


## A pack as it is, or else the pack at that path, by [method open_to_load].
## If it cannot be used, it has an [member error_message].
static func of(pack_or_path: Variant) -> CloudBakerPack:
	if pack_or_path is CloudBakerPack:
		return pack_or_path
	var pack := CloudBakerPack.new()
	pack.open_to_load(str(pack_or_path))
	return pack


static func is_texture(entry: String) -> bool:
	return entry.begins_with("textures/") and entry.ends_with(".ktx2")


## Reads a pack into memory, and checks every entry against its hash. That takes some milliseconds for each megabyte, so
## call it on a worker. A damaged pack is [constant ERR_FILE_CORRUPT], and one of another format
## [constant ERR_FILE_UNRECOGNIZED].
func open(file_path: String) -> Error:
	var result := open_to_load(file_path)
	return check_hashes() if result == OK else result


## As [method open], but the scene and the textures stay in the file, which stays open. Loading checks their checksums as
## it inflates them. Those find damage, and not forgery: do not trust a signature without [method check_hashes].
func open_to_load(file_path: String) -> Error:
	path = file_path
	error_message = ""
	_entries = Entries.new()
	_sha256 = ""
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		var error := FileAccess.get_open_error()
		return _fail(error, "cannot be opened (%s): give the path of a .pck" % error_string(error).to_lower())
	if file.get_length() > _LARGEST_PACK:
		return _fail(ERR_FILE_CORRUPT, "is larger than the 2 GiB that a pack may be")
	var directory := PckDirectory.new()
	var fault := directory.read(file)
	if fault:
		return _fail(ERR_FILE_CORRUPT, fault)
	var is_manifest := func(each: String) -> bool: return each == _FOLDER % each.get_slice("/", 3) + MANIFEST
	var found := directory.spans.keys().filter(is_manifest)
	if found.is_empty():
		return _fail(ERR_FILE_UNRECOGNIZED, "is a PCK that the baker did not write: it has no manifest")
	var folder := str(found[0]).trim_suffix(MANIFEST)
	_entries = Entries.new(file)
	for full_path in directory.spans:
		_entries.spans[full_path.trim_prefix(folder)] = directory.spans[full_path]
	var result := _read_manifest()
	return _check_listing(folder, directory.spans.keys()) if result == OK else result


## Reads and checks the entries that [method open_to_load] left. If that fails, the pack is empty.
func check_hashes() -> Error:
	return ERR_FILE_CORRUPT if error_message else _check(_entries.get_unchecked())


## The names of all entries, sorted, relative to the mod's folder.
func get_entry_names() -> PackedStringArray:
	return PackedStringArray(_entries.spans.keys())


func has_entry(entry: String) -> bool:
	return _entries.spans.has(entry)


## A copy of an entry's bytes, which is empty if there is no such entry. After [method open_to_load] alone, those of the
## scene and the textures are unchecked.
func get_entry(entry: String) -> PackedByteArray:
	return _entries.read(entry)


## The SHA-256 of the whole file in hex, by which the service knows the pack. The first call reads the file.
func get_sha256() -> String:
	if _sha256.is_empty():
		_sha256 = FileAccess.get_sha256(path)
	return _sha256


## One of the manifest's costs, such as [code]drawCalls[/code], [code]triangles[/code] or [code]textureBytes[/code].
func get_cost(cost: String) -> int:
	return Fields.integer(Fields.object(manifest, "costs"), cost)


## The mod's thumbnail, or [code]null[/code].
func get_thumbnail() -> Image:
	return _get_webp(THUMBNAIL)


## The creator's names of the mod's UI images.
func get_ui_image_names() -> PackedStringArray:
	return PackedStringArray(Fields.object(manifest, "ui").keys())


## The UI image of that name, or [code]null[/code].
func get_ui_image(image_name: String) -> Image:
	return _get_webp(Fields.text(Fields.object(manifest, "ui"), image_name))


## A song's music, or [code]null[/code].
func get_song() -> AudioStream:
	return _get_ogg("song.ogg")


## A short part of a song, for a menu, or [code]null[/code].
func get_preview() -> AudioStream:
	return _get_ogg("preview.ogg")


func _get_ogg(entry: String) -> AudioStream:
	return AudioStreamOggVorbis.load_from_buffer(get_entry(entry)) if has_entry(entry) else null


func _get_webp(entry: String) -> Image:
	var image := Image.new()
	return image if has_entry(entry) and image.load_webp_from_buffer(get_entry(entry)) == OK else null


func _read_manifest() -> Error:
	if _entries.get_size(MANIFEST) > _LARGEST_MANIFEST:
		return _fail(ERR_FILE_CORRUPT, "has a manifest of over 32 MiB, which no playable mod needs")
	var bytes := _entries.read(MANIFEST)
	manifest = Fields.parse(bytes)
	var format := Fields.integer(manifest, "formatVersion")
	# The parser stops at a zero, which would let the manifest grow into its padding.
	if format < 1 or bytes[-1] == 0:
		return _fail(ERR_FILE_CORRUPT, PckDirectory.altered("its manifest cannot be read"))
	_entries.hold(MANIFEST, bytes)
	if format != FORMAT_VERSION:
		var remedy := "Update the game" if format > FORMAT_VERSION else "Bake the mod again"
		var fault := "is of pack format %d, and this game reads format %d. %s" % [format, FORMAT_VERSION, remedy]
		return _fail(ERR_FILE_UNRECOGNIZED, fault)
	var mod := Fields.object(manifest, "mod")
	mod_id = Fields.text(mod, "id")
	version = Fields.integer(mod, "version")
	title = Fields.text(mod, "name")
	author = Fields.text(mod, "author")
	type = Fields.text(mod, "type")
	platform = Fields.text(manifest, "platform")
	starting_lod = clampi(Fields.integer(manifest, "startingLod"), 0, 2)
	return OK


## An entry of a kind that this version does not know is checked like the rest, and never asked for.
func _check_listing(folder: String, full_paths: Array[String]) -> Error:
	var own := _FOLDER % mod_id
	_entries.hashes = Fields.object(manifest, "entries")
	for full_path in full_paths:
		if folder != own or not full_path.begins_with(own):
			return _fail(ERR_FILE_CORRUPT, PckDirectory.altered("%s lies outside %s" % [full_path, own]))
		var entry := full_path.trim_prefix(own)
		if entry == SIGNATURE:
			_entries.hold(entry, _entries.read(entry))
		elif entry != MANIFEST and not _entries.hashes.has(entry):
			return _fail(ERR_FILE_CORRUPT, "is padded out: its manifest does not list " + entry + PckDirectory.REMEDY)
	var uncompressed: Array[String] = []
	for entry: String in _entries.hashes:
		if not has_entry(entry):
			return _fail(ERR_FILE_CORRUPT, PckDirectory.altered(entry + " is in its manifest and not in the pack"))
		if entry != SCENE and not is_texture(entry):
			uncompressed.append(entry)
	return _check(uncompressed)


func _check(entries: Array[String]) -> Error:
	var altered := _entries.check(entries)
	return _fail(ERR_FILE_CORRUPT, PckDirectory.altered(altered + " does not match its hash")) if altered else OK


func _fail(error: Error, fault: String) -> Error:
	error_message = "%s %s" % [path, fault]
	_entries = Entries.new()
	return error
