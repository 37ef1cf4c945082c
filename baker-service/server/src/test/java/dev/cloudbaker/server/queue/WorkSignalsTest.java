package dev.cloudbaker.server.queue;

import static org.awaitility.Awaitility.await;

import dev.cloudbaker.server.harness.Postgres;
import dev.cloudbaker.server.harness.Service;
import dev.cloudbaker.server.storage.Database;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class WorkSignalsTest {
    @Test
    void workThatOneProcessQueuesWakesAnother() throws IOException {
        try (Database database = Postgres.shared().open(Postgres.shared().createDatabase())) {
            AtomicBoolean woken = new AtomicBoolean();
            WorkSignals.listen(database, Lane.SIGN, () -> woken.set(true));

            await().atMost(Service.PATIENCE).until(() -> {
                database.change(handle -> new BakeQueue().addSigning(handle, 1));
                return woken.get();
            });
        }
    }
}
