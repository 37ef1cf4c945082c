package dev.cloudbaker.pipeline.textureplan;

import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Role;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Sampler;
import dev.cloudbaker.pipeline.scene.Slot;
import dev.cloudbaker.pipeline.scene.Surface;
import dev.cloudbaker.pipeline.scene.Texture;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An image as it must be encoded for one kind of use. Uses that are equal share one texture in the pack.
 *
 * @param alphaCutoff the value in the image's own alpha at which a mask cuts
 * @param page whether it is an atlas or palette page, whose size is fixed
 */
public record TextureUse(Image image, Role role, Surface.AlphaMode alphaMode, float alphaCutoff, boolean page) {
    /** How a material uses the texture in one of its slots. */
    public static TextureUse of(Material material, Slot slot) {
        Texture texture = Objects.requireNonNull(material.textures().get(slot));
        Surface.AlphaMode mode = slot == Slot.BASE_COLOUR ? material.surface().alphaMode() : Surface.AlphaMode.OPAQUE;
        float cutoff = mode == Surface.AlphaMode.MASK
                ? Math.min(
                        1,
                        material.surface().alphaCutoff()
                                / Math.max(
                                        1e-3f, material.factors().baseColour().alpha()))
                : 0.5f;
        return new TextureUse(
                texture.image(), role(slot), mode, cutoff, texture.sampler().maxLevel() < Sampler.ALL_LEVELS);
    }

    /** The uses of all a material's slots. */
    public static Stream<TextureUse> allOf(Material material) {
        return material.textures().keySet().stream().map(slot -> of(material, slot));
    }

    /** How a particle uses its image. */
    public static TextureUse ofParticle(Image image) {
        return new TextureUse(image, Role.COLOUR, Surface.AlphaMode.BLEND, 0.5f, false);
    }

    public static Role role(Slot slot) {
        return slot.isSrgb() ? Role.COLOUR : slot == Slot.NORMAL ? Role.NORMAL : Role.DATA;
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof TextureUse other
                && image.contentKey().equals(other.image.contentKey())
                && role == other.role
                && alphaMode == other.alphaMode
                && Float.compare(alphaCutoff, other.alphaCutoff) == 0
                && page == other.page;
    }

    @Override
    public int hashCode() {
        return image.contentKey().hashCode() + role.ordinal();
    }
}
