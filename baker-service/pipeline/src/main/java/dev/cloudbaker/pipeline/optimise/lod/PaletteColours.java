package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.geometry.Triangles;
import dev.cloudbaker.pipeline.image.Decoding;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Sampler;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A base colour image made of flat or evenly shaded swatches, as low-poly models have. On those, UVs only pick a
 * colour, so a collapse may cross a UV seam at the price of the colour that changes. On a real picture it must not.
 */
final class PaletteColours {
    private static final int SIDE = 128;
    /** Nobody paints a palette larger than this. */
    private static final int LARGEST_SIDE = 2048;
    /** A texel lies in a swatch if it is this near, out of 255, to the middle of its neighbours. */
    private static final int EVEN = 3;

    private static final double LEAST_SHARE_IN_SWATCHES = 0.7;

    /** The image, or an even spread of its texels. */
    private final Pixels sample;

    private PaletteColours(Image image, BakeCache cache) {
        sample = Pixels.blank(Math.min(SIDE, image.width()), Math.min(SIDE, image.height()));
        (Math.max(image.width(), image.height()) > SIDE ? cache : BakeCache.NONE)
                .get(
                        BakeCache.Kind.PREVIEW,
                        inputs -> inputs.add("palette").add(image.contentKey()),
                        () -> spread(image.decode(), sample.width(), sample.height()))
                .get(sample.rgba());
    }

    private static ByteBuffer spread(Pixels full, int width, int height) {
        ByteBuffer texels = ByteBuffer.allocate(4 * width * height);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int from = (2 * y + 1) * full.height() / (2 * height) * full.width()
                        + (2 * x + 1) * full.width() / (2 * width);
                texels.put(full.rgba(), 4 * from, 4);
            }
        }
        return texels.flip();
    }

    /** The swatches of each opaque primitive that has one image, and whose triangles mostly lie in swatches of it. */
    static Map<Primitive, PaletteColours> find(List<Primitive> primitives, BakeCache cache) {
        List<Primitive> candidates = primitives.stream()
                .filter(primitive -> couldBePalette(primitive.material()))
                .toList();
        List<Image> images = candidates.stream()
                .map(primitive -> base(primitive).image())
                .distinct()
                .toList();
        Map<Image, PaletteColours> sampled = Decoding.sideBySide(images, images.stream())
                .collect(Collectors.toMap(image -> image, image -> new PaletteColours(image, cache)));
        Map<Primitive, PaletteColours> found = new HashMap<>();
        for (Primitive primitive : candidates) {
            PaletteColours swatches =
                    Objects.requireNonNull(sampled.get(base(primitive).image()));
            if (swatches.hold(primitive)) {
                found.put(primitive, swatches);
            }
        }
        return found;
    }

    /** Each vertex's red, green and blue from 0 to 1, as the eye weighs them: in sRGB. */
    float[] colours(Primitive primitive) {
        Sampler sampler = base(primitive).sampler();
        float[] uvs = uvs(primitive);
        float[] colours = new float[3 * primitive.vertices().count()];
        for (int at = 0; at < colours.length; at++) {
            colours[at] =
                    sample.get(column(sampler, uvs[at / 3 * 2]), row(sampler, uvs[at / 3 * 2 + 1]), at % 3) / 255f;
        }
        return colours;
    }

    private static boolean couldBePalette(Material material) {
        Texture base = material.textures().get(TextureSlot.BASE_COLOUR);
        return base != null
                && material.surface().alphaMode() == RenderState.AlphaMode.OPAQUE
                && material.textures().values().stream().allMatch(base::equals)
                && Math.max(base.image().width(), base.image().height()) <= LARGEST_SIDE;
    }

    private boolean hold(Primitive primitive) {
        Texture texture = base(primitive);
        float[] uvs = uvs(primitive);
        int[] indices = primitive.indices();
        boolean whole = texture.image().width() <= SIDE && texture.image().height() <= SIDE;
        int[] inSwatches = Triangles.filter(indices, at -> {
            float u = (uvs[2 * indices[at]] + uvs[2 * indices[at + 1]] + uvs[2 * indices[at + 2]]) / 3;
            float v = (uvs[2 * indices[at] + 1] + uvs[2 * indices[at + 1] + 1] + uvs[2 * indices[at + 2] + 1]) / 3;
            // In a tiny palette, a swatch is one texel.
            return (whole && Math.abs(Triangles.signedUvArea(uvs, indices, at)) * sample.width() * sample.height() < 1)
                    || isEven(column(texture.sampler(), u), row(texture.sampler(), v));
        });
        return inSwatches.length >= LEAST_SHARE_IN_SWATCHES * indices.length;
    }

    private boolean isEven(int x, int y) {
        for (int channel = 0; channel < 3; channel++) {
            int twice = 2 * sample.get(x, y, channel);
            int across = sample.get(Math.max(0, x - 1), y, channel)
                    + sample.get(Math.min(sample.width() - 1, x + 1), y, channel);
            int down = sample.get(x, Math.max(0, y - 1), channel)
                    + sample.get(x, Math.min(sample.height() - 1, y + 1), channel);
            if (Math.abs(across - twice) > 2 * EVEN || Math.abs(down - twice) > 2 * EVEN) {
                return false;
            }
        }
        return true;
    }

    private int column(Sampler sampler, float u) {
        return sampler.wrapS().texel((int) Math.floor(u * sample.width()), sample.width());
    }

    private int row(Sampler sampler, float v) {
        return sampler.wrapT().texel((int) Math.floor(v * sample.height()), sample.height());
    }

    private static float[] uvs(Primitive primitive) {
        return base(primitive)
                .transform()
                .apply(primitive.vertices().get(Attribute.uv(base(primitive).uvSet())));
    }

    private static Texture base(Primitive primitive) {
        return Objects.requireNonNull(primitive.material().textures().get(TextureSlot.BASE_COLOUR));
    }
}
