package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pack.glb.ToonStyle;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** MToon 1.0, as the clients' shaders have it. */
final class ToonShader implements Lighting.Receiver {
    /** The ramp from shade to light is never narrower, so that it has a slope. */
    private static final float LEAST_RAMP = 1e-3f;

    /** Half of a matcap's side that is read, short of the edge where the next one starts. */
    private static final float MATCAP_REACH = 0.495f;

    private final Lighting lighting;
    private final Vector3f normal = new Vector3f();
    private final Vector3f lit = new Vector3f();
    private final Vector3f shade = new Vector3f();
    private final Vector3f rim = new Vector3f();
    private final Vector3f reflected = new Vector3f();
    private final Vector3f arrived = new Vector3f();
    private final Vector3f term = new Vector3f();
    private final Vector3f across = new Vector3f();
    private final float[] texel = new float[3];
    private float shift;
    private float halfRamp;

    ToonShader(Lighting lighting) {
        this.lighting = lighting;
    }

    /** Turns a base colour into the light that leaves a point. */
    void shade(Fragment fragment, PrimitiveMaterial.ToonLayers layers, Lighting.Point point, Vector3f colour) {
        ToonStyle style = layers.shading().styleOf(layers.vertices(), fragment.firstVertex());
        if (style.unlit()) {
            return;
        }
        normal.set(point.normal);
        lit.set(colour);
        readShade(fragment, layers, style.shade());
        readRim(fragment, layers, style, point.toEye);
        reflected.zero();
        arrived.zero();
        lighting.gather(point.position, this);
        lighting.ease(point.emission);
        colour.set(reflected)
                .fma(rim, term.set(1).lerp(arrived, style.rim().lightingMix()))
                .add(point.emission);
        if (layers.shading().outline()) {
            colour.set(term.set(1).lerp(colour, style.outline().lightingMix()))
                    .mul(rgb(style.outline().colour(), term));
        }
    }

    @Override
    public void ambient(Vector3fc colour) {
        reflected.fma(lit, colour);
        arrived.add(colour);
    }

    @Override
    public void direct(Vector3fc toLight, Vector3fc colour) {
        float share = clamp(0.5f + 0.5f * (normal.dot(toLight) + shift) / halfRamp);
        reflected.fma(shade.lerp(lit, share, term), colour);
        arrived.add(colour);
    }

    private void readShade(Fragment fragment, PrimitiveMaterial.ToonLayers layers, ToonStyle.Shade style) {
        multiply(
                rgb(style.colour(), shade),
                fragment,
                style.usesBaseTexture() ? fragment.paint().baseColour() : layers.shade());
        shift = style.shift() + style.shiftScale() * multiply(term.set(1), fragment, layers.shift()).x;
        halfRamp = Math.max(LEAST_RAMP, 1 - style.toony());
    }

    private void readRim(Fragment fragment, PrimitiveMaterial.ToonLayers layers, ToonStyle style, Vector3fc toEye) {
        float grazing = clamp(1 - normal.dot(toEye) + style.rim().lift());
        rgb(style.rim().colour(), rim)
                .mul((float) StrictMath.pow(grazing, style.rim().power()));
        PrimitiveMaterial.Layer sphere = layers.matcap();
        if (sphere != null) {
            ToonStyle.Matcap matcap = style.matcap();
            Fragment.unit(across.set(toEye.z(), 0, -toEye.x()));
            float u = 0.5f + MATCAP_REACH * across.dot(normal);
            float v = 0.5f - MATCAP_REACH * toEye.cross(across, term).dot(normal);
            sphere.mips()
                    .sample(sphere.sampler(), matcap.u() + u * matcap.size(), matcap.v() + v * matcap.size(), 1, texel);
            rim.add(rgb(matcap.colour(), term).mul(texel[0], texel[1], texel[2]));
        }
        multiply(rim, fragment, layers.rim());
    }

    private Vector3f multiply(Vector3f colour, Fragment fragment, PrimitiveMaterial.@Nullable Layer layer) {
        if (layer == null) {
            return colour;
        }
        fragment.sample(layer, texel);
        return colour.mul(texel[0], texel[1], texel[2]);
    }

    private static Vector3f rgb(List<Float> colour, Vector3f into) {
        return into.set(colour.get(0), colour.get(1), colour.get(2));
    }

    private static float clamp(float value) {
        return Math.max(0, Math.min(1, value));
    }
}
