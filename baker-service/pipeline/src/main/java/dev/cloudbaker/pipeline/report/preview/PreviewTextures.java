package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pipeline.cache.BakeCache;
import dev.cloudbaker.pipeline.image.Decoding;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.RenderState.AlphaMode;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Small copies of images, each decoded once. */
final class PreviewTextures {
    private static final int LARGEST_SIDE = 512;
    private static final long TEXELS_FOR_A_SCENE = 16L << 20;
    /** An atlas holds many images, and each must keep about the detail that it would have kept alone. */
    private static final int MOST_HALVINGS_OF_AN_ATLAS = 2;

    private final Map<Use, MipChain> chains = new ConcurrentHashMap<>();
    private final int side;
    private final int sourceHalvings;
    private final BakeCache cache;

    private record Use(String contentKey, MipChain.Content content, int halvings) {}

    /** A cache whose copies are smaller when the source has very many images. */
    PreviewTextures(Scene source, BakeCache cache) {
        this.cache = cache;
        List<Image> images = source.materials().stream()
                .flatMap(material -> material.textures().values().stream())
                .map(Texture::image)
                .distinct()
                .toList();
        int fitting = LARGEST_SIDE;
        while (fitting > 1 && (long) images.size() * fitting * fitting > TEXELS_FOR_A_SCENE) {
            fitting /= 2;
        }
        side = fitting;
        sourceHalvings =
                images.stream().mapToInt(image -> halvings(image, side)).max().orElse(0);
    }

    /** The texels in each slot of each material of a scene. Images that are not here yet are decoded side by side. */
    Map<Material, Map<TextureSlot, MipChain>> load(Scene scene) {
        Map<Image, String> keys = new HashMap<>();
        Map<Material, Map<TextureSlot, Use>> uses = new HashMap<>();
        Map<Image, Set<Use>> missing = new LinkedHashMap<>();
        Set<Use> known = new HashSet<>(chains.keySet());
        for (Material material : scene.materials()) {
            uses.put(material, new EnumMap<>(TextureSlot.class));
            material.textures().forEach((slot, texture) -> {
                Use use = use(keys.computeIfAbsent(texture.image(), Image::contentKey), material, slot, texture);
                Objects.requireNonNull(uses.get(material)).put(slot, use);
                if (known.add(use)) {
                    missing.computeIfAbsent(texture.image(), image -> new HashSet<>())
                            .add(use);
                }
            });
        }
        Decoding.sideBySide(missing.entrySet(), missing.keySet().stream())
                .forEach(entry -> decode(entry.getKey(), entry.getValue()));
        Map<Material, Map<TextureSlot, MipChain>> loaded = new HashMap<>();
        uses.forEach((material, slots) -> {
            Map<TextureSlot, MipChain> texels = new EnumMap<>(TextureSlot.class);
            slots.forEach((slot, use) -> texels.put(slot, Objects.requireNonNull(chains.get(use))));
            loaded.put(material, texels);
        });
        return loaded;
    }

    /** Only a copy that is smaller than what must be decoded for it is worth caching. */
    private void decode(Image image, Set<Use> uses) {
        Image stored =
                image.storedMip(uses.stream().mapToInt(Use::halvings).min().orElseThrow());
        Pixels[] decoded = new Pixels[1];
        for (Use use : uses) {
            int halvings = Integer.numberOfLeadingZeros(Math.max(image.width(), image.height()) >> use.halvings)
                    - Integer.numberOfLeadingZeros(Math.max(stored.width(), stored.height()));
            Pixels small =
                    Pixels.blank(Math.max(1, stored.width() >> halvings), Math.max(1, stored.height() >> halvings));
            (halvings > 0 ? cache : BakeCache.NONE)
                    .get(
                            BakeCache.Kind.PREVIEW,
                            inputs -> inputs.add(stored.contentKey())
                                    .add(use.content)
                                    .add(halvings),
                            () -> {
                                decoded[0] = decoded[0] == null ? stored.decode() : decoded[0];
                                return ByteBuffer.wrap(MipChain.reduced(decoded[0], use.content, halvings)
                                        .rgba());
                            })
                    .get(small.rgba());
            chains.put(use, new MipChain(small, use.content, use.halvings));
        }
    }

    /** Halving a page more often than the source's images would make the pack look blurred, so only a huge one is. */
    private int atlasHalvings(Image page) {
        int likeTheSource = Math.min(sourceHalvings, halvings(page, 2 * side));
        return Math.min(MOST_HALVINGS_OF_AN_ATLAS, Math.max(likeTheSource, halvings(page, 4 * side)));
    }

    /** How often an image is halved until no side is longer than this. */
    private static int halvings(Image image, int longestSide) {
        int halvings = 0;
        while (Math.max(image.width(), image.height()) >> halvings > longestSide) {
            halvings++;
        }
        return halvings;
    }

    private Use use(String contentKey, Material material, TextureSlot slot, Texture texture) {
        Image image = texture.image();
        int maxLevel = texture.sampler().maxLevel();
        boolean atlas = texture.sampler().isAtlasPage();
        int halvings = Math.min(maxLevel, atlas ? atlasHalvings(image) : halvings(image, side));
        boolean seeThrough =
                slot == TextureSlot.BASE_COLOUR && material.surface().alphaMode() != AlphaMode.OPAQUE;
        MipChain.Content content = seeThrough
                ? MipChain.Content.SEE_THROUGH_COLOUR
                : slot.isSrgb() ? MipChain.Content.COLOUR : MipChain.Content.DATA;
        return new Use(contentKey, content, halvings);
    }
}
