extends RefCounted
## A pack's texture: ASTC or BC7, with a full mip chain, each level under zstd.

const Entries := preload("entries.gd")

const _IDENTIFIER := "ab4b5458203230bb0d0a1a0a"
const _LEVELS_AT := 80
const _LEVEL_RECORD_BYTES := 24
const _ZSTD := 2
const _LARGEST_SIDE := 16384
const _MOST_LEVELS := 15
const _BLOCK_BYTES := 16
## By Vulkan's number for the linear format, which the sRGB one follows: the constant in [Image], the GPU's feature,
## and the side of a block. Constants are named because only engines after 4.6 have 6x6.
const _FORMATS: Dictionary[int, Array] = {
	145: ["FORMAT_BPTC_RGBA", "bptc", 4],
	157: ["FORMAT_ASTC_4x4", "astc", 4],
	165: ["FORMAT_ASTC_6x6", "astc", 6],
	171: ["FORMAT_ASTC_8x8", "astc", 8],
}

## What is wrong with it, as the end of a sentence, or nothing.
var fault := ""
## Whether the GPU lacks its format.
var decodes := false

var _entries: Entries
var _entry: String
var _frames: Array[Vector2i] = []
var _size := Vector2i.ZERO
var _levels := 0
var _format := Image.FORMAT_MAX
var _block := 4


## Reads the header. [param sampled] lists the families that the GPU takes; any other is decoded.
func _init(entries: Entries, entry: String, sampled: PackedStringArray) -> void:
	_entries = entries
	_entry = entry
	var bytes := entries.read(entry, 0, _LEVELS_AT + _MOST_LEVELS * _LEVEL_RECORD_BYTES)
	if bytes.size() < _LEVELS_AT or bytes.slice(0, 12).hex_encode() != _IDENTIFIER or bytes.decode_u32(44) != _ZSTD:
		fault = "is not KTX2 with zstd. Bake the mod again"
		return
	var format: Array = _FORMATS.get((bytes.decode_u32(12) - 1) | 1, [])
	if format.is_empty():
		fault = "has Vulkan format %d, which this game does not know. Update the game" % bytes.decode_u32(12)
		return
	var constant: String = format[0]
	var family: String = format[1]
	_block = format[2]
	decodes = not sampled.has(family)
	if not ClassDB.class_has_integer_constant("Image", constant):
		fault = ("is ASTC %dx%d, which this Godot lacks. Bake with --profile godot-4.6, or run the service with "
				+ "BAKER_PROFILE=godot-4.6") % [_block, _block]
		return
	_format = ClassDB.class_get_integer_constant("Image", constant) as Image.Format
	_size = Vector2i(bytes.decode_s32(20), bytes.decode_s32(24))
	var longest := maxi(_size.x, _size.y)
	while longest >> _levels > 0:
		_levels += 1
	if mini(_size.x, _size.y) < 1 or longest > _LARGEST_SIDE or bytes.decode_u32(40) != _levels \
			or bytes.size() < _LEVELS_AT + _levels * _LEVEL_RECORD_BYTES:
		fault = "lacks a full mip chain. Bake the mod again"
		return
	for level in _levels:
		var record := _LEVELS_AT + level * _LEVEL_RECORD_BYTES
		var start := bytes.decode_s32(record)
		_frames.append(Vector2i(start, start + bytes.decode_s32(record + 8)))


## The families of format that this GPU takes. Call it on the main thread.
static func sampled_families() -> PackedStringArray:
	return PackedStringArray(["astc", "bptc"].filter(RenderingServer.has_os_feature))


## What it takes on this GPU, mips included.
func gpu_bytes() -> int:
	var bytes := 0
	for level in _levels:
		var size := _size_of(level)
		bytes += 4 * size.x * size.y if decodes else _block_bytes(level)
	return bytes


## The image with all its mips, or [code]null[/code] if a level is damaged.
func to_image() -> Image:
	var size := 0
	for level in _levels:
		size += _block_bytes(level)
	# One call for all levels, since joining them afterwards would cost as much again.
	var blocks := _entries.inflate(_entry, _frames, size)
	if blocks.is_empty():
		fault = "has a damaged mip level. Bake the mod again"
		return null
	if not decodes:
		return Image.create_from_data(_size.x, _size.y, _levels > 1, _format, blocks)
	var texels := PackedByteArray()
	var at := 0
	for level in _levels:
		texels.append_array(_decode(blocks.slice(at, at + _block_bytes(level)), level))
		at += _block_bytes(level)
	return Image.create_from_data(_size.x, _size.y, _levels > 1, Image.FORMAT_RGBA8, texels)


## Level by level, in whole blocks: the engine's own fallback fails on a mip chain of odd sizes.
func _decode(blocks: PackedByteArray, level: int) -> PackedByteArray:
	var padded := _blocks_of(level) * _block
	var image := Image.create_from_data(padded.x, padded.y, false, _format, blocks)
	image.decompress()
	return image.get_region(Rect2i(Vector2i.ZERO, _size_of(level))).get_data()


func _size_of(level: int) -> Vector2i:
	return Vector2i(_size.x >> level, _size.y >> level).maxi(1)


func _blocks_of(level: int) -> Vector2i:
	return Vector2i((Vector2(_size_of(level)) / _block).ceil())


func _block_bytes(level: int) -> int:
	var blocks := _blocks_of(level)
	return blocks.x * blocks.y * _BLOCK_BYTES
