class_name CloudBakerSceneFit
extends RefCounted
## How a whole selection, with its chart's busiest moment, stands against its platform's budget.

const Fields := preload("../pack/fields.gd")
const PackScene := preload("../pack/pack_scene.gd")
const SceneCosts := preload("scene_costs.gd")

## The built-in profile's limits for a whole scene, by platform and rule.
const BUDGETS := {
	"mobile": {
		"draw-calls": 150,
		"triangles": 100_000,
		"texture-memory": 128 << 20,
		"geometry-memory": 64 << 20,
		"particles": 2_000,
		"peak-objects": 500,
	},
	"pc": {
		"draw-calls": 1_000,
		"triangles": 500_000,
		"texture-memory": 512 << 20,
		"geometry-memory": 256 << 20,
		"particles": 20_000,
		"peak-objects": 5_000,
	},
}

## By rule.
var limits: Dictionary[String, int] = {}
## By rule, with those in [member lowered] lowered.
var costs: Dictionary[String, int] = {}
## The mods that lose their outlines, or start at a coarser level than their packs do, to keep the budget. Each has its
## [code]id[/code], its [code]name[/code], its pack's [code]startingLod[/code], the [code]lod[/code] that is shown, and
## [code]withoutOutlines[/code].
var lowered: Array[Dictionary] = []
## The rules that it breaks even so.
var broken := PackedStringArray()
## The ids of the fewest mods found that, left out in favour of built-ins, mend every rule that mods can.
var swaps := PackedStringArray()

var _counter: SceneCosts


## Lowers the mods where it must. [param chart] is the manifest's summary of one, or empty.
func _init(mods: Array[PackScene], chart: Dictionary, budget: Dictionary) -> void:
	limits.assign(budget)
	_counter = SceneCosts.new(chart)
	var outlined := mods.filter(func(mod: PackScene) -> bool: return Fields.flag(mod.index, "outlinesGoFirst"))
	for mod: PackScene in outlined:
		mod.without_outlines = true
	_lower(mods)
	for mod: PackScene in outlined:
		_give_outlines_back(mod, mods)
	costs = _counter.count(mods)
	for mod in mods:
		if mod.finest_lod > mod.pack.starting_lod or mod.without_outlines:
			lowered.append({
				"id": mod.pack.mod_id,
				"name": mod.pack.title,
				"startingLod": mod.pack.starting_lod,
				"lod": mod.finest_lod,
				"withoutOutlines": mod.without_outlines,
			})
	for rule in costs:
		if not _allows(rule, costs[rule]):
			broken.append(rule)
	_find_swaps(mods.duplicate())


## Whether it keeps every rule.
func fits() -> bool:
	return broken.is_empty()


## Draw calls must stay under their limit; everything else may reach it.
func _allows(rule: String, cost: int) -> bool:
	return cost < limits[rule] if rule == "draw-calls" else cost <= limits[rule]


func _triangles(mods: Array[PackScene]) -> int:
	return _counter.count(mods)["triangles"]


## One mod by one level at a time, the least loss first. A late, large step can make earlier ones needless, so each mod
## is then raised as far as the scene still fits.
func _lower(mods: Array[PackScene]) -> void:
	while not _allows("triangles", _triangles(mods)):
		if not _take_cheapest_step(mods):
			return
	var lost := func(mod: PackScene) -> float: return mod.loss_at(mod.finest_lod) - mod.loss_at(mod.pack.starting_lod)
	var worst_first := mods.duplicate()
	worst_first.sort_custom(func(a: PackScene, b: PackScene) -> bool: return lost.call(a) > lost.call(b))
	for mod: PackScene in worst_first:
		mod.finest_lod = mod.pack.starting_lod
		while not _allows("triangles", _triangles(mods)):
			mod.finest_lod += 1


## It does so if there is room for them, or if the scene shows none of them anyway.
func _give_outlines_back(mod: PackScene, mods: Array[PackScene]) -> void:
	var bare_draws := _counter.count(mods)["draw-calls"]
	mod.without_outlines = false
	var whole := _counter.count(mods)
	var has_room := _allows("triangles", whole["triangles"]) and _allows("draw-calls", whole["draw-calls"])
	mod.without_outlines = not has_room and whole["draw-calls"] > bare_draws


func _take_cheapest_step(mods: Array[PackScene]) -> bool:
	var before := _triangles(mods)
	var best: PackScene
	var best_lod := 0
	var least := [INF, 0]
	for mod in mods:
		var from := mod.finest_lod
		var after := before
		while after >= before and mod.finest_lod < PackScene.COARSEST_LOD:
			mod.finest_lod += 1
			after = _triangles(mods)
		var price := [mod.loss_at(mod.finest_lod) - mod.loss_at(from), after]
		if after < before and price < least:
			best = mod
			best_lod = mod.finest_lod
			least = price
		mod.finest_lod = from
	if best != null:
		best.finest_lod = best_lod
	return best != null


## Swaps the mod that helps most, and of equals the heaviest, until none helps.
func _find_swaps(kept: Array[PackScene]) -> void:
	var over := _excess(costs)
	while over > 0 and kept:
		var best := 0
		var least := [INF, 0]
		for gone in kept.size():
			var without := kept.duplicate()
			without.remove_at(gone)
			var left := _counter.count(without)
			if [_excess(left), left["triangles"]] < least:
				best = gone
				least = [_excess(left), left["triangles"]]
		if least[0] >= over:
			return
		over = least[0]
		swaps.append(kept[best].pack.mod_id)
		kept.remove_at(best)


## The sum of how far each rule is overrun, as a share of its limit.
func _excess(of: Dictionary[String, int]) -> float:
	var sum := 0.0
	for rule in of:
		if not _allows(rule, of[rule]):
			sum += (of[rule] + 1.0) / (limits[rule] + 1) - 0.99
	return sum
