extends RefCounted
## What changes in a mod's look during a song: its channels, and the animations of its materials. It keeps the table
## that show.gdshaderinc reads, where each row has a channel, a gain on base colour, a gain on emission and a scroll.

const Fields := preload("../pack/fields.gd")
const LightShow := preload("../chart/light_show.gd")

## The fourth number of a channel.
enum Drive { AS_MADE, DRIVEN, OF_THE_MEMBER }

const _ROWS := 32


## Four numbers that run evenly from key to key, and start again at the last key's time.
class Keys:
	var _seconds := PackedFloat32Array([0])
	var _values := PackedVector4Array([Vector4.ONE])

	func _init(described: Dictionary) -> void:
		var seconds := Fields.numbers(described, "seconds")
		var values := Fields.numbers(described, "values")
		if seconds and values.size() == 4 * seconds.size():
			_seconds = seconds
			_values = values.to_byte_array().to_vector4_array()

	func at(time: float) -> Vector4:
		var within := fposmod(time, _seconds[-1]) if _seconds[-1] > 0 else 0.0
		var next := _seconds.bsearch(within, false)
		if next == 0 or next == _seconds.size():
			return _values[maxi(0, next - 1)]
		return _values[next - 1].lerp(_values[next], inverse_lerp(_seconds[next - 1], _seconds[next], within))


var channel_names := PackedStringArray()
var replaces_track := false
## Those that draw the mod.
var materials: Array[ShaderMaterial] = []
var calm := false
var chart := CloudBakerChart.new()

var _table := PackedVector4Array()
var _held: Dictionary[String, Color] = {}
var _base_colours: Array[Keys] = []
var _emissives: Array[Keys] = []
var _calm_base_colours: Array[Keys] = []
var _calm_emissives: Array[Keys] = []
var _offsets: Array[Keys] = []
var _maps := PackedInt32Array()
var _seconds := 0.0


## [param described] is the manifest's [code]show[/code].
func _init(described := {}) -> void:
	channel_names = PackedStringArray(Fields.list(described, "channels").slice(0, _ROWS - 1))
	replaces_track = Fields.flag(described, "replacesTrack")
	for animation: Dictionary in Fields.objects(described, "colours").slice(0, _ROWS - 1):
		_base_colours.append(Keys.new(Fields.object(animation, "baseColour")))
		_emissives.append(Keys.new(Fields.object(animation, "emissive")))
		_calm_base_colours.append(Keys.new(Fields.object(animation, "calmBaseColour")))
		_calm_emissives.append(Keys.new(Fields.object(animation, "calmEmissive")))
	for scroll: Dictionary in Fields.objects(described, "scrolls").slice(0, _ROWS - 1):
		_offsets.append(Keys.new(Fields.object(scroll, "offset")))
		_maps.append(Fields.integer(scroll, "maps"))
	if channel_names or _base_colours or _offsets:
		_table.resize(4 * _ROWS)


func show_at(seconds: float) -> void:
	_seconds = seconds
	for channel in channel_names.size():
		_write_channel(channel)
	var base_colours := _calm_base_colours if calm else _base_colours
	var emissives := _calm_emissives if calm else _emissives
	for animation in base_colours.size():
		_table[4 * animation + 5] = base_colours[animation].at(seconds)
		_table[4 * animation + 6] = emissives[animation].at(seconds)
	for scroll in _offsets.size():
		var offset := _offsets[scroll].at(seconds)
		_table[4 * scroll + 7] = Vector4(offset.x, offset.y, _maps[scroll], 0)
	_send()


func hold(channel_name: String, colour: Color) -> void:
	_held[channel_name] = colour
	_refresh(channel_name)


func release(channel_name: String) -> void:
	_held.erase(channel_name)
	_refresh(channel_name)


func _refresh(channel_name: String) -> void:
	var channel := channel_names.find(channel_name)
	if channel >= 0:
		_write_channel(channel)
		_send()


func _write_channel(channel: int) -> void:
	var channel_name := channel_names[channel]
	var cues: LightShow.Cues = (chart.lights.calm_cues if calm else chart.lights.cues).get(channel_name)
	var colour := Color.BLACK
	var drive := Drive.DRIVEN
	if _held.has(channel_name):
		colour = _held[channel_name]
	elif cues != null:
		colour = cues.colour_at(_seconds)
	elif channel_name == "left-hand":
		colour = chart.left_colour
	elif channel_name == "right-hand":
		colour = chart.right_colour
	else:
		drive = Drive.OF_THE_MEMBER if channel_name == "hand" else Drive.AS_MADE
	_table[4 * channel + 4] = Vector4(colour.r, colour.g, colour.b, drive)


func _send() -> void:
	if _table:
		for material in materials:
			material.set_shader_parameter(&"show", _table)
