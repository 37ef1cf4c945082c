package dev.cloudbaker.pipeline.report.preview;

/**
 * Which triangles each sample sees: the nearest solid one, and the nearest few blended ones in order. Nothing is
 * shaded until all is drawn, so hidden surfaces cost little. Nearness is one over depth, and 0 where nothing is.
 */
final class SampleBuffer {
    /** Samples along a pixel's side. */
    static final int GRID = 2;

    static final int BLENDED_LAYERS = 4;

    /** Of two surfaces in one plane the first drawn wins, whichever way their depths were rounded. */
    static final float TIE = 1.00001f;

    final int width;
    final int height;
    final float[] nearness;
    final long[] triangles;
    float[] blendedNearness = {};
    float[] blendedAlpha = {};
    private byte[] blendedOrders = {};
    long[] blendedTriangles = {};

    SampleBuffer(PreviewCamera.Lens lens) {
        width = GRID * lens.width();
        height = GRID * lens.height();
        nearness = new float[width * height];
        triangles = new long[width * height];
    }

    static long id(int part, int triangle) {
        return (long) part << 32 | triangle;
    }

    static int part(long id) {
        return (int) (id >> 32);
    }

    static int triangle(long id) {
        return (int) id;
    }

    boolean wouldShow(int sample, float near) {
        return near > nearness[sample] * TIE;
    }

    void putSolid(int sample, float near, long id) {
        nearness[sample] = near;
        triangles[sample] = id;
    }

    boolean hasBlended() {
        return blendedNearness.length > 0;
    }

    /** Sorts a blended surface in among the sample's others. The lowest drops out when there are too many. */
    void putBlended(int sample, float near, long id, float alpha, int renderOrder) {
        if (!hasBlended()) {
            blendedNearness = new float[BLENDED_LAYERS * nearness.length];
            blendedAlpha = new float[blendedNearness.length];
            blendedOrders = new byte[blendedNearness.length];
            blendedTriangles = new long[blendedNearness.length];
        }
        int first = BLENDED_LAYERS * sample;
        int at = first + BLENDED_LAYERS - 1;
        if (!covers(at, near, id, renderOrder)) {
            return;
        }
        for (; at > first && covers(at - 1, near, id, renderOrder); at--) {
            blendedNearness[at] = blendedNearness[at - 1];
            blendedAlpha[at] = blendedAlpha[at - 1];
            blendedOrders[at] = blendedOrders[at - 1];
            blendedTriangles[at] = blendedTriangles[at - 1];
        }
        blendedNearness[at] = near;
        blendedAlpha[at] = alpha;
        blendedOrders[at] = (byte) renderOrder;
        blendedTriangles[at] = id;
    }

    /** Whether a new surface lies over a layer. Within a part that states an order, the later triangle does. */
    private boolean covers(int layer, float near, long id, int renderOrder) {
        if (blendedNearness[layer] > 0 && renderOrder != blendedOrders[layer]) {
            return renderOrder > blendedOrders[layer];
        }
        return near > blendedNearness[layer] || (renderOrder != 0 && part(id) == part(blendedTriangles[layer]));
    }
}
