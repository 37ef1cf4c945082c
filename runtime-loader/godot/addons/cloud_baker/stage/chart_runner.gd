extends RefCounted
## Runs a chart: shows each object from its pool when it is due, and hides it when it has passed. A frame's work is for
## what comes and goes in it, however much is in play.

signal target_hit(target: CloudBakerTarget, seconds: float)
signal target_missed(target: CloudBakerTarget)

const Pool := preload("pool.gd")

const SPARK_SECONDS := 0.45
## How quickly the heading follows the lanes, in shares a second.
const _TURN_RATE := 4.0

var chart: CloudBakerChart
var target_pool: Pool
var bomb_pool: Pool
var wall_pool: Pool
var effect_pool: Pool
## Soonest first. One that is hit or missed stays, not shown, until the next frame.
var targets: Array[CloudBakerTarget] = []
## Degrees clockwise, easing towards the lanes of the next note.
var heading := 0.0
var hits := 0
var misses := 0
## The most bombs and walls in play at once.
var peak_obstacles := 0

var _now := 0.0
var _arriving: Array[CloudBakerObstacle] = []
var _leaving: Array[CloudBakerObstacle] = []
var _next_target := 0
var _next_arriving := 0
var _next_leaving := 0
var _has_gaps := false
## Every hit so far, and when.
var _hit := PackedInt32Array()
var _hit_at := PackedFloat64Array()
var _sparks_shown := 0
var _sparks_hidden := 0


func _init(played: CloudBakerChart) -> void:
	chart = played
	target_pool = Pool.new("Targets", chart.targets.size(), Pool.Motion.TARGET)
	bomb_pool = Pool.new("Bombs", chart.bombs.size(), Pool.Motion.BOMB)
	wall_pool = Pool.new("Walls", chart.walls.size(), Pool.Motion.WALL)
	effect_pool = Pool.new("Effects", chart.targets.size(), Pool.Motion.NONE)
	_hit.resize(chart.targets.size())
	_hit_at.resize(chart.targets.size())
	_arriving.assign(chart.bombs + chart.walls)
	_leaving.assign(_arriving)
	_arriving.sort_custom(func(a: CloudBakerObstacle, b: CloudBakerObstacle) -> bool: return a.seconds < b.seconds)
	_leaving.sort_custom(
		func(a: CloudBakerObstacle, b: CloudBakerObstacle) -> bool: return a.end_seconds < b.end_seconds
	)


## Brings everything to a song time. A jump forward skips what would have come and gone.
func advance(seconds: float) -> void:
	var turn := clampf((seconds - _now) * _TURN_RATE, 0, 1)
	_now = seconds
	for target in targets:
		if target.seconds >= seconds - chart.half_jump_seconds:
			break
		miss(target)
		# Whoever heard of it may have started the song again.
		if _now != seconds:
			return
	_retire(seconds - chart.half_jump_seconds)
	_spawn(seconds - chart.half_jump_seconds, seconds + chart.half_jump_seconds)
	for target in targets:
		if not target.decorative:
			heading += turn * wrapf(target.lane_rotation - heading, -180, 180)
			break


func hit(target: CloudBakerTarget) -> void:
	if _release(target):
		hits += 0 if target.decorative else 1
		_hit[_sparks_shown] = target.index
		_hit_at[_sparks_shown] = _now
		_sparks_shown += 1
		effect_pool.show_member(target.index, target.get_transform_at(_now), Pool.custom_of(_now, target.hand))
		target_hit.emit(target, _now)


func miss(target: CloudBakerTarget) -> void:
	if _release(target) and not target.decorative:
		misses += 1
		target_missed.emit(target)


## The walls and bombs in play, in no order.
func get_obstacles() -> Array[CloudBakerObstacle]:
	var obstacles: Array[CloudBakerObstacle] = []
	for member in bomb_pool.members:
		obstacles.append(chart.bombs[member])
	for member in wall_pool.members:
		obstacles.append(chart.walls[member])
	return obstacles


## Puts every object back, for a play from this time.
func rewind(seconds: float) -> void:
	for object: CloudBakerChartObject in Array(targets) + Array(get_obstacles()):
		object.shown = false
	for pool: Pool in [target_pool, bomb_pool, wall_pool, effect_pool]:
		pool.clear()
	targets.clear()
	_now = seconds
	_next_target = 0
	_next_arriving = 0
	_next_leaving = 0
	_sparks_shown = 0
	_sparks_hidden = 0
	heading = 0
	hits = 0
	misses = 0
	peak_obstacles = 0


## Says in a song's summary how it went.
func fill_in(summary: CloudBakerPlaySummary) -> void:
	summary.hits = hits
	summary.misses = misses
	summary.pools = {
		"target": {"capacity": target_pool.capacity, "peak": target_pool.peak},
		"obstacle": {"capacity": bomb_pool.capacity + wall_pool.capacity, "peak": peak_obstacles},
		"effect": {"capacity": effect_pool.capacity, "peak": effect_pool.peak},
	}


func _release(target: CloudBakerTarget) -> bool:
	if not target.shown:
		return false
	target.shown = false
	target_pool.hide_member(target.index)
	_has_gaps = true
	return true


func _retire(passed: float) -> void:
	if _has_gaps:
		_has_gaps = false
		for at in range(targets.size() - 1, -1, -1):
			if not targets[at].shown:
				targets.remove_at(at)
	while _next_leaving < _leaving.size() and _leaving[_next_leaving].end_seconds < passed:
		var obstacle := _leaving[_next_leaving]
		_next_leaving += 1
		if obstacle.shown:
			obstacle.shown = false
			(wall_pool if obstacle.is_wall else bomb_pool).hide_member(obstacle.index)
	while _sparks_hidden < _sparks_shown and _hit_at[_sparks_hidden] + SPARK_SECONDS <= _now:
		effect_pool.hide_member(_hit[_sparks_hidden])
		_sparks_hidden += 1


func _spawn(passed: float, due: float) -> void:
	while _next_target < chart.targets.size() and chart.targets[_next_target].seconds <= due:
		var target := chart.targets[_next_target]
		_next_target += 1
		if target.seconds >= passed:
			targets.append(target)
			_show(target, target_pool, Pool.custom_of(target.seconds, target.hand, target.any_direction))
	while _next_arriving < _arriving.size() and _arriving[_next_arriving].seconds <= due:
		var obstacle := _arriving[_next_arriving]
		_next_arriving += 1
		if obstacle.end_seconds >= passed:
			_show(obstacle, wall_pool if obstacle.is_wall else bomb_pool, Pool.custom_of(obstacle.seconds, 0))
	peak_obstacles = maxi(peak_obstacles, bomb_pool.members.size() + wall_pool.members.size())


static func _show(object: CloudBakerChartObject, pool: Pool, custom: Color) -> void:
	object.shown = true
	pool.show_member(object.index, object.get_transform_at(Pool.seconds_of(custom)), custom)
