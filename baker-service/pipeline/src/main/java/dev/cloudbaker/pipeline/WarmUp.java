package dev.cloudbaker.pipeline;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.BakeProgress;
import dev.cloudbaker.contract.job.BakeStage;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;

/** Bakes a generated model a few times, so that a process has loaded and compiled the bake before its job arrives. */
final class WarmUp {
    private static final List<ModType> ROUNDS =
            List.of(ModType.AVATAR, ModType.SKIN, ModType.AVATAR, ModType.ENVIRONMENT, ModType.SKIN, ModType.AVATAR);

    private final AtomicReference<BakeStage> stage = new AtomicReference<>(BakeStage.INTAKE);
    private volatile boolean stopped;

    /** Returns when the rounds are done, or soon after {@link #stop}. It leaves no file. */
    void run() throws IOException {
        try (BakeFolder folder = BakeFolder.open()) {
            Path upload = WarmUpModel.write(folder.folder("upload"));
            for (int round = 0; round < ROUNDS.size(); round++) {
                BakeOrder order = new BakeOrder(
                        "warm-up",
                        1,
                        null,
                        ROUNDS.get(round),
                        null,
                        List.of(Platform.values()),
                        Profiles.defaults(),
                        new BakeOrder.Hosting(null, null, null));
                // An order arrives as JSON. A shared cache would spare the later rounds what is to be compiled.
                new Baker(folder.folder("cache" + round), this::reached)
                        .bake(
                                upload,
                                Json.MAPPER.readValue(Json.bytes(order), BakeOrder.class),
                                folder.folder("out" + round));
            }
        } catch (CancellationException jobArrived) {
            return;
        }
        // The heap shrinks to what a waiting process needs.
        System.gc();
    }

    /** Does not wait. */
    void stop() {
        stopped = true;
    }

    boolean isStopped() {
        return stopped;
    }

    /** It stops only between two stages, when no other thread is using what the bake then frees. */
    private void reached(BakeProgress progress) {
        if (stage.getAndSet(progress.stage()) != progress.stage() && stopped) {
            throw new CancellationException();
        }
        Json.bytes(progress);
    }
}
