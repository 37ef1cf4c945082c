package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.api.PackStatus;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What is to become of a held pack. */
record Ruling(PackStatus status, @Nullable String reason) {
    /** Gives it to the pack. False if that changes nothing. */
    boolean record(Handle handle, StoredPack pack) {
        handle.execute("UPDATE packs SET status = ?, reason = ? WHERE hash = ?", status, reason, pack.hash());
        if (status != PackStatus.HELD) {
            Hold.replace(handle, pack.hash(), List.of());
        }
        return !equals(new Ruling(pack.status(), pack.reason()));
    }
}
