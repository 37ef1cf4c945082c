extends RefCounted
## Where the entries of a PCK lie. One set of entries has exactly one layout, so every byte is accounted for, except
## the MD5s, which the manifest's hashes make needless.

const MAGIC := 0x43504447 # "GDPC"
const FORMAT := 2
const ENGINE_MAJOR := 4
const BASE_AT := 24
const COUNT_AT := 96
const HEADER_BYTES := 100
const RECORD_BYTES := 40
const LONGEST_PATH := 256
const ALIGNMENT := 16
const REMEDY := ". Download or bake it again"

## The first byte of each entry and the one after its last, by full path.
var spans: Dictionary[String, Vector2i] = {}


## Reads a file's directory. Returns what is wrong with it, or nothing.
func read(file: FileAccess) -> String:
	var length := file.get_length()
	var bytes := file.get_buffer(HEADER_BYTES)
	if bytes.size() >= 4 and bytes.decode_u32(0) != MAGIC:
		return "is not a pack: it does not start with GDPC"
	if bytes.size() < HEADER_BYTES:
		return _cut_short(length, HEADER_BYTES)
	if bytes.decode_u32(4) != FORMAT:
		return "is a PCK of format %d, and packs are format %d" % [bytes.decode_u32(4), FORMAT]
	var base := bytes.decode_s64(BASE_AT)
	if bytes.decode_u32(8) != ENGINE_MAJOR or not _is_blank(bytes, 12, BASE_AT) \
			or not _is_blank(bytes, BASE_AT + 8, COUNT_AT) or base < HEADER_BYTES or base > 1 << 31:
		return altered("its header is damaged")
	if length < base:
		return _cut_short(length, base)
	bytes.append_array(file.get_buffer(base - HEADER_BYTES))

	var at := HEADER_BYTES
	var end := base
	var last_path := ""
	for _entry in bytes.decode_u32(COUNT_AT):
		if bytes.size() < at + RECORD_BYTES:
			return altered("its directory is damaged")
		var path_bytes := bytes.decode_u32(at)
		var next := at + path_bytes + RECORD_BYTES
		if path_bytes > LONGEST_PATH or bytes.size() < next:
			return altered("its directory is damaged")
		var after_path := at + 4 + path_bytes
		var path := bytes.slice(at + 4, after_path).get_string_from_ascii()
		var start := _aligned(end, ALIGNMENT)
		var size := bytes.decode_s64(after_path + 8)
		if path <= last_path or path_bytes != _aligned(path.length(), 4) \
				or not _is_blank(bytes, at + 4 + path.length(), after_path) \
				or bytes.decode_s64(after_path) != start - base or size < 0 or size > 1 << 31 \
				or bytes.decode_u32(next - 4) != 0:
			return altered("its directory is damaged")
		if length < start + size:
			return _cut_short(length, start + size)
		file.seek(end)
		if file.get_buffer(start - end).count(0) != start - end:
			return altered("there is data between its entries")
		end = start + size
		spans[path] = Vector2i(start, end)
		last_path = path
		at = next
	if base != _aligned(at, ALIGNMENT) or not _is_blank(bytes, at, base):
		return altered("its directory does not match its content")
	if end < length:
		return "is padded out: bytes follow its last entry" + REMEDY
	return ""


static func altered(how: String) -> String:
	return "has been altered: " + how + REMEDY


static func _cut_short(length: int, needed: int) -> String:
	return "is cut short: it has %d bytes and needs at least %d" % [length, needed] + REMEDY


static func _is_blank(bytes: PackedByteArray, from: int, to: int) -> bool:
	return bytes.slice(from, to).count(0) == to - from


static func _aligned(value: int, multiple: int) -> int:
	return (value + multiple - 1) & -multiple
