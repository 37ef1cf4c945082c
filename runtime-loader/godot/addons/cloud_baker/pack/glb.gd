extends RefCounted
## A pack's scene: its glTF, and its accessors as packed arrays.
##
## A script's loop over vertices is slow, so accessors are decoded by whole-array calls. [Image] is the engine's one
## bulk converter of numbers, so it stands in here for a table with a row for each element.
## Whatever cannot be read sets [member fault] and comes back empty.

const Fields := preload("fields.gd")

const BYTE := 5120
const UNSIGNED_BYTE := 5121
const SHORT := 5122
const UNSIGNED_SHORT := 5123
const UNSIGNED_INT := 5125
const FLOAT := 5126
const _COMPONENT_BYTES: Dictionary[int, int] = {
	BYTE: 1, UNSIGNED_BYTE: 1, SHORT: 2, UNSIGNED_SHORT: 2, UNSIGNED_INT: 4, FLOAT: 4
}
const _COMPONENTS: Dictionary[String, int] = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
## By the number of channels, less one.
const _BYTE_FORMATS: Array[Image.Format] = [Image.FORMAT_R8, Image.FORMAT_RG8, Image.FORMAT_RGB8, Image.FORMAT_RGBA8]
const _SHORT_FORMATS: Array[Image.Format] = [
	Image.FORMAT_R16, Image.FORMAT_RG16, Image.FORMAT_RGB16, Image.FORMAT_RGBA16
]
const _FLOAT_FORMATS: Array[Image.Format] = [Image.FORMAT_RF, Image.FORMAT_RGF, Image.FORMAT_RGBF, Image.FORMAT_RGBAF]
const _GLB_MAGIC := 0x46546C67
const _ZSTD_MAGIC := 0xFD2FB528
const _ZSTD_HEADER_BYTES := 14
## No frame of zstd holds more for its size.
const _GREATEST_RATIO := 1 << 15
const _JSON_AT := 20


## Elements as they are stored.
class Table:
	var bytes := PackedByteArray()
	var count := 0
	var stride := 0
	var components := 0
	var type := FLOAT


## The run of vertices that a morph target moves.
class Offsets:
	var first := 0
	var values := PackedVector3Array()


## The first thing that could not be read, or nothing.
var fault := ""
var json := {}

var _bytes := PackedByteArray()
var _buffer_at := 0
var _failing := Mutex.new()


## Reads a pack's GLB, which is one zstd frame. Several threads may then read its accessors.
func _init(pack: CloudBakerPack) -> void:
	var size := _content_size(pack._entries.read(CloudBakerPack.SCENE, 0, _ZSTD_HEADER_BYTES))
	var stored := pack._entries.get_size(CloudBakerPack.SCENE)
	if size > _JSON_AT and size < mini(1 << 31, _GREATEST_RATIO * stored):
		_bytes = pack._entries.inflate(CloudBakerPack.SCENE, [Vector2i(0, stored)], size)
	if _bytes.size() <= _JSON_AT or _bytes.decode_u32(0) != _GLB_MAGIC:
		fail("it is not a GLB under zstd")
		return
	var json_end := _JSON_AT + _bytes.decode_u32(12)
	_buffer_at = json_end + 8
	json = Fields.parse(_bytes.slice(_JSON_AT, json_end))
	if json.is_empty():
		fail("its JSON is damaged")


func fail(why: String) -> void:
	_failing.lock()
	if fault.is_empty():
		fault = why
	_failing.unlock()


## An object of one of the glTF's lists, such as [code]nodes[/code].
func item(list: String, index: int) -> Dictionary:
	var items := Fields.list(json, list)
	if index >= 0 and index < items.size() and items[index] is Dictionary:
		return items[index]
	fail("it has no %s[%d]" % [list, index])
	return {}


static func extension(of: Dictionary, extension_name: String) -> Dictionary:
	return Fields.object(Fields.object(of, "extensions"), extension_name)


## How many elements an accessor has.
func count(accessor: int) -> int:
	return Fields.integer(item("accessors", accessor), "count")


