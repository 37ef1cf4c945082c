package dev.cloudbaker.pipeline.texture.bc7;

import dev.cloudbaker.pack.block.Bc7Mode;
import dev.cloudbaker.pipeline.texture.bc7.Precision.Parity;

/** A BC7 mode as the encoder uses it. */
final class Layout {
    static final Layout THREE_COARSE_ENDS = new Layout(0, false, false);
    static final Layout TWO_FINE_STEPS = new Layout(1, false, false);
    static final Layout THREE = new Layout(2, false, false);
    static final Layout TWO_FINE_ENDS = new Layout(3, false, false);
    static final Layout APART_FINE_CHANNEL = new Layout(4, false, false);
    static final Layout APART_FINE_REST = new Layout(4, true, false);
    static final Layout APART_FINE_ENDS = new Layout(5, false, false);
    static final Layout ONE_OPAQUE = new Layout(6, false, true);
    static final Layout ONE = new Layout(6, false, false);
    static final Layout TWO_WITH_ALPHA = new Layout(7, false, false);

    final Bc7Mode mode;

    /** Whether the second, longer indices serve the three channels rather than the one apart. */
    final boolean swapped;

    /** The channels that the lines stand for, with 0xFFFF in each. */
    final long channels;

    final Precision precision;

    /** Of the channel that has indices of its own, if there is one. */
    final Precision apartPrecision;

    private Layout(int number, boolean swapped, boolean opaque) {
        this.mode = Bc7Mode.of(number);
        this.swapped = swapped;
        this.channels = opaque || mode.alphaBits() == 0 ? -1L >>> 16 : -1L;
        Parity parity = opaque ? Parity.ODD : Parity.values()[mode.parityBits()];
        this.precision = new Precision(mode.colourBits(), parity, swapped ? mode.secondIndexBits() : mode.indexBits());
        this.apartPrecision = mode.secondIndexBits() == 0
                ? precision
                : new Precision(mode.alphaBits(), Parity.NONE, swapped ? mode.indexBits() : mode.secondIndexBits());
    }

    boolean hasChannelApart() {
        return mode.secondIndexBits() > 0;
    }
}
