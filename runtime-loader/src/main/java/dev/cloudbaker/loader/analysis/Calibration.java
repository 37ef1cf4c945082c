package dev.cloudbaker.loader.analysis;

import java.util.Arrays;

/** A fixed workload, whose time says how fast this machine is just now. Changing it makes old runs incomparable. */
public final class Calibration {
    private static final int TABLE_SIZE = 1 << 16;
    private static final int STEPS = 2_000_000;
    private static final int WARM_UP_ROUNDS = 3;
    private static final int ROUNDS = 7;

    private Calibration() {}

    /** The median time of the workload, in milliseconds. It takes about a tenth of a second: never during a song. */
    public static double measureMs() {
        int[] table = new int[TABLE_SIZE];
        long[] nanos = new long[ROUNDS];
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            long start = System.nanoTime();
            work(table);
            nanos[Math.max(0, round)] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        return Math.round(nanos[ROUNDS / 2] / 1e3) / 1e3;
    }

    /** Each step needs the one before, so no compiler can skip or vectorise it. */
    private static void work(int[] table) {
        int state = 1;
        for (int step = 0; step < STEPS; step++) {
            int slot = state >>> 16;
            state = state * 1_664_525 + 1_013_904_223 + table[slot];
            table[slot] = state;
        }
    }
}
