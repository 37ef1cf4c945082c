extends RefCounted
## The packs on this device. Each has a small label beside it, so that listing them opens none.

const BoundedFolder := preload("bounded_folder.gd")
const Fields := preload("../pack/fields.gd")
const PackDownload := preload("pack_download.gd")
const Service := preload("service.gd")
const TrustedKeys := preload("trusted_keys.gd")
const WholeFile := preload("whole_file.gd")

const PACK := "pck"
const PART := "part"
const LABEL := "json"
const LABEL_ROOM := 16 << 10

var folder: BoundedFolder

var _keys: TrustedKeys


func _init(path: String, most_bytes: int, keys: TrustedKeys) -> void:
	folder = BoundedFolder.new(path, most_bytes, [LABEL, PACK, PART])
	_keys = keys


## A pack that holds nothing but the reason.
static func failed(why: String) -> CloudBakerPack:
	var pack := CloudBakerPack.new()
	pack.error_message = why
	return pack


## A platform's packs, newest version first, and of two bakes of a version the one that came later.
func listings(platform: String) -> Array[CloudBakerListing]:
	var ordered: Array[Array] = []
	for sha256 in folder.hashes():
		var label := _label(sha256)
		var listing := CloudBakerListing.new(label, platform)
		if listing.is_playable() and listing.sha256 == sha256 and has(sha256):
			listing.is_cached = true
			ordered.append([-listing.version, -Fields.number(label, "savedAt"), sha256, listing])
	ordered.sort()
	var all: Array[CloudBakerListing] = []
	all.assign(ordered.map(func(row: Array) -> CloudBakerListing: return row[-1]))
	return all


func has(sha256: String) -> bool:
	return FileAccess.file_exists(folder.file(sha256, LABEL)) and FileAccess.file_exists(folder.file(sha256, PACK))


## The id of a cached pack's mod, or nothing.
func mod_of(sha256: String) -> String:
	return Fields.text(_label(sha256), "id")


## The pack if it is here, checked afresh, or else [code]null[/code]. One that fails is removed, to be fetched again.
func open(wanted: CloudBakerListing) -> CloudBakerPack:
	if not has(wanted.sha256) or _keys.is_empty():
		return null
	var pack := CloudBakerPack.new()
	if pack.open(folder.file(wanted.sha256, PACK)) == OK and pack.get_sha256() == wanted.sha256 \
			and not _fault_of(pack, wanted):
		return pack
	folder.remove(wanted.sha256)
	return null


## Makes room for a selection, evicting none of its packs. Returns why that cannot be done, or nothing.
func make_room(selection: Array[CloudBakerListing]) -> String:
	var kept: Array[String] = []
	var bytes := 0
	for wanted in selection:
		if wanted.sha256 not in kept:
			kept.append(wanted.sha256)
			bytes += wanted.bytes + LABEL_ROOM
	if folder.make_room(kept, bytes):
		return ""
	return "%s would take %s, and the cache has room for %s. Choose less, or allow a larger cache" % [
		", ".join(PackedStringArray(selection)), String.humanize_size(bytes), String.humanize_size(folder.most_bytes)]


## Downloads a pack. It appears in the cache only once it is whole and checked.
func add(wanted: CloudBakerListing, service: Service, progress: Callable) -> CloudBakerPack:
	var part := folder.file(wanted.sha256, PART)
	# Bad bytes may be left over from a crash, so a mismatch gets one fresh start.
	for _attempt in 2:
		folder.mark_used(wanted.sha256)
		var failure := PackDownload.new(service, wanted, part, progress).complete()
		if failure or not service.gate.is_open():
			return failed(failure if failure else "Cancelled")
		var pack := CloudBakerPack.new()
		var opened := pack.open(part) == OK
		if not service.gate.is_open():
			return failed("Cancelled")
		if (pack.get_sha256() if opened else FileAccess.get_sha256(part)) == wanted.sha256:
			var fault := _fault_of(pack, wanted) if opened else pack.error_message.trim_prefix(part + " ")
			if not fault:
				return _keep(pack, wanted)
			folder.remove(wanted.sha256)
			return failed("%s %s" % [wanted, fault])
		folder.remove(wanted.sha256)
	return failed("%s was not saved: twice, what arrived did not match its hash. Try again later" % wanted)


func _keep(pack: CloudBakerPack, wanted: CloudBakerListing) -> CloudBakerPack:
	var listing := CloudBakerListing.new()
	listing.id = pack.mod_id
	listing.title = pack.title
	listing.type = pack.type
	listing.author = pack.author
	listing.charts = Fields.objects(Fields.object(pack.manifest, "song"), "charts")
	for field: String in ["platform", "version", "sha256", "bytes", "format"]:
		listing.set(field, wanted.get(field))
	var label := listing.to_entry().merged({"savedAt": Time.get_unix_time_from_system()})
	var path := folder.file(wanted.sha256, PACK)
	if DirAccess.rename_absolute(pack.path, path) != OK \
			or not WholeFile.write_text(folder.file(wanted.sha256, LABEL), JSON.stringify(label, "", true, true)):
		return failed("%s cannot be saved in %s. Free some space" % [wanted, folder.path])
	pack.path = path
	return pack


func _fault_of(pack: CloudBakerPack, wanted: CloudBakerListing) -> String:
	var fault := _keys.fault_of(pack)
	if not fault and [pack.mod_id, pack.version, pack.platform] != [wanted.id, wanted.version, wanted.platform]:
		return "turned out to be %s v%d for %s" % [pack.mod_id, pack.version, pack.platform]
	return fault


func _label(sha256: String) -> Dictionary:
	return Fields.parse(WholeFile.read(folder.file(sha256, LABEL)))
