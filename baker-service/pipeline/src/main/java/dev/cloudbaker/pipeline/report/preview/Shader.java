package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Shading;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Reads a fragment's material, and has it lit. */
final class Shader {
    private final Lighting lighting;
    private final ToonShader toons;
    private final Lighting.Point point = new Lighting.Point();
    private final Vector3f light = new Vector3f();
    private final float[] texel = new float[3];

    Shader(Lighting lighting) {
        this.lighting = lighting;
        this.toons = new ToonShader(lighting);
    }

    /** Writes linear red, green and blue, from 0 to 1. */
    void shade(Fragment fragment, float[] colour) {
        PrimitiveMaterial paint = fragment.paint();
        read(fragment, paint.factors().baseColour(), paint.baseColour(), light);
        float[] colours = paint.colours();
        if (colours != null) {
            light.mul(fragment.mix(colours, 4, 0), fragment.mix(colours, 4, 1), fragment.mix(colours, 4, 2));
        }
        fragment.position(point.position);
        boolean lit = !paint.surface().unlit();
        if (lit) {
            readSurface(fragment, paint);
        }
        if (paint.hands() != null) {
            paint.hands().paint(fragment, light, lit ? point.emission : null);
        }
        if (lit) {
            if (paint.toon() == null) {
                lighting.light(point, light);
            } else {
                toons.shade(fragment, paint.toon(), point, light);
            }
        }
        lighting.finish(point.position, light);
        for (int channel = 0; channel < 3; channel++) {
            colour[channel] = light.get(channel) > 0 ? Math.min(1, light.get(channel)) : 0;
        }
    }

    private void readSurface(Fragment fragment, PrimitiveMaterial paint) {
        Factors factors = paint.factors();
        point.metallic = factors.metallic();
        point.roughness = factors.roughness();
        point.specular = paint.surface().shading() == Shading.Plain.MATTE ? 0 : 1;
        if (paint.metallicRoughness() != null) {
            fragment.sample(paint.metallicRoughness(), texel);
            point.roughness *= texel[1];
            point.metallic *= texel[2];
        }
        point.open = 1;
        if (paint.occlusion() != null) {
            fragment.sample(paint.occlusion(), texel);
            point.open += factors.occlusionStrength() * (texel[0] - 1);
        }
        fragment.normal(point.normal);
        if (paint.normal() != null) {
            fragment.sample(paint.normal(), texel);
            float scale = factors.normalScale();
            fragment.tilt(
                    point.normal,
                    paint.normal().uvs(),
                    (2 * texel[0] - 1) * scale,
                    (2 * texel[1] - 1) * scale,
                    2 * texel[2] - 1);
        }
        if (fragment.showsBack()) {
            point.normal.negate();
        }
        fragment.towardsEye(point.toEye);
        read(fragment, factors.emissive(), paint.emissive(), point.emission);
    }

    private void read(Fragment fragment, Colour factor, PrimitiveMaterial.@Nullable Layer layer, Vector3f into) {
        into.set(factor.red(), factor.green(), factor.blue());
        if (layer != null) {
            fragment.sample(layer, texel);
            into.mul(texel[0], texel[1], texel[2]);
        }
    }
}
