package dev.cloudbaker.server.bake;

import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.account.Role;
import dev.cloudbaker.server.http.Problem;
import dev.cloudbaker.server.mod.UploadGuard;
import dev.cloudbaker.server.sandbox.BakeLauncher;
import dev.cloudbaker.server.setup.Settings;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import org.jdbi.v3.core.Handle;

/**
 * Without a sandbox, lets only an admin's uploads be baked. Where a request came from proves nothing, since a proxy on
 * this machine can look exactly like a local client.
 */
@Singleton
class SandboxGuard implements UploadGuard {
    static final String REASON =
            "This service has no sandbox for its bakes, so it bakes only what an admin uploads. Its"
                    + " operator must install bubblewrap and allow user namespaces, or accept the risk with baker.bake.allow-unsandboxed=true";

    private final Settings settings;
    private final Instance<BakeLauncher> launcher;

    SandboxGuard(Settings settings, Instance<BakeLauncher> launcher) {
        this.settings = settings;
        this.launcher = launcher;
    }

    @Override
    public void admit(Handle handle, Account uploader, long bytes) {
        if (uploader.role() != Role.ADMIN && bakesOnlyForAdmins()) {
            throw Problem.forbidden(REASON);
        }
    }

    /** Asked again before each bake: the upload may have arrived while there was a sandbox. */
    boolean allows(Bake bake) {
        return bake.byAdmin() || !bakesOnlyForAdmins();
    }

    private boolean bakesOnlyForAdmins() {
        return settings.bakes()
                && !settings.bake().allowUnsandboxed()
                && !launcher.get().confines();
    }
}
