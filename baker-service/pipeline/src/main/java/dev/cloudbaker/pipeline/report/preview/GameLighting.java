package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pipeline.scene.Light;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The light of the game, as the clients' shaders have it: an evening sky, a key light, the mod's own lights, and haze. */
final class GameLighting implements Lighting {
    static final Vector3fc HORIZON = new Vector3f(0.16f, 0.05f, 0.2f);

    private static final Vector3fc ABOVE = new Vector3f(0.46f, 0.5f, 0.75f);
    private static final Vector3fc BELOW = new Vector3f(0.2f, 0.13f, 0.22f);
    private static final Vector3fc KEY = new Vector3f(2, 1.85f, 1.65f);
    private static final float DIELECTRIC_REFLECTANCE = 0.04f;

    /** Scenery is dimmed by this share, and fades by it over this many metres, so that notes stand out. */
    private static final float SCENERY_FADE = 0.45f;

    private static final float HAZE_METRES = 140;
    private static final float KNEE = 0.7f;

    /**
     * A light of the mod's.
     *
     * @param world from its node's space to the player's
     */
    record Lamp(Light light, SceneIndex.LitLight level, Matrix4fc world) {}

    private record Source(
            Vector3f position,
            Vector3f aim,
            Vector3f colour,
            boolean sun,
            float range,
            float coneScale,
            float coneOffset) {}

    private final boolean scenery;
    private final Vector3f up;
    private final Vector3f key;
    private final List<Source> sources;
    private final Vector3f diffuse = new Vector3f();
    private final Vector3f specular = new Vector3f();
    private final Vector3f toLight = new Vector3f();
    private final Vector3f halfway = new Vector3f();
    private final Vector3f term = new Vector3f();

    GameLighting(PreviewCamera camera, List<Lamp> lamps, boolean scenery) {
        this.scenery = scenery;
        Matrix4fc view = camera.view();
        up = view.transformDirection(new Vector3f(0, 1, 0));
        key = view.transformDirection(new Vector3f(-0.35f, 0.7f, 0.62f)).normalize();
        sources = lamps.stream()
                .map(lamp -> source(lamp, view.mul(lamp.world(), new Matrix4f())))
                .toList();
    }

    @Override
    public void light(Point point, Vector3f colour) {
        float roughness = Math.max(0.08f, Math.min(1, point.roughness));
        colour.mul(1 - point.metallic, diffuse);
        specular.set(DIELECTRIC_REFLECTANCE * point.specular).lerp(colour, point.metallic);
        float facing = point.normal.dot(point.toEye);
        float rise = point.normal.dot(up);
        colour.set(surroundings(rise, 1)).mul(diffuse).mul(0.7f);
        Vector3f mirror = halfway.set(1 - roughness)
                .max(specular)
                .sub(specular)
                .mul(fresnel(facing) * Math.max(point.specular, point.metallic))
                .add(specular);
        colour.fma(mirror, surroundings(2 * facing * rise - point.toEye.dot(up), roughness))
                .mul(point.open);
        colour.fma(KEY, reflected(point, key, roughness)).mul(scenery ? 1 - SCENERY_FADE : 1);
        for (Source source : sources) {
            float falloff = aimAt(source, point.position);
            colour.fma(falloff, reflected(point, toLight, roughness).mul(source.colour()));
        }
        toneMap(colour.add(point.emission));
    }

    @Override
    public void gather(Vector3fc position, Receiver receiver) {
        float dimmed = scenery ? 1 - SCENERY_FADE : 1;
        receiver.ambient(surroundings(0, 1).mul(0.7f * dimmed));
        receiver.direct(key, KEY.mul(dimmed / (float) Math.PI, term));
        for (Source source : sources) {
            float falloff = aimAt(source, position);
            receiver.direct(toLight, source.colour().mul(falloff / (float) Math.PI, term));
        }
    }

    @Override
    public void ease(Vector3f emission) {
        toneMap(emission);
    }

