package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.Role;
import dev.cloudbaker.server.http.Problem;
import dev.cloudbaker.server.queue.BakeQueue;
import dev.cloudbaker.server.storage.Blob;
import dev.cloudbaker.server.storage.Blobs;
import dev.cloudbaker.server.storage.Database;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Takes an upload in. When it returns, the file is stored, and its version and its job are committed together. */
@Singleton
public final class Uploads {
    private final Database database;
    private final Blobs blobs;
    private final BakeQueue queue;
    private final List<UploadGuard> guards;
    private final long largestBytes;

    public Uploads(Database database, Blobs blobs, BakeQueue queue, Profile profile, @All List<UploadGuard> guards) {
        this.database = database;
        this.blobs = blobs;
        this.queue = queue;
        this.guards = guards;
        this.largestBytes = profile.limits().uploadBytes();
    }

    /** An upload whose Idempotency-Key another one has too. */
    public record Earlier(String modId, int version, String requestHash) {
        UploadReceipt answerTo(String repeatHash) {
            if (!repeatHash.equals(requestHash)) {
                throw new Problem(
                        422,
                        "An earlier upload with this Idempotency-Key arrived, and is version " + version + " of "
                                + modId + ". Use a new key for another one");
            }
            return new UploadReceipt(modId, version);
        }
    }

    /** The size of the largest upload that is taken. */
    public long largestBytes() {
        return largestBytes;
    }

    /** Adds a version to a mod, or makes a new mod if {@code modId} is null. */
    public UploadReceipt accept(Account uploader, @Nullable String modId, StoredUpload upload) throws IOException {
        long bytes = Files.size(upload.file());
        if (bytes == 0) {
            throw Problem.badRequest(upload.fileName() + " is empty. Export it again");
        }
        if (bytes > largestBytes) {
            throw Problem.uploadTooLarge(largestBytes);
        }
        Optional<Earlier> repeated = database.query(handle -> rehearse(handle, uploader, modId, upload, bytes));
        if (repeated.isPresent()) {
            return repeated.get().answerTo(requestHash(modId, Digests.sha256(upload.file()), upload));
        }
        Blob source = blobs.put(upload.file());
        String requestHash = requestHash(modId, source.hash(), upload);
        return database.transaction(handle -> {
            Optional<Earlier> overtaken = admit(handle, uploader, upload, bytes);
            if (overtaken.isPresent()) {
                return overtaken.get().answerTo(requestHash);
            }
            Mod mod = target(
                    handle,
                    modId == null ? Mods.create(handle, uploader, upload.workingName()) : modId,
                    uploader,
                    upload);
            UploadReceipt receipt = new UploadReceipt(mod.id(), nextVersion(handle, mod.id()));
            handle.createUpdate("""
                            INSERT INTO versions (mod_id, version, uploader_id, source_hash, file_name, name, author, description,
                                type, fit, draft, idempotency_key, request_hash, sent_name, sent_author, sent_description, sent_fit,
                                by_admin)
                            VALUES (:id, :version, :uploader, :source, :sent.fileName, :name, :author, :description,
                                :type, :fit, :sent.draft, :sent.idempotencyKey, :request,
                                CAST(:said.name AS VARCHAR) IS NOT NULL, CAST(:said.author AS VARCHAR) IS NOT NULL,
                                CAST(:said.description AS VARCHAR) IS NOT NULL, CAST(:said.fit AS BOOLEAN) IS NOT NULL, :byAdmin)""")
                    .bindMethods("said", upload.said())
                    .bindMethods(receipt)
                    .bindMethods(Identities.sentWith(handle, mod, receipt.version(), upload.said(), upload.draft()))
                    .bindMethods("sent", upload)
                    .bind("uploader", uploader.id())
                    .bind("byAdmin", uploader.role() == Role.ADMIN)
                    .bind("source", source.hash())
                    .bind("request", requestHash)
                    .execute();
            if (upload.rights()) {
                ModChanges.recordRights(handle, mod.id(), receipt.version(), uploader);
            }
            queue.addUpload(handle, receipt.id(), receipt.version(), uploader.id());
            return receipt;
        });
    }

    /** Refuses now what would be refused later, so that no refused file is stored. Finds the upload that this repeats. */
    private Optional<Earlier> rehearse(
            Handle handle, Account uploader, @Nullable String modId, StoredUpload upload, long bytes) {
        handle.begin();
        try {
            Optional<Earlier> first = admit(handle, uploader, upload, bytes);
            if (first.isEmpty() && modId != null) {
                target(handle, modId, uploader, upload);
            }
            return first;
        } finally {
            handle.rollback();
        }
    }

    /** The upload that this one repeats, or else nothing, once the guards have let it in. */
    private Optional<Earlier> admit(Handle handle, Account uploader, StoredUpload upload, long bytes) {
        // One upload of an account at a time, so that repeats, limits and turns are counted exactly.
        handle.select("SELECT id FROM accounts WHERE id = ? FOR UPDATE", uploader.id())
                .mapTo(String.class)
                .one();
        Optional<Earlier> first = Optional.ofNullable(upload.idempotencyKey())
                .flatMap(key -> handle.select(
                                "SELECT * FROM versions WHERE uploader_id = ? AND idempotency_key = ?",
                                uploader.id(),
                                key)
                        .mapTo(Earlier.class)
                        .findOne());
        if (first.isEmpty()) {
            guards.forEach(guard -> guard.admit(handle, uploader, bytes));
        }
        return first;
    }

    private static String requestHash(@Nullable String modId, String sourceHash, StoredUpload upload) {
        return Digests.sha256(ByteBuffer.wrap(
                Json.bytes(Arrays.asList(modId, sourceHash, upload.said(), upload.draft(), upload.rights()))));
    }

    /** The mod, locked, if it can take this upload. */
    private static Mod target(Handle handle, String modId, Account uploader, StoredUpload upload) {
        Mod mod = Mods.changeable(handle, modId, uploader);
        Optional.ofNullable(upload.said().type()).flatMap(mod::conflictWith).ifPresent(conflict -> {
            throw new Problem(409, conflict);
        });
        return mod;
    }

    static int nextVersion(Handle handle, String modId) {
        return handle.select("SELECT COALESCE(MAX(version), 0) + 1 FROM versions WHERE mod_id = ?", modId)
                .mapTo(Integer.class)
                .one();
    }
}
