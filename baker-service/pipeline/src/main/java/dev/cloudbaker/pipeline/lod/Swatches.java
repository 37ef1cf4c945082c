package dev.cloudbaker.pipeline.lod;

import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.Attribute;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Slot;
import dev.cloudbaker.pipeline.scene.Surface;
import dev.cloudbaker.pipeline.scene.Texture;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A base colour image made of flat or evenly shaded swatches, as low-poly models have. On those, UVs only pick a
 * colour, so a collapse may cross a UV seam at the price of the colour that changes. On a real picture it must not.
 */
final class Swatches {
    private static final int SIDE = 128;
    /** A texel lies in a swatch if it is this near, out of 255, to the middle of its neighbours. */
    private static final int EVEN = 3;

    private static final double LEAST_SHARE_IN_SWATCHES = 0.7;

    private final Pixels sample;

    private Swatches(Pixels sample) {
        this.sample = sample;
    }

    /** The swatches of each material that has no other kind of texture. */
    static Map<Material, Swatches> find(List<Material> materials) {
        List<Material> candidates = materials.stream()
                .filter(material -> material.surface().alphaMode() == Surface.AlphaMode.OPAQUE
                        && material.textures().containsKey(Slot.BASE_COLOUR)
                        && !material.textures().containsKey(Slot.NORMAL))
                .toList();
        Map<Image, Optional<Swatches>> images =
                candidates.stream().map(material -> base(material).image()).distinct().toList().parallelStream()
                        .collect(Collectors.toMap(image -> image, Swatches::of));
        Map<Material, Swatches> found = new HashMap<>();
        candidates.forEach(
                material -> Objects.requireNonNull(images.get(base(material).image()))
                        .ifPresent(swatches -> found.put(material, swatches)));
        return found;
    }

    /** Each vertex's red, green and blue from 0 to 1, as the eye weighs them: in sRGB. */
    float[] colours(Primitive primitive) {
        Texture texture = base(primitive.material());
        float[] uvs = texture.transform().apply(primitive.vertices().get(Attribute.uv(texture.uvSet())));
        float[] colours = new float[3 * primitive.vertices().count()];
        for (int at = 0; at < colours.length; at++) {
            int x = texture.sampler().wrapS().texel((int) Math.floor(uvs[at / 3 * 2] * sample.width()), sample.width());
            int y = texture.sampler()
                    .wrapT()
                    .texel((int) Math.floor(uvs[at / 3 * 2 + 1] * sample.height()), sample.height());
            colours[at] = sample.get(x, y, at % 3) / 255f;
        }
        return colours;
    }

    private static Optional<Swatches> of(Image image) {
        Pixels full = image.decode();
        Pixels sample = Pixels.blank(Math.min(SIDE, full.width()), Math.min(SIDE, full.height()));
        for (int y = 0; y < sample.height(); y++) {
            for (int x = 0; x < sample.width(); x++) {
                int from = (2 * y + 1) * full.height() / (2 * sample.height()) * full.width()
                        + (2 * x + 1) * full.width() / (2 * sample.width());
                System.arraycopy(full.rgba(), 4 * from, sample.rgba(), 4 * (y * sample.width() + x), 4);
            }
        }
        long even = IntStream.range(0, sample.width() * sample.height())
                .filter(at -> isEven(sample, at % sample.width(), at / sample.width()))
                .count();
        // An image of a few texels is a palette with one texel to a swatch.
        boolean tiny = full.width() * full.height() <= 32 * 32;
        return tiny || even >= LEAST_SHARE_IN_SWATCHES * sample.width() * sample.height()
                ? Optional.of(new Swatches(sample))
                : Optional.empty();
    }

    private static boolean isEven(Pixels pixels, int x, int y) {
        for (int channel = 0; channel < 3; channel++) {
            int twice = 2 * pixels.get(x, y, channel);
            int across = pixels.get(Math.max(0, x - 1), y, channel)
                    + pixels.get(Math.min(pixels.width() - 1, x + 1), y, channel);
            int down = pixels.get(x, Math.max(0, y - 1), channel)
                    + pixels.get(x, Math.min(pixels.height() - 1, y + 1), channel);
            if (Math.abs(across - twice) > 2 * EVEN || Math.abs(down - twice) > 2 * EVEN) {
                return false;
            }
        }
        return true;
    }

    private static Texture base(Material material) {
        return Objects.requireNonNull(material.textures().get(Slot.BASE_COLOUR));
    }
}
