# Gives Trochoid's bytes to a material that includes host.gdshaderinc.
extends RefCounted

const TABLE_BYTES := 32768
const MAPS_WIDTH := 8192


# Each frame.
static func table(material: ShaderMaterial, bytes: PackedByteArray) -> void:
	material.set_shader_parameter("trochoid_table", bytes.to_int32_array())


# Once, for a sea with a site.
static func maps(material: ShaderMaterial, bytes: PackedByteArray) -> void:
	material.set_shader_parameter("trochoid_maps", texture(bytes))


# A pixel for each integer.
static func texture(bytes: PackedByteArray) -> ImageTexture:
	var height := ceili(bytes.size() / (4.0 * MAPS_WIDTH))
	var padded := bytes.duplicate()
	padded.resize(4 * MAPS_WIDTH * height)
	var image := Image.create_from_data(MAPS_WIDTH, height, false, Image.FORMAT_RGBA8, padded)
	return ImageTexture.create_from_image(image)