func vectors(accessor: int) -> PackedVector3Array:
	return _vectors(_table(accessor, 3))


func uvs(accessor: int) -> PackedVector2Array:
	return _float_bytes(_table(accessor, 2)).to_vector2_array()


## Every component of every element, end to end. Signed integers keep their ratios and not their scale, which suits
## tangents and quaternions.
func floats(accessor: int, components: int) -> PackedFloat32Array:
	return _float_bytes(_table(accessor, components)).to_float32_array()


func joints(accessor: int) -> PackedInt32Array:
	return _integers(_table(accessor, 4), [0, 1, 2, 3])


## Indices in their order. Godot's front faces wind clockwise and glTF's anticlockwise, so two corners of each triangle
## change places, unless it is [param mirrored] as well.
func triangles(accessor: int, mirrored: bool) -> PackedInt32Array:
	var table := _table(accessor, 1)
	if table.count % 3 != 0 or (table.count > 0 and table.stride != _COMPONENT_BYTES[table.type]):
		fail("accessors[%d] is not whole triangles, end to end" % accessor)
		return []
	table.count /= 3
	table.stride *= 3
	return _integers(table, [0, 1, 2] if mirrored else [0, 2, 1])


## Whether every whole number of an accessor is from 0 to [param limit] less one. A loop, or [method Array.max], takes
## four times as long.
func is_below(accessor: int, components: int, limit: int) -> bool:
	var values := _integers(_table(accessor, components), range(components))
	if values.is_empty():
		return true
	# Zeros fill the last row.
	values.resize(3 * ceili(values.size() / 3.0))
	if not _as_colours(values.to_byte_array()).is_invisible():
		return false
	# This takes limit - 1 to -2^125, exactly. Only floats from there down have a top byte that counts as opaque.
	var scale := 2.0 ** 102
	var shift := Transform3D(Basis.from_scale(Vector3.ONE * scale), Vector3.ONE * scale * (1 - limit - (1 << 23)))
	var numbers: PackedFloat32Array = type_convert(values, TYPE_PACKED_FLOAT32_ARRAY)
	var shifted := shift * numbers.to_byte_array().to_vector3_array()
	return limit <= 1 << 23 and _as_colours(shifted.to_byte_array()).detect_alpha() == Image.ALPHA_NONE


## Colours as RGBA bytes if they are stored so, and else as half floats.
func colours(accessor: int) -> PackedByteArray:
	var table := _table(accessor, 4)
	if table.count == 0 or table.type == UNSIGNED_BYTE:
		return table.bytes
	var image := Image.create_from_data(table.count, 1, false, Image.FORMAT_RGBAF, _float_bytes(table))
	image.convert(Image.FORMAT_RGBAH)
	return image.get_data()


## A morph target's accessor.
func offsets(accessor: int) -> Offsets:
	var run := Offsets.new()
	var described := item("accessors", accessor)
	var sparse := Fields.object(described, "sparse")
	if sparse.is_empty():
		return run
	var moved := Fields.integer(sparse, "count")
	var indices := Fields.object(sparse, "indices")
	var first := _integers(_slice(indices, indices, 1, 1), [0])
	run.first = first[0] if first else 0
	if run.first < 0 or run.first + moved > Fields.integer(described, "count"):
		fail("accessors[%d] moves vertices that it lacks" % accessor)
		return Offsets.new()
	run.values = _vectors(_slice(Fields.object(sparse, "values"), described, moved, 3))
	return run


func _table(accessor: int, components: int) -> Table:
	var described := item("accessors", accessor)
	if _COMPONENTS.get(Fields.text(described, "type")) != components:
		fail("accessors[%d] does not have %d components" % [accessor, components])
		return Table.new()
	return _slice(described, described, Fields.integer(described, "count"), components)


