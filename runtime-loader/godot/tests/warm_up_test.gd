extends "support/scene_case.gd"
## Each test gives its things shader code that no other has, so that the first to draw them must compile.
## WholeSongTest plays whole songs on every renderer, in mono and stereo.

const Pipelines := preload("../addons/cloud_baker/warm_up/pipelines.gd")
const ProgramLinks := preload("../player/program_links.gd")

static var _shaders_made := 0

var _links := ProgramLinks.new()
var _pipelines := 0


func test_a_games_own_hidden_scene_is_warm_in_and_out_of_its_lights() -> void:
	viewport.msaa_3d = Viewport.MSAA_2X
	var lamp := OmniLight3D.new()
	viewport.add_child(lamp)
	viewport.add_child(DirectionalLight3D.new())
	for warmed: bool in [true, false]:
		var scene := _effect()
		jukebox.warms_up = true
		jukebox.warm_up_scenes.assign([scene] if warmed else [])
		await start([])
		var effect: Node3D = scene.instantiate()
		viewport.add_child(effect)
		_take_compilations()
		effect.show()
		(effect.get_child(0) as GPUParticles3D).emitting = true
		for z: float in [-3, -500]:
			lamp.position = Vector3(0, 1, z)
			await frames(3)
		check_equal(_take_compilations() == 0, warmed, "with warmed %s, nothing compiling" % warmed)
		effect.free()
		jukebox.exit()


func test_nothing_shows_and_nodes_come_back_as_they_were() -> void:
	var effect: Node3D = _effect().instantiate()
	var warm_up := CloudBakerWarmUp.new()
	var most: Array[int] = [0]
	var watch := func() -> void:
		most[0] = maxi(most[0], viewport.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME))
	viewport.add_child(warm_up)
	RenderingServer.frame_post_draw.connect(watch)
	var first_frame := Engine.get_frames_drawn()
	await warm_up.run([effect])
	RenderingServer.frame_post_draw.disconnect(watch)
	check(Engine.get_frames_drawn() - first_frame >= 3, "it was not drawn for three frames")
	check_equal(most[0], 0, "the draws in the real viewport")
	check(not effect.is_inside_tree() and not effect.visible and not (effect.get_child(0) as GPUParticles3D).emitting)
	check_equal(warm_up.get_child_count(), 0)
	effect.free()


func test_it_waits_for_what_the_background_was_given_before() -> void:
	var done: Array[bool] = [false]
	var task := WorkerThreadPool.add_task(
		func() -> void:
			OS.delay_msec(200)
			done[0] = true
	)
	await Pipelines.wait_for_background(get_tree())
	check(done[0], "it returned while a task of low priority was running")
	WorkerThreadPool.wait_for_task_completion(task)


func _take_compilations() -> int:
	var before := _pipelines
	_pipelines = Pipelines.count()
	return _pipelines - before + _links.take()


## A hidden box with particles, in front of the camera.
static func _effect() -> PackedScene:
	var box := MeshInstance3D.new()
	var particles := GPUParticles3D.new()
	box.mesh = BoxMesh.new()
	box.position = Vector3(0, 1, -3)
	box.material_override = _new_material("spatial", "void fragment() { ALBEDO = vec3(0.%d); }")
	box.visible = false
	particles.draw_pass_1 = QuadMesh.new()
	particles.material_override = _new_material("spatial", "void fragment() { ALPHA = 0.%d; }")
	particles.process_material = _new_material("particles", "void process() { VELOCITY.y = 0.%d; }")
	particles.emitting = false
	box.add_child(particles)
	particles.owner = box
	var scene := PackedScene.new()
	scene.pack(box)
	box.free()
	return scene


static func _new_material(type: String, code: String) -> ShaderMaterial:
	_shaders_made += 1
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type %s;\n%s" % [type, code % (100 + _shaders_made)]
	return material
