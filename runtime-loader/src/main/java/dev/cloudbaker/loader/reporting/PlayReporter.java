package dev.cloudbaker.loader.reporting;

import dev.cloudbaker.loader.service.Service;
import dev.cloudbaker.loader.service.ServiceException;
import dev.cloudbaker.pack.play.PlayReport;
import dev.cloudbaker.pack.profile.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Sends one report for each song, on a thread of its own and only between songs. A report stays on disk until the
 * service has it, and is tried again after each later song; its id makes it count once.
 */
public final class PlayReporter implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(PlayReporter.class.getName());

    /** The report itself is at fault, so sending it again cannot help. */
    private static final Set<Integer> NEVER_ACCEPTED = Set.of(400, 409, 410, 413, 422);

    private final Spool spool;
    private final Device device;
    private final ExecutorService sender = Executors.newSingleThreadExecutor(work -> {
        Thread daemon = new Thread(work, "play-reporter");
        daemon.setDaemon(true);
        return daemon;
    });
    private volatile boolean enabled = true;
    private volatile boolean inSong;
    private long quietUntilNanos = System.nanoTime();

    /** A reporter that keeps its device token and unsent reports under this folder. It sends nothing yet. */
    public PlayReporter(Service service, Path folder) {
        Path own = folder.resolve(service.folderName());
        spool = new Spool(own);
        device = new Device(service, own.resolve("device.json"));
    }

    /** Turns reporting on or off. Turning it off also deletes the unsent reports and the device token. */
    public synchronized void setEnabled(boolean on) throws IOException {
        enabled = on;
        if (!on) {
            spool.clear();
            device.forget();
        }
    }

    /** Starts no request from now until the song ends. */
    public void songStarted() {
        inSong = true;
    }

    /**
     * Saves the song's report, then sends all that wait, in the background. A failure is logged and never thrown, since
     * the game can do nothing about it.
     *
     * @return how many are left unsent, once this attempt is over
     */
    public synchronized CompletableFuture<Integer> songEnded(PlayReport report) {
        try {
            if (enabled) {
                spool.add(report);
            }
        } catch (IOException e) {
            LOG.log(Level.WARNING, "A play report could not be saved", e);
        }
        return sendWaiting();
    }

    /**
     * Says that no song is playing, and sends what waits, in the background. Call it when the game starts, and after a
     * song that has no report.
     *
     * @return how many are left unsent, once this attempt is over
     */
    public CompletableFuture<Integer> sendWaiting() {
        inSong = false;
        return CompletableFuture.supplyAsync(this::send, sender);
    }

    /** Passes a player's complaint to the moderators. It blocks, and is sent even when reporting is off. */
    public void flag(String modId, int version, Platform platform, String reason) throws IOException {
        device.post(
                "/mods/" + Service.encode(modId) + "/versions/" + version + "/flags",
                Map.of("platform", platform, "reason", reason));
    }

    /** Lets the thread end. What is unsent stays on disk for the next run. */
    @Override
    public void close() {
        sender.shutdown();
    }

    private int send() {
        try {
            for (Path file : spool.waiting()) {
                if (!enabled || inSong || System.nanoTime() - quietUntilNanos < 0) {
                    break;
                }
                sendOne(file);
            }
        } catch (ServiceException e) {
            quietUntilNanos = System.nanoTime() + e.retryAfter().toNanos();
            LOG.log(Level.FINE, "Play reports will be sent later", e);
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Play reports could not be sent", e);
        }
        return spool.waiting().size();
    }

    private void sendOne(Path file) throws IOException {
        Optional<PlayReport> report = spool.read(file);
        try {
            if (report.isPresent()) {
                device.post("/plays", report.get());
            }
        } catch (ServiceException e) {
            if (!NEVER_ACCEPTED.contains(e.status())) {
                throw e;
            }
            LOG.log(Level.WARNING, "The service refused a play report: {0}", e.getMessage());
        }
        Files.deleteIfExists(file);
    }
}