## The elements that [param place] says where to find, of the type that [param typed] gives.
func _slice(place: Dictionary, typed: Dictionary, elements: int, components: int) -> Table:
	var table := Table.new()
	var view_index := Fields.integer(place, "bufferView", -1)
	var view := item("bufferViews", view_index)
	var type := Fields.integer(typed, "componentType")
	var size: int = _COMPONENT_BYTES.get(type, 0)
	var packed := size * components
	var stride := Fields.integer(view, "byteStride", packed)
	var start := _buffer_at + Fields.integer(view, "byteOffset") + Fields.integer(place, "byteOffset")
	var is_padded_vector := size < 4 and components <= 4 and stride == (packed + 3) & -4
	if size == 0 or (stride != packed and not is_padded_vector) or (size < 4 and components > 4) \
			or elements < 1 or elements * components >= Image.MAX_HEIGHT or start < _buffer_at \
			or start + elements * stride > _bytes.size():
		fail("bufferViews[%d] does not hold what its accessor says" % view_index)
		return table
	table.bytes = _bytes.slice(start, start + elements * stride)
	table.count = elements
	table.stride = stride
	table.components = components
	table.type = type
	return table


## Numbers of 32 bits as pixels, whose alpha is the top byte.
static func _as_colours(bytes: PackedByteArray) -> Image:
	return Image.create_from_data(1, bytes.size() >> 2, false, Image.FORMAT_RGBA8, bytes)


static func _vectors(table: Table) -> PackedVector3Array:
	var values := _float_bytes(table).to_vector3_array()
	if table.type != BYTE and table.type != SHORT:
		return values
	var one := 127.0 * (1 << 24) if table.type == BYTE else 32767.0 * (1 << 16)
	return Transform3D(Basis.from_scale(Vector3.ONE / one), Vector3.ZERO) * values


static func _float_bytes(table: Table) -> PackedByteArray:
	if table.count == 0 or table.type == FLOAT:
		return table.bytes
	if table.type != UNSIGNED_BYTE and table.type != UNSIGNED_SHORT:
		var values: PackedFloat32Array = type_convert(
			_integers(table, range(table.components)), TYPE_PACKED_FLOAT32_ARRAY
		)
		return values.to_byte_array()
	var format := _BYTE_FORMATS[table.stride - 1] if table.type == UNSIGNED_BYTE \
			else _SHORT_FORMATS[(table.stride >> 1) - 1]
	var image := Image.create_from_data(table.count, 1, false, format, table.bytes)
	image.convert(_FLOAT_FORMATS[table.components - 1])
	return image.get_data()


## Widens the components in [param order] to 32 bits. A signed one goes to the top, which keeps its sign.
static func _integers(table: Table, order: Array) -> PackedInt32Array:
	if table.count == 0:
		return []
	var size := _COMPONENT_BYTES[table.type]
	if table.type == UNSIGNED_SHORT and order == range(table.stride >> 1):
		# Half floats gain a channel of zeros bit for bit. FORMAT_R16 would go through floats, and round.
		var shorts := Image.create_from_data(table.bytes.size() >> 1, 1, false, Image.FORMAT_RH, table.bytes)
		shorts.convert(Image.FORMAT_RGH)
		return shorts.get_data().to_int32_array()
	var shift := 4 - size if table.type == BYTE or table.type == SHORT else 0
	var narrow := Image.create_from_data(table.stride, table.count, false, Image.FORMAT_R8, table.bytes)
	var wide := Image.create_empty(4 * order.size(), table.count, false, Image.FORMAT_R8)
	for column in order.size():
		var component: int = order[column]
		wide.blit_rect(narrow, Rect2i(component * size, 0, size, table.count), Vector2i(4 * column + shift, 0))
	return wide.get_data().to_int32_array()


## What the header of a zstd frame without a dictionary says that it holds (RFC 8878, 3.1.1.1), or 0.
static func _content_size(frame: PackedByteArray) -> int:
	if frame.size() < _ZSTD_HEADER_BYTES or frame.decode_u32(0) != _ZSTD_MAGIC:
		return 0
	var single_segment := frame[4] & 0x20 != 0
	var at := 5 if single_segment else 6
	match frame[4] >> 6:
		1:
			return frame.decode_u16(at) + 256
		2:
			return frame.decode_u32(at)
		3:
			return frame.decode_s64(at)
	return frame[at] if single_segment else 0
