extends RefCounted
## The blocking half of [CloudBakerLibrary]: the service and the cache, for one platform.

signal progressed(bytes: int, total_bytes: int)
signal revoked(mod_id: String)

const Fields := preload("../pack/fields.gd")
const MenuMedia := preload("menu_media.gd")
const PackCache := preload("pack_cache.gd")
const RevocationFeed := preload("revocation_feed.gd")
const Service := preload("service.gd")
const TrustedKeys := preload("trusted_keys.gd")

const MOST_MENU_BYTES := 64 << 20

var _service: Service
var _platform: String
var _keys: TrustedKeys
var _packs: PackCache
var _media: MenuMedia
var _revocations: RevocationFeed
var _failure := ""


func _init(service: Service, platform: String, keys: TrustedKeys, folder: String, cache_bytes: int) -> void:
	_service = service
	_platform = platform
	_keys = keys
	var menu_bytes := mini(int(cache_bytes * 0.1), MOST_MENU_BYTES)
	_packs = PackCache.new(folder.path_join("packs"), cache_bytes - menu_bytes, keys)
	_media = MenuMedia.new(folder.path_join("menu"), menu_bytes, service, _packs)
	_revocations = RevocationFeed.new(service, folder)


func catalogue(type: String, search: String, page: int, size: int) -> CloudBakerCatalogue:
	apply_revocations()
	var cached := _packs.listings(_platform)
	var route := "/mods?%s&minFormat=%d&page=%d&size=%d" % [_formats(), CloudBakerPack.FORMAT_VERSION, page, size]
	route += "&type=" + type.uri_encode() if type else ""
	route += "&q=" + search.uri_encode() if search.strip_edges() else ""
	# A player who has something to play is not kept waiting through retries.
	var answer := _service.get_json(route, "mods", cached.is_empty())
	var result := CloudBakerCatalogue.new()
	result.error_message = answer.failure
	if answer.is_passing():
		var matching := _matching(cached, type, search)
		result.mods = matching.slice((page - 1) * size, page * size)
		result.total = matching.size()
		result.is_offline = true
	elif not answer.failure:
		var found := answer.json()
		result.total = Fields.integer(found, "total")
		for entry in Fields.objects(found, "mods"):
			var listing := CloudBakerListing.new(entry, _platform)
			if listing.is_playable():
				listing.is_cached = _packs.has(listing.sha256)
				result.mods.append(listing)
	return result


func thumbnail(mod: CloudBakerListing) -> Image:
	var bytes := _media.read(mod, MenuMedia.THUMBNAIL)
	var image := Image.new()
	return image if not bytes.is_empty() and image.load_webp_from_buffer(bytes) == OK else null


func preview(mod: CloudBakerListing) -> AudioStream:
	var bytes := _media.read(mod, MenuMedia.PREVIEW) if mod.type == "song" else PackedByteArray()
	return null if bytes.is_empty() else AudioStreamOggVorbis.load_from_buffer(bytes)


## A pack for each id. After a failure, each one holds only its reason.
func fetch(mod_ids: PackedStringArray, versions: PackedInt32Array) -> Array[CloudBakerPack]:
	var packs := _obtain(_find_all(mod_ids, versions))
	if _failure:
		packs.resize(mod_ids.size())
		packs.fill(PackCache.failed(_failure))
	return packs


func apply_revocations() -> void:
	_revocations.apply(_revocations.position(), _remove)


func _find_all(mod_ids: PackedStringArray, versions: PackedInt32Array) -> Array[CloudBakerListing]:
	var selection: Array[CloudBakerListing] = []
	if _keys.is_empty():
		_failure = TrustedKeys.NONE_PINNED
		return selection
	apply_revocations()
	var cached := _packs.listings(_platform)
	for index in mod_ids.size():
		if not _failure:
			selection.append(_find(mod_ids[index], versions[index], cached))
	return selection


func _find(mod_id: String, version: int, cached: Array[CloudBakerListing]) -> CloudBakerListing:
	var fallback := cached.find_custom(func(each: CloudBakerListing) -> bool:
		return each.id == mod_id and version in [0, each.version])
	var answer := _service.get_json("%s?%s" % [Service.version_route(mod_id, version), _formats()], "platforms", fallback < 0)
	if answer.is_passing() and fallback >= 0:
		return cached[fallback]
	var listing := CloudBakerListing.new(answer.json(), _platform)
	listing.id = mod_id
	listing.version = version if version else listing.version
	if answer.failure:
		_failure = answer.failure
	elif listing.format == 0:
		_failure = "%s has no %s pack to download" % [mod_id, _platform]
	elif listing.format < CloudBakerPack.FORMAT_VERSION:
		_failure = "%s is of an older pack format. Try again once the service has baked it again" % listing
	elif listing.format > CloudBakerPack.FORMAT_VERSION:
		_failure = "%s is of a newer pack format. Update the game" % listing
	elif not listing.is_playable():
		_failure = "The service describes %s wrongly" % listing
	return listing


func _obtain(selection: Array[CloudBakerListing]) -> Array[CloudBakerPack]:
	var packs: Array[CloudBakerPack] = []
	var total := 0
	for wanted in selection:
		total += wanted.bytes
	var done := 0
	for wanted in selection:
		if not _failure and not _service.gate.is_open():
			_failure = "Cancelled"
		if _failure:
			break
		var pack := _packs.open(wanted)
		if pack == null:
			pack = _download(wanted, selection, func(bytes: int) -> void: progressed.emit(done + bytes, total))
		else:
			_packs.folder.mark_used(wanted.sha256)
		_failure = pack.error_message
		packs.append(pack)
		done += wanted.bytes
		if not _failure:
			progressed.emit(done, total)
	return packs


func _download(wanted: CloudBakerListing, selection: Array[CloudBakerListing], progress: Callable) -> CloudBakerPack:
	var no_room := _packs.make_room(selection)
	if no_room:
		return PackCache.failed(no_room)
	var before := _revocations.position()
	var pack := _packs.add(wanted, _service, progress)
	if pack.error_message:
		return pack
	_media.keep_from(pack, wanted)
	# While the pack was on its way, another thread may have read past its revocation.
	_revocations.apply(before, _remove)
	return pack if _packs.has(wanted.sha256) else PackCache.failed("%s was taken down" % wanted)


func _remove(hashes: PackedStringArray) -> bool:
	var gone := true
	for sha256 in _media.folder.hashes():
		if sha256 in hashes:
			gone = _media.folder.remove(sha256) and gone
	for sha256 in _packs.folder.hashes():
		if sha256 in hashes:
			var mod_id := _packs.mod_of(sha256)
			gone = _packs.folder.remove(sha256) and gone
			if mod_id:
				revoked.emit(mod_id)
	return gone


func _formats() -> String:
	return "platform=%s&format=%d" % [_platform.uri_encode(), CloudBakerPack.FORMAT_VERSION]


## The newest of each cached mod that matches, by name.
static func _matching(newest_first: Array[CloudBakerListing], type: String, search: String) -> Array[CloudBakerListing]:
	var matching: Array[CloudBakerListing] = []
	var seen := PackedStringArray()
	var words := Array(search.to_lower().split(" ", false))
	for mod in newest_first:
		var searched := ("%s %s %s" % [mod.title, mod.author, mod.type]).to_lower()
		if mod.id not in seen and type in ["", mod.type] and words.all(func(word: String) -> bool: return word in searched):
			matching.append(mod)
		seen.append(mod.id)
	matching.sort_custom(func(a: CloudBakerListing, b: CloudBakerListing) -> bool: return a.title.nocasecmp_to(b.title) < 0)
	return matching
