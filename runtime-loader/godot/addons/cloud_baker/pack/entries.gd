extends RefCounted
## The bytes of a pack's entries. One that has matched its hash is in memory, and the rest are read from the open file.

const Fields := preload("fields.gd")
const Parallel := preload("parallel.gd")

## Where a zstd frame says that it ends with a checksum (RFC 8878, 3.1.1.1.1).
const _DESCRIPTOR_AT := 4
const _HAS_CHECKSUM := 0x04

## The first byte of each in the file, and the one after its last.
var spans: Dictionary[String, Vector2i] = {}
## The manifest's SHA-256 of each.
var hashes := {}

var _held: Dictionary[String, PackedByteArray] = {}
var _file: FileAccess
## Guards both, since two workers may load one pack.
var _mutex := Mutex.new()


func _init(file: FileAccess = null) -> void:
	_file = file


func get_size(entry: String) -> int:
	var span: Vector2i = spans.get(entry, Vector2i.ZERO)
	return span.y - span.x


## A copy of as much of a part of an entry as there is. Any thread may ask.
func read(entry: String, from := 0, to := 1 << 31) -> PackedByteArray:
	var count := mini(to, get_size(entry)) - from
	if from < 0 or count <= 0:
		return PackedByteArray()
	var bytes: PackedByteArray
	_mutex.lock()
	if _held.has(entry):
		bytes = _held[entry].slice(from, from + count)
	else:
		_file.seek(spans[entry].x + from)
		bytes = _file.get_buffer(count)
	_mutex.unlock()
	return bytes


## Keeps these bytes as an entry's, so that what was checked is what is used.
func hold(entry: String, bytes: PackedByteArray) -> void:
	_mutex.lock()
	_held[entry] = bytes
	if _held.size() == spans.size():
		_file = null
	_mutex.unlock()


## Those that are still in the file.
func get_unchecked() -> Array[String]:
	return spans.keys().filter(func(entry: String) -> bool: return not _is_held(entry))


## Holds some entries that match their hashes. Gives the first that does not, or nothing.
func check(entries: Array[String]) -> String:
	var found := Parallel.map(entries, _read_if_intact)
	for at in entries.size():
		if found[at] == null:
			return entries[at]
		var bytes: PackedByteArray = found[at]
		hold(entries[at], bytes)
	return ""


## What some zstd frames of an entry hold, end to end, or nothing unless that is intact and of [param size] bytes.
## Each frame is given as its first byte within the entry, and the one after its last. Any thread may ask.
func inflate(entry: String, frames: Array[Vector2i], size: int) -> PackedByteArray:
	var joined := PackedByteArray()
	var was_held := _is_held(entry)
	for frame in frames:
		var bytes := read(entry, frame.x, frame.y)
		if bytes.size() <= _DESCRIPTOR_AT:
			return PackedByteArray()
		if not was_held and bytes[_DESCRIPTOR_AT] & _HAS_CHECKSUM == 0:
			return PackedByteArray() if check([entry]) else inflate(entry, frames, size)
		if joined.is_empty():
			joined = bytes
		else:
			joined.append_array(bytes)
	var content := joined.decompress(size, FileAccess.COMPRESSION_ZSTD)
	return content if content.size() == size else PackedByteArray()


func _is_held(entry: String) -> bool:
	_mutex.lock()
	var held := _held.has(entry)
	_mutex.unlock()
	return held


func _read_if_intact(entry: String) -> Variant:
	var bytes := read(entry)
	var context := HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	if not bytes.is_empty():
		context.update(bytes)
	if context.finish().hex_encode() != Fields.text(hashes, entry):
		return null
	return bytes
