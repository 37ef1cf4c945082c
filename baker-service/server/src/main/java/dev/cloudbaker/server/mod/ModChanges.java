package dev.cloudbaker.server.mod;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.server.account.Account;
import dev.cloudbaker.server.http.Problem;
import dev.cloudbaker.server.queue.Upgrades;
import dev.cloudbaker.server.storage.Database;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What a mod's owner or an admin does to it besides uploading. Doing any of it twice is doing it once. */
@Singleton
public final class ModChanges {
    private final Database database;
    private final Publishing publishing;
    private final Upgrades upgrades;

    ModChanges(Database database, Publishing publishing, Upgrades upgrades) {
        this.database = database;
        this.publishing = publishing;
        this.upgrades = upgrades;
    }

    public void edit(Account account, String modId, ModEdit sent) {
        edit(account, modId, sent.validated(), (mod, edit) -> edit);
    }

    /** A form sends every field. One that it left as it was states nothing, so a later upload can still fill it in. */
    public void editByForm(Account account, String modId, ModEdit form) {
        edit(
                account,
                modId,
                form.validated(),
                (mod, edit) -> new ModEdit(
                        ifChanged(mod.name(), edit.name()),
                        ifChanged(mod.author(), edit.author()),
                        ifChanged(mod.description(), edit.description()),
                        edit.fit(),
                        edit.type()));
    }

    private static @Nullable String ifChanged(@Nullable String shown, @Nullable String sent) {
        return Objects.requireNonNullElse(shown, "").equals(sent) ? null : sent;
    }

    private void edit(Account account, String modId, ModEdit sent, BiFunction<Mod, ModEdit, ModEdit> meant) {
        database.change(handle -> {
            Mod mod = Mods.changeable(handle, modId, account);
            ModEdit edit = meant.apply(mod, sent);
            ModType type = edit.type();
            if (type != null && type != mod.type()) {
                throw new Problem(
                        409, mod.conflictWith(type).orElse("A type needs a bake. Send it with a new version"));
            }
            Identities.edit(handle, modId, edit);
        });
    }

    /** Ends a draft, baked or not. Its packs are then published or held, as any new ones. */
    public void publish(Account account, String modId, int version) {
        changeVersion(account, modId, version, handle -> {
            if (handle.execute(
                            "UPDATE versions SET draft = FALSE WHERE mod_id = ? AND version = ? AND draft",
                            modId,
                            version)
                    > 0) {
                Identities.endDraft(handle, Mods.lock(handle, modId), version);
                // Its time in the queue starts now.
                handle.execute(
                        "UPDATE holds SET opened_at = CURRENT_TIMESTAMP WHERE pack_hash IN (SELECT hash FROM packs WHERE mod_id = ? AND version = ?)",
                        modId,
                        version);
            }
        });
    }

    /** Answers the ground of the licence, and no other. */
    public void declareRights(Account account, String modId, int version) {
        changeVersion(account, modId, version, handle -> {
            recordRights(handle, modId, version, account);
            handle.execute(
                    "DELETE FROM referrals WHERE ground = ? AND pack_hash IN (SELECT hash FROM packs WHERE mod_id = ? AND version = ?)",
                    Ground.LICENCE,
                    modId,
                    version);
        });
    }

    public void withdraw(Account account, String modId) {
        database.change(handle ->
                Removals.withdraw(handle, Mods.managed(handle, modId, account).id(), account));
    }

    /** The first declaration stands. */
    static void recordRights(Handle handle, String modId, int version, Account account) {
        handle.execute(
                "UPDATE versions SET rights_by = ?, rights_at = CURRENT_TIMESTAMP WHERE mod_id = ? AND version = ? AND rights_by IS NULL",
                account.id(),
                modId,
                version);
    }

    private void changeVersion(Account account, String modId, int version, Consumer<Handle> change) {
        database.change(handle -> {
            Mods.changeable(handle, modId, account);
            if (version < 1 || version >= Uploads.nextVersion(handle, modId)) {
                throw Problem.notFound(modId + " has no version " + version);
            }
            change.accept(handle);
            publishing.reconsider(handle, modId, version);
            upgrades.consider(handle, modId);
        });
    }
}
