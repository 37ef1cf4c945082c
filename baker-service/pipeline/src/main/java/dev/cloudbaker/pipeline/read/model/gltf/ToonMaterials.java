package dev.cloudbaker.pipeline.read.model.gltf;

import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.read.model.source.Floats;
import dev.cloudbaker.pipeline.read.model.source.UpwardUvs;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.scene.UvTransform;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads VRM's own shaders: MToon, and the unlit ones of 0.x. */
final class ToonMaterials {
    private static final int UNITY_CULL_OFF = 0;
    private static final int UNITY_CULL_FRONT = 1;
    private static final int UNITY_BLEND_WITH_DEPTH = 3;

    /** Unity's render queues for blended materials, which MToon's offsets count from. */
    private static final int USUAL_QUEUE = 3000;

    private static final int QUEUE_WITH_DEPTH = 2501;

    private static final float BRIGHTEST_EMISSION = 1000;

    /** A material, and what its vertices must hold of it. */
    record Shaded(Material material, OutlineWidth outline) {}

    private final Element root;
    private final Textures textures;
    private final Notes notes;

    /** The queues that the file's blended materials use, and the usual one, in order. */
    private final List<Integer> queues;

    ToonMaterials(Element root, Textures textures, Notes notes) {
        this.root = root;
        this.textures = textures;
        this.notes = notes;
        this.queues = IntStream.concat(
                        IntStream.of(USUAL_QUEUE),
                        IntStream.range(0, root.get("materials").size())
                                .filter(this::blends)
                                .map(this::queue))
                .distinct()
                .sorted()
                .boxed()
                .toList();
    }

    /** Empty unless material number {@code index} is MToon or one of VRM 0.x's own unlit shaders. */
    Optional<Shaded> read(Material material, int index) {
        if (!isUnity(index) && !mtoon(index).isPresent()) {
            return Optional.empty();
        }
        Material core = isUnity(index) ? fromUnity(material, unity(index)) : material;
        RenderState surface = core.surface();
        Material unlit = core.withSurface(new RenderState(
                surface.alphaMode(), surface.alphaCutoff(), surface.doubleSided(), true, renderOrder(index)));
        if (unity(index).get("shader").text().startsWith("VRM/Unlit")) {
            if (surface.blends() && writesDepth(index)) {
                notes.add(
                        "Unlit blended materials keep their place in the render queue, but no longer write depth",
                        material.name());
            }
            return Optional.of(new Shaded(unlit, OutlineWidth.NONE));
        }
        noteOmissions(material.name(), index);
        MToon toon = isUnity(index)
                ? MToon.old(unity(index), name -> unityTexture(unity(index), name))
                : MToon.current(mtoon(index), textures);
        if (surface.blends() && !writesDepth(index) && toon.outline().width() > 0) {
            notes.add(
                    "These blended materials write no depth, so their outlines show through them, as in a VRM viewer. Make them transparent with ZWrite to keep the outline at the edge",
                    material.name());
        }
        return Optional.of(new Shaded(toon.applyTo(unlit, writesDepth(index)), toon.outline()));
    }

    private void noteOmissions(String name, int index) {
        if (Stream.concat(
                        Stream.of("ScrollX", "ScrollY", "Rotation")
                                .map(kind -> mtoon(index).get("uvAnimation" + kind + "SpeedFactor")),
                        Stream.of("ScrollX", "ScrollY", "Rotation")
                                .map(kind -> unity(index).get("floatProperties").get("_UvAnim" + kind)))
                .anyMatch(speed -> speed.number(0) != 0)) {
            notes.add("MToon's UV animation was dropped, so these materials stand still", name);
        }
        if (Stream.of("_ShadingGradeTexture", "_ReceiveShadowTexture")
                .anyMatch(map -> unity(index).get("textureProperties").get(map).refersInto(root.get("textures")))) {
            notes.add("MToon 0.x's shading grade and shadow masks were dropped, as VRM 1.0 drops them", name);
        }
    }

    /** Whether a material culls its front faces, as the outline shells of older avatars do. */
    boolean showsOnlyBacks(int index) {
        return isUnity(index)
                && unity(index).get("floatProperties").get("_CullMode").number(-1) == UNITY_CULL_FRONT;
    }

    /** Queues are numbered without gaps, from 0 for the usual one. */
    private int renderOrder(int index) {
        int rank = Collections.binarySearch(queues, queue(index)) - Collections.binarySearch(queues, USUAL_QUEUE);
        return Math.max(-RenderState.FURTHEST_ORDER, Math.min(rank, RenderState.FURTHEST_ORDER));
    }

