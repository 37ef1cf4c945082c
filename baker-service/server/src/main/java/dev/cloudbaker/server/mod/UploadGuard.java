package dev.cloudbaker.server.mod;

import dev.cloudbaker.server.account.Account;
import org.jdbi.v3.core.Handle;

/** A limit on what an account uploads. Every bean of this type is asked, and refuses by throwing a {@code Problem}. */
public interface UploadGuard {
    /**
     * Asked within the upload's transaction, with the uploader's row locked, before the version is added, and
     * before that in one that is rolled back. A repeat by {@code Idempotency-Key} is not put to it.
     */
    void admit(Handle handle, Account uploader, long bytes);
}
