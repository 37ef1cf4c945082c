package dev.cloudbaker.loader.monitor;

import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.logging.Logger;

/**
 * How a {@link FrameMonitor} measures.
 *
 * @param displayHz the display's refresh rate, which sets the deadline for missed frames
 * @param clock nanoseconds from any origin
 * @param log takes strikes and the summary line of every 30 seconds, never during a frame on the frame thread
 */
public record MonitorSettings(
        double displayHz, Detail detail, LongSupplier clock, RuntimeProbe probe, Consumer<String> log) {

    /** How much is recorded. */
    public enum Detail {
        /** Whole frames; scopes are off. */
        FRAMES,
        SCOPES,
        /** Also every scope's start and end, for a Chrome trace. Reserves 20 MB. */
        TRACE
    }

    public MonitorSettings {
        if (!(displayHz >= 1 && displayHz <= 1000)) {
            throw new IllegalArgumentException("displayHz is " + displayHz + ", and must be between 1 and 1000");
        }
    }

    /** Scopes on, the system's clock, and {@code java.util.logging}. On a desktop, pass a {@code JvmProbe}. */
    public static MonitorSettings of(double displayHz, RuntimeProbe probe) {
        Logger logger = Logger.getLogger(MonitorSettings.class.getPackage().getName());
        return new MonitorSettings(displayHz, Detail.SCOPES, System::nanoTime, probe, logger::info);
    }

    public MonitorSettings withDetail(Detail other) {
        return new MonitorSettings(displayHz, other, clock, probe, log);
    }

    public MonitorSettings withClock(LongSupplier other) {
        return new MonitorSettings(displayHz, detail, other, probe, log);
    }

    public MonitorSettings withLog(Consumer<String> other) {
        return new MonitorSettings(displayHz, detail, clock, probe, other);
    }
}
