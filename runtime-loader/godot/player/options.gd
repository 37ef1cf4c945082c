extends RefCounted
## The command line of scripts/godot-play.

const Fields := preload("../addons/cloud_baker/pack/fields.gd")
const FrameBudget := preload("frame_budget.gd")

const _SWITCHES: PackedStringArray = ["--headless", "--stereo", "--calm", "--no-prewarm", "--decode-textures"]
const _VALUED: PackedStringArray = [
	"--frames", "--start", "--difficulty", "--view", "--size", "--samples", "--key", "--profile", "--screenshot", "--json",
	"--trace", "--budget", "--renderer", "--speed",
]
const _OUTPUTS: PackedStringArray = ["--screenshot", "--json", "--trace"]
const _MSAA: Dictionary[String, Viewport.MSAA] = {
	"1": Viewport.MSAA_DISABLED, "2": Viewport.MSAA_2X, "4": Viewport.MSAA_4X, "8": Viewport.MSAA_8X
}

## The first thing that is wrong with it, or nothing.
var error_message := ""
var packs := PackedStringArray()
var keys := PackedStringArray()
var headless := false
var overview := false
## 0 for the whole song.
var frames := 0
var start := 0.0
## How many times as fast as usual song time steps.
var speed := 1.0
var size := Vector2i.ZERO
var samples := ""
var msaa := Viewport.MSAA_DISABLED
var budgets := {}
var budget: FrameBudget

var _given: Dictionary[String, String] = {}


func _init(arguments: PackedStringArray) -> void:
	var limits := _split(arguments)
	headless = has("--headless")
	overview = value("--view") == "overview"
	frames = value("--frames").to_int()
	start = value("--start").to_float()
	speed = value("--speed", "1").to_float()
	samples = value("--samples", "1" if headless else "4")
	msaa = _MSAA.get(samples, msaa)
	budget = FrameBudget.new(limits)
	var sides := RegEx.create_from_string(r"^([1-9]\d{0,3})[xX]([1-9]\d{0,3})$").search(
		value("--size", "640x360" if headless else "1280x720")
	)
	size = Vector2i(sides.get_string(1).to_int(), sides.get_string(2).to_int()) if sides else size
	_require(not packs.is_empty(), "Give at least one pack")
	_require(value("--view", "player") in ["player", "overview"], "--view must be one of player, overview")
	_require(not has("--frames") or (value("--frames").is_valid_int() and frames >= 1), "--frames must be 1 or more")
	_require(
		value("--start", "0").is_valid_float() and start >= 0 and is_finite(start), "--start must be 0 seconds or more"
	)
	_require(
		value("--speed", "1").is_valid_float() and speed > 0 and is_finite(speed), "--speed must be a number over 0"
	)
	_require(headless or not has("--speed"), "--speed needs --headless, since in a window the song follows its sound")
	_require(sides != null, "--size must be a width and a height under 10000, like 1280x720")
	_require(_MSAA.has(samples), "--samples must be 1, 2, 4 or 8")
	_require(budget.error_message.is_empty(), "--budget: " + budget.error_message)
	_read_profile()
	_prepare_outputs()


func has(flag: String) -> bool:
	return _given.has(flag)


func value(flag: String, default := "") -> String:
	return _given.get(flag, default)


## The file that a flag names, or nothing.
func path(flag: String) -> String:
	return _absolute(value(flag)) if has(flag) else ""


## Godot starts in the project's folder, and the shell's is still in the environment.
static func _absolute(given: String) -> String:
	return given if given.begins_with("/") else OS.get_environment("PWD").path_join(given).simplify_path()


## Gives every limit of --budget.
func _split(arguments: PackedStringArray) -> PackedStringArray:
	var limits := PackedStringArray()
	var left := Array(arguments)
	while left:
		var word: String = left.pop_front()
		var flag := word.get_slice("=", 0)
		if not word.begins_with("-"):
			packs.append(_absolute(word))
		elif _SWITCHES.has(word):
			_given[word] = ""
		elif _VALUED.has(flag) and ("=" in word or left):
			_given[flag] = word.substr(flag.length() + 1) if "=" in word else left.pop_front()
			if flag == "--key":
				keys.append(_given[flag])
			elif flag == "--budget":
				limits.append_array(_given[flag].split(","))
		else:
			_require(false, flag + " needs a value" if _VALUED.has(flag) else "Unknown option: %s. See --help" % word)
	return limits


## The named profile changes how textures are baked, and no budget.
func _read_profile() -> void:
	if not has("--profile") or value("--profile") == "godot-4.6":
		return
	var file := path("--profile")
	var json := JSON.new()
	if not FileAccess.file_exists(file):
		_require(false, "%s is not a file. Give --profile the path of a profile" % file)
	elif json.parse(FileAccess.get_file_as_string(file)) != OK or json.data is not Dictionary:
		_require(false, "%s is not a JSON object in UTF-8: %s" % [file, json.get_error_message()])
	else:
		var profile: Dictionary = json.data
		for platform: String in CloudBakerSceneFit.BUDGETS:
			var limits := Fields.object(Fields.object(Fields.object(profile, "platforms"), platform), "budgets")
			budgets[platform] = limits
			for rule: String in limits:
				_require(Fields.number(limits, rule, -1) >= 0, "%s: the budget %s must be a number, 0 or more" % [file, rule])


## A path that cannot be written is found now, not after the song.
func _prepare_outputs() -> void:
	var taken := PackedStringArray()
	for flag in _OUTPUTS:
		var file := path(flag)
		if file.is_empty() or error_message:
			continue
		var files := DirAccess.open("/")
		var is_pack := func(pack: String) -> bool: return files.is_equivalent(pack, file)
		_require(not DirAccess.dir_exists_absolute(file), file + " is a folder. Give the name of a file")
		_require(not taken.has(file), file + " is given for two outputs. Give each its own file")
		_require(not Array(packs).any(is_pack), file + " is a pack that is being played. Write to another file")
		_require(not file.ends_with(".pck"), file + " is named like a pack. Give the output another name")
		taken.append(file)
		if error_message.is_empty():
			_require(_can_write(file), file + " cannot be written. Choose another path")


static func _can_write(file: String) -> bool:
	if FileAccess.file_exists(file):
		return FileAccess.open(file, FileAccess.READ_WRITE) != null
	DirAccess.make_dir_recursive_absolute(file.get_base_dir())
	return FileAccess.open(file, FileAccess.WRITE) != null and DirAccess.remove_absolute(file) == OK


func _require(holds: bool, otherwise: String) -> void:
	if not holds and error_message.is_empty():
		error_message = otherwise