    @Override
    public void finish(Vector3fc position, Vector3f colour) {
        if (scenery) {
            colour.lerp(HORIZON.mul(0.8f, term), SCENERY_FADE * (1 - decay(position.length() / HAZE_METRES)));
        }
    }

    private static Source source(Lamp lamp, Matrix4f toCamera) {
        Light light = lamp.light();
        float outer = (float) StrictMath.cos(light.outerCone());
        float coneScale = light.kind() == Light.Kind.SPOT
                ? 1 / Math.max(0.001f, (float) StrictMath.cos(light.innerCone()) - outer)
                : 0;
        return new Source(
                toCamera.getTranslation(new Vector3f()),
                Fragment.unit(toCamera.transformDirection(new Vector3f(0, 0, -1))),
                new Vector3f(
                                light.colour().red(),
                                light.colour().green(),
                                light.colour().blue())
                        .mul(lamp.level().intensity()),
                light.kind() == Light.Kind.DIRECTIONAL,
                lamp.level().range(),
                coneScale,
                light.kind() == Light.Kind.SPOT ? -outer * coneScale : 1);
    }

    /** Sets {@link #toLight}, and returns how much of a light arrives. */
    private float aimAt(Source source, Vector3fc position) {
        if (source.sun()) {
            source.aim().negate(toLight);
            return 1;
        }
        float squared = Math.max(source.position().sub(position, toLight).lengthSquared(), 1e-4f);
        float reach = source.range() > 0 ? squared / (source.range() * source.range()) : 0;
        float cone = clamp(source.coneOffset() - source.aim().dot(Fragment.unit(toLight)) * source.coneScale());
        return cone * cone * Math.max(1 - reach * reach, 0) / squared;
    }

    private Vector3f surroundings(float rise, float roughness) {
        float along = clamp(0.5f + 0.5f * rise / (0.08f + roughness * roughness));
        return BELOW.lerp(ABOVE, along * along * (3 - 2 * along), term);
    }

    /** Lambert, and GGX with an approximate Smith term, times the cosine. */
    private Vector3f reflected(Point point, Vector3f direction, float roughness) {
        Fragment.unit(direction.add(point.toEye, halfway));
        float lit = Math.max(point.normal.dot(direction), 0);
        float seen = Math.abs(point.normal.dot(point.toEye)) + 1e-4f;
        float aligned = Math.max(point.normal.dot(halfway), 0);
        float alpha = roughness * roughness;
        float spread = aligned * aligned * (alpha * alpha - 1) + 1;
        float lobe = alpha * alpha / (spread * spread) * 0.5f / (2 * lit * seen * (1 - alpha) + (lit + seen) * alpha);
        float edge = fresnel(direction.dot(halfway));
        term.set(Math.max(point.specular, point.metallic))
                .sub(specular)
                .mul(edge)
                .add(specular);
        return term.mul(halfway.set(lobe).sub(diffuse)).add(diffuse).mul(lit / (float) Math.PI);
    }

    /** Leaves most colours alone. The brightest are eased under 1, and keep their hue. */
    private static void toneMap(Vector3f colour) {
        float peak = Math.max(Math.max(colour.x, colour.y), Math.max(colour.z, KNEE));
        float eased = KNEE + (1 - KNEE) * (peak - KNEE) / (peak + 1 - 2 * KNEE);
        colour.mul(eased / peak);
    }

    /** Within 0.0003 of e to the minus x. {@link StrictMath#exp} is a native call, which is too slow for each pixel. */
    private static float decay(float x) {
        float eighth = x / 8;
        float decay = 1 / (1 + eighth * (1 + eighth * (0.5f + eighth / 6)));
        decay *= decay;
        decay *= decay;
        return decay * decay;
    }

    private static float fresnel(float cosine) {
        float away = clamp(1 - cosine);
        return away * away * away * away * away;
    }

    private static float clamp(float value) {
        return Math.max(0, Math.min(1, value));
    }
}
