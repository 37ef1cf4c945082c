package dev.cloudbaker.pipeline.read.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.manifest.Springs;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Shading;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.Toon;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MToonTest {
    private final TinyGltf gltf = new TinyGltf();

    @Test
    void eachTextureOfVersion1ReachesItsSlotAndTheOutlinesReachesTheVertices() {
        gltf.material(
                "{name: 'Hair', extensions: {VRMC_materials_mtoon: {shadeMultiplyTexture: {index: "
                        + gltf.texture(1, 0, 0, 255)
                        + "}, shadingShiftTexture: {scale: 0.5, index: " + gltf.texture(2, 0, 0, 255)
                        + "}, rimMultiplyTexture: {index: " + gltf.texture(3, 0, 0, 255)
                        + "}, matcapTexture: {index: " + gltf.texture(4, 0, 0, 255)
                        + "}, outlineWidthMultiplyTexture: {index: " + gltf.texture(255, 51, 0, 255)
                        + "}, outlineWidthMode: 'worldCoordinates', outlineWidthFactor: 5, uvAnimationScrollXSpeedFactor: 1}}}");

        Primitive primitive = gltf.primitive();

        assertThat(Stream.of(TextureSlot.SHADE, TextureSlot.SHADING_SHIFT, TextureSlot.RIM, TextureSlot.MATCAP))
                .map(slot -> GltfMaterialTest.texel(primitive.material(), slot)[0])
                .containsExactly(1, 2, 3, 4);
        assertThat(((Toon) primitive.material().surface().shading())
                        .styles()
                        .get(0)
                        .shade()
                        .shiftScale())
                .isEqualTo(0.5f);
        assertThat(primitive.vertices().get(Attribute._TOON)).containsExactly(0, 1, 0, 1, 0, 1);
        assertThat(gltf.notes.list()).anyMatch(note -> note.contains("UV animation") && note.contains("Hair"));
    }

    @Test
    void aVeilKeepsItsOutlineWithANote() {
        gltf.material("{alphaMode: 'BLEND', pbrMetallicRoughness: {baseColorFactor: [1, 1, 1, 0.4]}, extensions:"
                + " {VRMC_materials_mtoon: {outlineWidthMode: 'worldCoordinates', outlineWidthFactor: 5}}}");

        assertThat(gltf.primitive().vertices().get(Attribute._TOON)).containsExactly(0, 5, 0, 5, 0, 5);
        assertThat(gltf.notes.list()).anyMatch(note -> note.contains("outlines show through"));
    }

    @Test
    void aSpecularFactorOfZeroIsKeptWithoutANote() {
        gltf.material("{extensions: {KHR_materials_specular: {specularFactor: 0}}}");

        assertThat(gltf.primitive().material().surface().shading()).isEqualTo(Shading.Plain.MATTE);
        assertThat(gltf.notes.list()).noneMatch(note -> note.contains("specular"));
    }

    @Test
    void springsOfVersion1KeepCapsulesAndCentresAndLoseWhatTheSceneLacks() {
        gltf.add("nodes", "{translation: [0, 1, 0], children: [2]}");
        gltf.add("nodes", "{translation: [0, 2, 0], children: [3]}");
        gltf.add("nodes", "{translation: [3, 0, 0]}");
        gltf.set("/scenes/0/nodes", "[0, 1]").set("/extensions/VRMC_vrm", "{}").set("/extensions/VRMC_springBone", """
                {colliders: [{node: 9}, {node: 0, shape: {capsule: {offset: [1, 0, 0], tail: [2, 0, 0], radius: 0.5}}}],
                 colliderGroups: [{colliders: [0, 1, 7]}],
                 springs: [{center: 0, colliderGroups: [0, 0, 5],
                            joints: [{node: 1, hitRadius: 0.25, gravityPower: 2}, {node: 3}]},
                           {joints: [{node: 1}, {node: 2}, {node: 2}]}]}
                """);

        assertThat(gltf.scene().avatar().springs())
                .isEqualTo(new Springs(
                        List.of(new Springs.Group(
                                List.of(new Springs.Joint(
                                        1, List.of(3f, 2f, 0f), 0.25f, 1, 0.5f, List.of(0f, -2f, 0f))),
                                List.of(0),
                                0)),
                        List.of(new Springs.Collider(0, List.of(1f, 0f, 0f), List.of(2f, 0f, 0f), 0.5f))));
        assertThat(gltf.notes.list()).anyMatch(note -> note.contains("nodes that the scene lacks"));
    }
}
