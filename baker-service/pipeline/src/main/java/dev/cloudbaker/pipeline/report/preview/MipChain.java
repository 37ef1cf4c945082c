package dev.cloudbaker.pipeline.report.preview;

import dev.cloudbaker.pipeline.image.Halver;
import dev.cloudbaker.pipeline.image.ImageRole;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Resampler;
import dev.cloudbaker.pipeline.image.Srgb;
import dev.cloudbaker.pipeline.scene.Sampler;
import java.util.ArrayList;
import java.util.List;

/** An image's smaller mips, read as a GPU reads them: bilinear within the nearest level. */
final class MipChain {
    private static final float[] COLOUR_VALUES = new float[256];
    private static final float[] DATA_VALUES = new float[256];

    static {
        for (int i = 0; i < 256; i++) {
            COLOUR_VALUES[i] = Srgb.toLinear(i);
            DATA_VALUES[i] = i / 255f;
        }
    }

    /** What texels mean, which decides how they are averaged. */
    enum Content {
        DATA(ImageRole.DATA),
        COLOUR(ImageRole.COLOUR),
        /** Colour that counts as much as its alpha, so that what hides under zero alpha never shows. */
        SEE_THROUGH_COLOUR(ImageRole.COLOUR);

        private final ImageRole role;

        Content(ImageRole role) {
            this.role = role;
        }
    }

    private final float[] values;
    private final int firstLevel;
    private final Pixels[] levels;

    /** The mips from {@code firstLevel} down, given that level as it is {@link #reduced}. */
    MipChain(Pixels first, Content content, int firstLevel) {
        this.values = content == Content.DATA ? DATA_VALUES : COLOUR_VALUES;
        this.firstLevel = firstLevel;
        List<Pixels> chain = new ArrayList<>();
        Pixels level = first;
        chain.add(level);
        while (level.width() > 1 || level.height() > 1) {
            level = Halver.halve(level, content.role);
            chain.add(level);
        }
        this.levels = chain.toArray(Pixels[]::new);
    }

    int width() {
        return levels[0].width();
    }

    int height() {
        return levels[0].height();
    }

    /**
     * Writes linear red, green and blue.
     *
     * @param footprint the area of a pixel, in texels of the largest level that is kept
     */
    void sample(Sampler sampler, float u, float v, float footprint, float[] into) {
        int wanted = (Math.getExponent(footprint) + 1) >> 1;
        int last = Math.min(levels.length - 1, sampler.maxLevel() - firstLevel);
        Pixels level = levels[Math.max(0, Math.min(wanted, last))];
        float x = u * level.width() - 0.5f;
        float y = v * level.height() - 0.5f;
        if (sampler.nearest() && footprint < 1) {
            x = floor(x + 0.5f);
            y = floor(y + 0.5f);
        }
        int column = floor(x);
        int row = floor(y);
        float right = x - column;
        float down = y - row;
        int x0 = sampler.wrapS().texel(column, level.width());
        int x1 = sampler.wrapS().texel(column + 1, level.width());
        int y0 = sampler.wrapT().texel(row, level.height()) * level.width();
        int y1 = sampler.wrapT().texel(row + 1, level.height()) * level.width();
        byte[] rgba = level.rgba();
        int a = 4 * (y0 + x0);
        int b = 4 * (y0 + x1);
        int c = 4 * (y1 + x0);
        int d = 4 * (y1 + x1);
        for (int channel = 0; channel < 3; channel++) {
            float topLeft = values[rgba[a + channel] & 0xFF];
            float bottomLeft = values[rgba[c + channel] & 0xFF];
            float top = topLeft + (values[rgba[b + channel] & 0xFF] - topLeft) * right;
            into[channel] = top + (bottomLeft + (values[rgba[d + channel] & 0xFF] - bottomLeft) * right - top) * down;
        }
    }

    /** The nearest texel's alpha in the largest level kept, where a cut-out has not yet dissolved. */
    float alpha(Sampler sampler, float u, float v) {
        Pixels level = levels[0];
        int x = sampler.wrapS().texel(floor(u * level.width()), level.width());
        int y = sampler.wrapT().texel(floor(v * level.height()), level.height());
        return DATA_VALUES[level.get(x, y, 3)];
    }

    /** An image halved some number of times, and opaque unless it is see-through. */
    static Pixels reduced(Pixels image, Content content, int halvings) {
        if (content == Content.SEE_THROUGH_COLOUR) {
            return halvings == 0 ? image : reduced(Halver.halve(image, ImageRole.COLOUR), content, halvings - 1);
        }
        int width = Math.max(1, image.width() >> halvings);
        int height = Math.max(1, image.height() >> halvings);
        byte[] opaque = Resampler.box(image, width, height, content.role).rgba().clone();
        for (int at = 3; at < opaque.length; at += 4) {
            opaque[at] = (byte) 255;
        }
        return new Pixels(width, height, opaque);
    }

    private static int floor(float value) {
        int whole = (int) value;
        return value < whole ? whole - 1 : whole;
    }
}
