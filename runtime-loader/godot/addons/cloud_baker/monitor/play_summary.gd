class_name CloudBakerPlaySummary
extends RefCounted
## What the monitor saw in one play. Its dictionaries have the fields of [code]baker play --json[/code].

## The most strikes that are listed here, and in a report.
const MOST_STRIKES := 256
const _MOST_REPORTED_STRIKES := 32
const _MOST_REPORTED_PACKS := 64
const _LONGEST_SECONDS := 86_400.0

var display_hz := 60.0
## How much of the song was played.
var seconds := 0.0
var frames := 0
## The spread of the work in a frame, in milliseconds: [code]p50[/code], [code]p95[/code], [code]p99[/code] and
## [code]worst[/code].
var frame_ms: Dictionary[String, float] = {}
## Frames whose work outlasted one refresh of the display.
var missed_frames := 0
var first_uses := 0
var first_uses_by_kind: Dictionary[String, int] = {}
## Each scope's [code]name[/code], [code]meanMs[/code] and [code]worstMs[/code], the greatest first.
var scopes: Array[Dictionary] = []
## Frames whose work took over 16 ms, listed or not.
var strike_count := 0
var strikes_by_cause: Dictionary[String, int] = {}
## In song order. When there are too many, those with first uses are kept, and then the longest.
var strikes: Array[Dictionary] = []

## The jukebox fills in the rest.
var platform := "pc"
## Each pack's [code]modId[/code], [code]version[/code] and [code]sha256[/code]. An unsigned pack is not hashed for this.
var packs: Array[Dictionary] = []
## Whether a chart was played, and every pack has a signature.
var is_of_published_song := false
var hits := 0
var misses := 0
## The [code]capacity[/code] and [code]peak[/code] of the [code]target[/code], [code]obstacle[/code] and
## [code]effect[/code] pools.
var pools := {}


## The most telling of some strikes, in song order.
static func most_telling(all: Array[Dictionary], count: int) -> Array[Dictionary]:
	var worth := func(strike: Dictionary) -> Array: return [1 if strike["firstUses"] else 0, strike["workMs"]]
	var kept := all.duplicate()
	kept.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return worth.call(a) > worth.call(b))
	kept = kept.slice(0, count)
	kept.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a["songSeconds"] < b["songSeconds"])
	return kept


## Whether the service should hear of it. A local bake's names are its maker's own business, and its cost is no
## published mod's fault.
func is_reportable() -> bool:
	return is_of_published_song and frames > 0


## The body of [code]POST /plays[/code], under a new random id.
func to_report() -> Dictionary:
	var distinct: Array[Dictionary] = []
	for pack in packs:
		if not distinct.has(pack) and distinct.size() < _MOST_REPORTED_PACKS:
			distinct.append(pack)
	return {
		"id": _random_uuid(),
		"platform": platform,
		"displayHz": display_hz,
		"seconds": minf(seconds, _LONGEST_SECONDS),
		"frames": frames,
		"missedFrames": missed_frames,
		"starvedFrames": 0,
		"strikeCount": strike_count,
		"causes": strikes_by_cause,
		"packs": distinct,
		"strikes": most_telling(strikes, _MOST_REPORTED_STRIKES),
	}


static func _random_uuid() -> String:
	var bytes := Crypto.new().generate_random_bytes(16)
	bytes[6] = bytes[6] & 0x0F | 0x40
	bytes[8] = bytes[8] & 0x3F | 0x80
	return bytes.hex_encode().insert(20, "-").insert(16, "-").insert(12, "-").insert(8, "-")
