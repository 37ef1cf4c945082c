package dev.cloudbaker.server.account;

import dev.cloudbaker.pack.api.DeviceToken;
import dev.cloudbaker.server.storage.Database;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;

/** Games' anonymous tokens. A device is a random id and nothing else. */
@Singleton
public final class Devices {
    static final String PREFIX = "cbd_";

    private final Database database;

    public Devices(Database database) {
        this.database = database;
    }

    public DeviceToken issue() {
        String token = Secrets.generate(PREFIX);
        database.change(handle -> handle.execute(
                "INSERT INTO devices (id, hash) VALUES (?, ?)",
                UUID.randomUUID().toString(),
                Secrets.hash(token)));
        return new DeviceToken(token);
    }

    Optional<String> idOf(String token) {
        return database.query(handle -> handle.select("SELECT id FROM devices WHERE hash = ?", Secrets.hash(token))
                .mapTo(String.class)
                .findOne());
    }
}
