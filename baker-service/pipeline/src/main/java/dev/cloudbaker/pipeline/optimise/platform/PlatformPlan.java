package dev.cloudbaker.pipeline.optimise.platform;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pipeline.optimise.lod.LodChain;
import dev.cloudbaker.pipeline.optimise.visibility.EyeBox;
import dev.cloudbaker.pipeline.staging.Staging;
import dev.cloudbaker.pipeline.texture.plan.TextureSizes;
import java.util.Map;

/**
 * What one platform's pack is to be made of.
 *
 * @param outlines whether toon outlines are drawn
 */
public record PlatformPlan(Staging staging, LodChain lods, TextureSizes sizes, int startingLod, boolean outlines) {
    /** Metres from which each type of mod is looked at: hands and faces at arm's length. */
    private static final Map<ModType, Float> VIEWING_METRES = Map.of(ModType.ENVIRONMENT, 4f, ModType.COSMETIC, 2f);

    private static final float ARM_METRES = 0.7f;

    public PlatformPlan(Staging staging, LodChain lods, TextureSizes sizes, int startingLod) {
        this(staging, lods, sizes, startingLod, true);
    }

    public PlatformProfile platform() {
        return sizes.platform();
    }

    PlatformPlan with(LodChain other) {
        return new PlatformPlan(staging, other, sizes, startingLod, outlines);
    }

    PlatformPlan with(TextureSizes other) {
        return new PlatformPlan(staging, lods, other, startingLod, outlines);
    }

    PlatformPlan startingAt(int lod) {
        return new PlatformPlan(staging, lods.startingAt(lod), sizes, lod, outlines);
    }

    PlatformPlan withoutOutlines() {
        return new PlatformPlan(staging, lods, sizes, startingLod, false);
    }

    /** The creator's units that one pixel of a headset covers, from where this type of mod is looked at. */
    float pixel() {
        return VIEWING_METRES.getOrDefault(staging.spec().type(), ARM_METRES)
                / EyeBox.PIXELS_PER_RADIAN
                / staging.scale();
    }
}