    private int queue(int index) {
        int usual = writesDepth(index) ? QUEUE_WITH_DEPTH : USUAL_QUEUE;
        if (!isUnity(index)) {
            return usual + (int) mtoon(index).get("renderQueueOffsetNumber").number(0);
        }
        // Unity writes -1 for the shader's own queue.
        int stated = (int) unity(index).get("renderQueue").number(-1);
        return stated > 0 ? stated : usual;
    }

    private boolean blends(int index) {
        boolean stated =
                root.get("materials").get(index).get("alphaMode").text().equalsIgnoreCase("BLEND");
        return isUnity(index)
                ? alphaMode(unity(index), stated ? RenderState.AlphaMode.BLEND : RenderState.AlphaMode.OPAQUE)
                        == RenderState.AlphaMode.BLEND
                : stated;
    }

    private boolean writesDepth(int index) {
        return isUnity(index)
                ? unity(index).get("shader").text().endsWith("ZWrite")
                        || unity(index).get("floatProperties").get("_BlendMode").number(-1) == UNITY_BLEND_WITH_DEPTH
                : mtoon(index).get("transparentWithZWrite").isTrue();
    }

    private boolean isUnity(int index) {
        String shader = unity(index).get("shader").text();
        return shader.equals("VRM/MToon") || shader.startsWith("VRM/Unlit");
    }

    private Element unity(int index) {
        return root.extension("VRM").get("materialProperties").get(index);
    }

    private Element mtoon(int index) {
        return root.get("materials").get(index).extension("VRMC_materials_mtoon");
    }

    /** In VRM 0.x the shader's properties rule, and the glTF material beside them is often left at its defaults. */
    private Material fromUnity(Material material, Element unity) {
        Element numbers = unity.get("floatProperties");
        RenderState old = material.surface();
        Element cull = numbers.get("_CullMode");
        Material result = material.withSurface(new RenderState(
                alphaMode(unity, old.alphaMode()),
                numbers.get("_Cutoff").share(old.alphaCutoff()),
                cull.isPresent() ? cull.number(0) == UNITY_CULL_OFF : old.doubleSided(),
                true));
        Element vectors = unity.get("vectorProperties");
        if (vectors.get("_Color").isPresent()) {
            Colour srgb = vectors.get("_Color").colour(Colour.WHITE);
            result = result.withFactors(material.factors()
                    .withBaseColour(new Colour(
                            Floats.linear(srgb.red()),
                            Floats.linear(srgb.green()),
                            Floats.linear(srgb.blue()),
                            srgb.alpha())));
        }
        Factors factors = result.factors();
        float[] glow = vectors.get("_EmissionColor").numbers(0, 0, 0);
        return result.withFactors(new Factors(
                        factors.baseColour(),
                        1,
                        1,
                        new Colour(emission(glow[0]), emission(glow[1]), emission(glow[2]), 1),
                        numbers.get("_BumpScale").number(1),
                        1))
                .withTextures(unityTexture(unity, "_MainTex")
                        .or(() -> Optional.ofNullable(material.textures().get(TextureSlot.BASE_COLOUR)))
                        .map(main -> Map.of(TextureSlot.BASE_COLOUR, main))
                        .orElse(Map.of()));
    }

    /** A gamma, since sRGB's curve ends at 1 and emission does not. */
    private static float emission(float encoded) {
        return (float) StrictMath.pow(Math.max(0, Math.min(encoded, BRIGHTEST_EMISSION)), 2.2);
    }

    /** The main texture's tiling and offset hold for all. */
    private Optional<Texture> unityTexture(Element unity, String name) {
        Element reference = unity.get("textureProperties").get(name);
        if (!reference.refersInto(root.get("textures"))) {
            return Optional.empty();
        }
        Texture texture = textures.at(reference);
        float[] placed = unity.get("vectorProperties").get("_MainTex").numbers(0, 0, 1, 1);
        UvTransform transform = UpwardUvs.transform(placed[0], placed[1], placed[2], placed[3]);
        return Optional.of(new Texture(texture.image(), 0, transform, texture.sampler()));
    }

    private static RenderState.AlphaMode alphaMode(Element unity, RenderState.AlphaMode fallback) {
        return switch (unity.get("shader").text()) {
            case "VRM/UnlitTexture" -> RenderState.AlphaMode.OPAQUE;
            case "VRM/UnlitCutout" -> RenderState.AlphaMode.MASK;
            case "VRM/UnlitTransparent", "VRM/UnlitTransparentZWrite" -> RenderState.AlphaMode.BLEND;
            default ->
                switch ((int) unity.get("floatProperties").get("_BlendMode").number(-1)) {
                    case 0 -> RenderState.AlphaMode.OPAQUE;
                    case 1 -> RenderState.AlphaMode.MASK;
                    case 2, 3 -> RenderState.AlphaMode.BLEND;
                    default -> fallback;
                };
        };
    }
}
