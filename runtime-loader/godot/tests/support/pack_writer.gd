extends RefCounted
## Writes a pack's entries out again, after a test has changed them.

const Glb := preload("../../addons/cloud_baker/pack/glb.gd")

var manifest: Dictionary
## Every entry but the manifest.
var entries: Dictionary[String, PackedByteArray] = {}

var _original := CloudBakerPack.new()


func _init(original: String) -> void:
	var pack := _original
	pack.open(original)
	manifest = pack.manifest
	for entry in pack.get_entry_names():
		if entry != CloudBakerPack.MANIFEST:
			entries[entry] = pack.get_entry(entry)


## Adds or replaces an entry, with its hash in the manifest.
func put(entry: String, bytes: PackedByteArray) -> void:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_SHA256)
	context.update(bytes)
	entries[entry] = bytes
	manifest["entries"][entry] = context.finish().hex_encode()


## The glTF of its scene.
func read_gltf() -> Dictionary:
	return Glb.new(_original).json


## Replaces the glTF of its scene. It keeps the buffer, but for [param patches], which are bytes by their place in it.
func put_gltf(gltf: Dictionary, patches: Dictionary[int, PackedByteArray] = {}) -> void:
	var old := Glb.new(_original)
	for at in patches:
		for byte in patches[at].size():
			old._bytes[old._buffer_at + at + byte] = patches[at][byte]
	var json := JSON.stringify(gltf, "", true, true).to_utf8_buffer()
	var header := old._bytes.slice(0, 20)
	header.encode_u32(12, json.size())
	var glb := header + json + old._bytes.slice(old._buffer_at - 8)
	put(CloudBakerPack.SCENE, glb.compress(FileAccess.COMPRESSION_ZSTD))


## Writes the pack, and returns its path.
func write(path := "user://changed.pck") -> String:
	var all := entries.duplicate()
	all[CloudBakerPack.MANIFEST] = JSON.stringify(manifest).to_utf8_buffer()
	all.sort()
	var directory := StreamPeerBuffer.new()
	var content := PackedByteArray()
	for entry: String in all:
		var bytes: PackedByteArray = all[entry]
		var full_path := ("res://mods/%s/%s" % [manifest["mod"]["id"], entry]).to_utf8_buffer()
		full_path.resize((full_path.size() + 3) & -4)
		content.resize((content.size() + 15) & -16)
		directory.put_u32(full_path.size())
		directory.put_data(full_path)
		directory.put_u64(content.size())
		directory.put_u64(bytes.size())
		directory.put_data(PackedInt32Array([0, 0, 0, 0, 0]).to_byte_array())
		content += bytes
	var header := PackedInt32Array([0x43504447, 2, 4]).to_byte_array()
	header.resize(100)
	header.encode_u32(96, all.size())
	header += directory.data_array
	header.resize((header.size() + 15) & -16)
	header.encode_u64(24, header.size())
	return store(header + content, path)


static func store(bytes: PackedByteArray, path := "user://changed.pck") -> String:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	return path
