package dev.cloudbaker.loader.monitor;

import dev.cloudbaker.pack.play.ActivePack;
import dev.cloudbaker.pack.play.FirstUse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Times the frames of one play after another. Call it on the frame thread only. Between {@link #startPlay} and {@link
 * #finishPlay} nothing here allocates, locks or logs; outside a play, the per-frame calls do nothing.
 */
public final class FrameMonitor implements AutoCloseable {
    private static final int TRACE_EVENTS = 1_000_000;

    private final MonitorSettings settings;
    private final ScopeNames names = new ScopeNames();
    private final TraceBuffer trace;
    private final ScopeStack stack;
    private final boolean scopesOn;
    private @Nullable Play latest;
    private @Nullable Recorder recorder;
    private boolean inFrame;
    private boolean paused;

    public FrameMonitor(MonitorSettings settings) {
        this.settings = settings;
        scopesOn = settings.detail() != MonitorSettings.Detail.FRAMES;
        trace = new TraceBuffer(settings.detail() == MonitorSettings.Detail.TRACE ? TRACE_EVENTS : 0);
        stack = new ScopeStack(settings.clock(), trace);
    }

    /** The scope of this name. Get scopes before the play, and keep them. */
    public Scope scope(String name) {
        return new Scope(stack, names.indexOf(name));
    }

    /** Starts a play, whose strikes count against these packs. One that is under way is abandoned. */
    public void startPlay(List<ActivePack> packs) {
        Rehearsal.runOnce(settings.probe());
        begin(packs);
    }

    void begin(List<ActivePack> packs) {
        close();
        trace.clear();
        latest = new Play(settings, stack, names.all, packs);
        recorder = latest.recorder;
        paused = false;
    }

    /** Starts a frame's work, at this point of the song. */
    public void beginFrame(double songSeconds) {
        if (recorder != null && !paused) {
            recorder.beginFrame(songSeconds);
            inFrame = true;
            stack.on = scopesOn;
        }
    }

    /** Ends a frame's work. Call it after any wait for the GPU, and before the wait for vsync. */
    public void endFrame() {
        if (recorder != null && inFrame) {
            leaveFrame();
            recorder.endFrame(names.count);
        }
    }

    /** Marks the start of a wait for the GPU, such as a fence or {@code glFinish}. It counts as work. */
    public void beginGpuWait() {
        if (inFrame) {
            stack.push(ScopeStack.GPU_WAIT);
        }
    }

    public void endGpuWait() {
        if (inFrame) {
            stack.pop(ScopeStack.GPU_WAIT);
        }
    }

    /** Gives the GPU's own time for a frame, as the latest timer query has it. The longer of CPU and GPU counts. */
    public void gpuTime(long nanos) {
        if (recorder != null && inFrame) {
            recorder.gpuTime(nanos);
        }
    }

    /** Counts work that should have been done before the play. Between frames, it goes with the next one. */
    public void firstUse(FirstUse.Kind kind, String name) {
        if (recorder != null) {
            recorder.firstUse(kind, name);
        }
    }

    /** Stops timing frames, the one under way included, until {@link #resume}. */
    public void pause() {
        paused = true;
        leaveFrame();
    }

    public void resume() {
        paused = false;
    }

    /** Ends the play that was started, and sums it up. */
    public RunSummary finishPlay() {
        leaveFrame();
        recorder = null;
        return Objects.requireNonNull(latest).finish();
    }

    /** Writes the finished play as a Chrome trace. It has frames and scopes only with {@code Detail.TRACE}. */
    public void writeTrace(Path file) throws IOException {
        Play play = Objects.requireNonNull(latest);
        ChromeTrace.write(file, trace, names.all, play.strikes, play.recorder.startedAt);
    }

    /** Abandons a play that is under way. The monitor can start another. */
    @Override
    public void close() {
        if (recorder != null) {
            finishPlay();
        }
    }

    private void leaveFrame() {
        inFrame = false;
        stack.on = false;
    }
}
