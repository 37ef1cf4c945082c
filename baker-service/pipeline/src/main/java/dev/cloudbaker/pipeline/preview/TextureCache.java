package dev.cloudbaker.pipeline.preview;

import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Sampler;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Slot;
import dev.cloudbaker.pipeline.scene.Surface.AlphaMode;
import dev.cloudbaker.pipeline.scene.Texture;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Small copies of images, each decoded once. */
final class TextureCache {
    private static final int LARGEST_SIDE = 512;
    private static final long TEXELS_FOR_A_SCENE = 16L << 20;
    /** An atlas holds many images, and each must keep about the detail that it would have kept alone. */
    private static final int MOST_HALVINGS_OF_AN_ATLAS = 2;

    private final Map<Use, MipChain> chains = new ConcurrentHashMap<>();
    private final int side;

    private record Use(String contentKey, MipChain.Content content, int halvings) {}

    /** A cache whose copies are smaller when the source has very many images. */
    TextureCache(Scene source) {
        long images = source.materials().stream()
                .flatMap(material -> material.textures().values().stream())
                .map(texture -> texture.image().contentKey())
                .distinct()
                .count();
        int fitting = LARGEST_SIDE;
        while (fitting > 1 && images * fitting * fitting > TEXELS_FOR_A_SCENE) {
            fitting /= 2;
        }
        side = fitting;
    }

    /** Decodes, side by side, the images of a scene that are not here yet. */
    void load(Scene scene) {
        Map<String, Image> images = new HashMap<>();
        Map<String, Set<Use>> missing = new LinkedHashMap<>();
        for (Material material : scene.materials()) {
            material.textures().forEach((slot, texture) -> {
                Use use = use(material, slot, texture);
                if (!chains.containsKey(use)) {
                    images.put(use.contentKey(), texture.image());
                    missing.computeIfAbsent(use.contentKey(), key -> new LinkedHashSet<>())
                            .add(use);
                }
            });
        }
        missing.entrySet().stream().toList().parallelStream().forEach(entry -> {
            Pixels pixels = Objects.requireNonNull(images.get(entry.getKey())).decode();
            entry.getValue().forEach(use -> chains.put(use, new MipChain(pixels, use.content(), use.halvings())));
        });
    }

    /** A texture of a scene that has been loaded. */
    MipChain get(Material material, Slot slot, Texture texture) {
        return Objects.requireNonNull(chains.get(use(material, slot, texture)));
    }

    private Use use(Material material, Slot slot, Texture texture) {
        Image image = texture.image();
        int maxLevel = texture.sampler().maxLevel();
        int most = maxLevel < Sampler.ALL_LEVELS ? Math.min(maxLevel, MOST_HALVINGS_OF_AN_ATLAS) : maxLevel;
        int halvings = 0;
        while (halvings < most && Math.max(image.width(), image.height()) >> halvings > side) {
            halvings++;
        }
        boolean seeThrough = slot == Slot.BASE_COLOUR && material.surface().alphaMode() != AlphaMode.OPAQUE;
        MipChain.Content content = seeThrough
                ? MipChain.Content.SEE_THROUGH_COLOUR
                : slot.isSrgb() ? MipChain.Content.COLOUR : MipChain.Content.DATA;
        return new Use(image.contentKey(), content, halvings);
    }
}
