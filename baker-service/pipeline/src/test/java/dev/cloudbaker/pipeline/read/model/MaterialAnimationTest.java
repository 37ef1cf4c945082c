package dev.cloudbaker.pipeline.read.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.manifest.Keys;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.Baker;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.optimise.prepare.Preparation;
import dev.cloudbaker.pipeline.scene.Colour;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaterialAnimationTest {
    private static final String STRENGTH = "extensions/KHR_materials_emissive_strength/emissiveStrength";

    private final TinyGltf gltf =
            new TinyGltf().material("{name: 'Neon', emissiveFactor: [1, 0.5, 0], alphaMode: 'BLEND'}");

    @Test
    void aColourBecomesItsLargestAndSharesOfItThatLoopWithTheWholeClip() {
        clip(4, "pbrMetallicRoughness/baseColorFactor", "LINEAR", gltf.floats("VEC4", 0.5f, 0, 0, 1, 0.25f, 1, 0, 0));
        ImportedModel model = read();
        assertThat(model.scene().materials().get(0).factors().baseColour()).isEqualTo(new Colour(0.5f, 1, 0, 1));
        Keys keys = model.show().colours().get(0).baseColour();
        assertThat(at(keys, 0.5)).containsExactly(0.75f, 0.5f, 0, 0.5f);
        assertThat(at(keys, 3)).containsExactly(0.5f, 1, 0, 0);
        assertThat(at(keys, 4.5)).containsExactly(at(keys, 0.5));
        // Its largest alpha is 1, and yet it is not opaque.
        assertThat(Preparation.prepare(model.scene(), ModType.COSMETIC, "", new Notes())
                        .materials()
                        .get(0)
                        .surface()
                        .blends())
                .isTrue();
    }

    @Test
    void aSplineOfTheStrengthFollowsGltfsCurve() {
        clip(1, STRENGTH, "CUBICSPLINE", gltf.floats("SCALAR", 0, 0, 0, 0, 8, 0));
        ImportedModel model = read();
        assertThat(model.scene().materials().get(0).factors().emissive()).isEqualTo(new Colour(8, 4, 0, 1));
        assertThat(at(model.show().colours().get(0).emissive(), 0.25)[0]).isCloseTo(0.15625f, within(1e-3f));
    }

    @Test
    void brokenKeysAndOtherPropertiesAreNoted() {
        clip(1, "emissiveFactor", "LINEAR", gltf.floats("VEC3", 1, 1, 1));
        clip(1, "pbrMetallicRoughness/roughnessFactor", "LINEAR", gltf.floats("SCALAR", 0, 1));
        assertThat(read().show()).isEqualTo(Show.NONE);
        assertThat(String.join("\n", gltf.notes.list())).contains("incomplete keys", "more in a material than");
    }

    @Test
    void onlyTheClipsThatLoopChangeMaterials() {
        clip("Death", 1, "pbrMetallicRoughness/baseColorFactor", "LINEAR", gltf.floats("VEC4", 1, 1, 1, 1, 1, 1, 1, 0));
        clip("Hit", 1, "emissiveFactor", "LINEAR", gltf.floats("VEC3", 1, 0, 0, 0, 0, 0));
        clip("Idle", 1, "emissiveFactor", "LINEAR", gltf.floats("VEC3", 0, 0, 0, 0, 0, 1));
        ImportedModel model = read();
        assertThat(model.scene().materials().get(0).factors().emissive()).isEqualTo(new Colour(0, 0, 1, 1));
        assertThat(at(model.show().colours().get(0).baseColour(), 0.9)).containsOnly(1);
        assertThat(gltf.notes.list())
                .anyMatch(note -> note.contains("do not loop") && note.contains("Death") && note.contains("Hit"));
    }

    /** No type is given, so a small skinned model is taken for an avatar, and a large one for a stage. */
    @ParameterizedTest
    @CsvSource({"1, AVATAR, 0", "20, ENVIRONMENT, 1"})
    void anAvatarsSecondClipChangesNoMaterialThoughItMovesSomethingElse(
            int metres, ModType type, int colours, @TempDir Path folder) throws IOException {
        clip("Hit", 1, "emissiveFactor", "LINEAR", gltf.floats("VEC3", 1, 0, 0, 0, 0, 0));
        gltf.add("animations", """
                {name: 'Idle', samplers: [{input: %d, output: %d}], channels: [{sampler: 0, target: {node: 0, path: 'scale'}}]}""".formatted(gltf.floats("SCALAR", 0, 1), gltf.floats("VEC3", 1, 1, 1, 2, 2, 2)));
        String attributes = "/meshes/0/primitives/0/attributes/";
        gltf.set("/nodes/0/skin", 0)
                .set("/skins", "[{joints: [" + gltf.add("nodes", "{name: 'Joint'}") + "]}]")
                .set(attributes + "POSITION", gltf.floats("VEC3", 0, 0, 0, metres, 0, 0, 0, metres, 0))
                .set(attributes + "JOINTS_0", gltf.bytes("VEC4", new int[12]))
                .set(attributes + "WEIGHTS_0", gltf.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
        BakeOrder order = new BakeOrder(null, 1, null, null, null, List.of(Platform.PC), Profiles.defaults(), null);

        new Baker(null, step -> {})
                .bake(Files.write(folder.resolve("tiny.gltf"), gltf.json()), order, folder.resolve("out"));

        Manifest manifest = Pack.open(folder.resolve("out/pc.pck")).manifest();
        assertThat(manifest.mod().type()).isEqualTo(type);
        assertThat(manifest.scene().show().colours()).hasSize(colours);
    }

    @Test
    void theCalmColourIsTheMeanOverTheLoop() {
        clip(4, STRENGTH, "LINEAR", gltf.floats("SCALAR", 0, 8));
        Show.ColourAnimation neon = read().show().colours().get(0);
        assertThat(at(neon.calmEmissive(), 0)).containsExactly(0.875f, 0.875f, 0, 1);
        assertThat(at(neon.calmBaseColour(), 0)).containsOnly(1);
    }

    private void clip(float seconds, String property, String interpolation, int output) {
        clip("Clip", seconds, property, interpolation, output);
    }

    /** A clip of two keys a second apart, beside a channel that moves the node for the clip's whole length. */
    private void clip(String name, float seconds, String property, String interpolation, int output) {
        gltf.add("animations", """
                {name: '%s', samplers: [{input: %d, output: %d, interpolation: '%s'}, {input: %d, output: %d}], channels: [
                 {sampler: 0, target: {path: 'pointer', extensions: {KHR_animation_pointer: {pointer: '/materials/0/%s'}}}},
                 {sampler: 1, target: {node: 0, path: 'translation'}}]}""".formatted(
                        name,
                        gltf.floats("SCALAR", 0, 1),
                        output,
                        interpolation,
                        gltf.floats("SCALAR", 0, seconds),
                        gltf.floats("VEC3", 0, 0, 0, 1, 1, 1),
                        property));
    }

    private ImportedModel read() {
        return ModelImporter.read("tiny.gltf", gltf.json(), TinyGltf.LIMITS, gltf.notes);
    }

    private static float[] at(Keys keys, double seconds) {
        float[] values = new float[4];
        keys.sample(seconds, values);
        return values;
    }
}
