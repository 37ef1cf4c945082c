package dev.cloudbaker.pipeline.image;

/**
 * Gives wholly transparent texels the colour of the visible ones nearby, so that filtering draws no halo. The ring
 * around what is visible is filled first; the rest takes its colour from the same steps at half the size.
 */
public final class ColourSpread {
    private static final byte UNKNOWN = 0;
    private static final byte KNOWN = 1;
    private static final byte RING = 2;

    private ColourSpread() {}

    /** Changes the pixels in place and returns them. Alpha, and the colour of every other texel, stay. */
    public static Pixels apply(Pixels pixels) {
        byte[] state = new byte[pixels.width() * pixels.height()];
        int known = 0;
        for (int texel = 0; texel < state.length; texel++) {
            state[texel] = pixels.rgba()[4 * texel + 3] == 0 ? UNKNOWN : KNOWN;
            known += state[texel];
        }
        if (known > 0 && known < state.length) {
            fill(pixels, state);
        }
        return pixels;
    }

    private static void fill(Pixels pixels, byte[] state) {
        int width = pixels.width();
        if (!addRing(pixels, state)) {
            return;
        }
        Pixels half = Pixels.blank((width + 1) / 2, (pixels.height() + 1) / 2);
        byte[] halfState = new byte[half.width() * half.height()];
        for (int y = 0; y < pixels.height(); y++) {
            for (int x = 0; x < width; x++) {
                int parent = y / 2 * half.width() + x / 2;
                if (state[y * width + x] != UNKNOWN && halfState[parent] == UNKNOWN) {
                    halfState[parent] = KNOWN;
                    copyColour(pixels, y * width + x, half, parent);
                }
            }
        }
        fill(half, halfState);
        for (int y = 0; y < pixels.height(); y++) {
            for (int x = 0; x < width; x++) {
                if (state[y * width + x] == UNKNOWN) {
                    copyColour(half, y / 2 * half.width() + x / 2, pixels, y * width + x);
                }
            }
        }
    }

    /** Returns whether any texel is still unknown. */
    private static boolean addRing(Pixels pixels, byte[] state) {
        boolean remains = false;
        for (int y = 0; y < pixels.height(); y++) {
            for (int x = 0; x < pixels.width(); x++) {
                remains |= state[y * pixels.width() + x] == UNKNOWN && !averageNeighbours(pixels, state, x, y);
            }
        }
        return remains;
    }

    private static boolean averageNeighbours(Pixels pixels, byte[] state, int x, int y) {
        int width = pixels.width();
        byte[] rgba = pixels.rgba();
        int count = 0;
        int red = 0;
        int green = 0;
        int blue = 0;
        for (int row = Math.max(0, y - 1); row <= Math.min(pixels.height() - 1, y + 1); row++) {
            int last = row * width + Math.min(width - 1, x + 1);
            for (int texel = row * width + Math.max(0, x - 1); texel <= last; texel++) {
                if (state[texel] == KNOWN) {
                    count++;
                    red += rgba[4 * texel] & 0xFF;
                    green += rgba[4 * texel + 1] & 0xFF;
                    blue += rgba[4 * texel + 2] & 0xFF;
                }
            }
        }
        if (count > 0) {
            int texel = y * width + x;
            state[texel] = RING;
            rgba[4 * texel] = (byte) (red / count);
            rgba[4 * texel + 1] = (byte) (green / count);
            rgba[4 * texel + 2] = (byte) (blue / count);
        }
        return count > 0;
    }

    private static void copyColour(Pixels from, int fromTexel, Pixels to, int toTexel) {
        for (int channel = 0; channel < 3; channel++) {
            to.rgba()[4 * toTexel + channel] = from.rgba()[4 * fromTexel + channel];
        }
    }
}
