package dev.cloudbaker.server.bake;

import dev.cloudbaker.pack.signature.SignatureAlgorithm;
import dev.cloudbaker.pack.signature.SigningKey;
import dev.cloudbaker.server.setup.DataFolder;
import dev.cloudbaker.server.setup.Settings;
import dev.cloudbaker.server.storage.Database;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Loads the keys in a process that signs, and keeps them out of one that only bakes. */
@Singleton
class KeyWiring {
    private static final Logger LOG = Logger.getLogger(KeyWiring.class);

    @Produces
    @Singleton
    Keyring keyring(Settings settings, DataFolder data, Database database) {
        Path file = fileOf(settings, data);
        Map<SignatureAlgorithm, Map<String, Long>> inUse = Map.of(
                SignatureAlgorithm.ED25519,
                packsByKey(database, "key_id"),
                SignatureAlgorithm.RSA,
                packsByKey(database, "rsa_key_id"));
        // A key made up here would be unknown to the other replicas, or to the games that pin the one that was lost.
        Predicate<SignatureAlgorithm> mayMake = kind -> settings.signingKeys().isEmpty()
                && !Files.isSymbolicLink(file)
                && database.isEmbedded()
                && Objects.requireNonNull(inUse.get(kind)).isEmpty();
        try {
            if (!Files.exists(file)) {
                if (!mayMake.test(SignatureAlgorithm.ED25519)) {
                    throw new IOException("There is no key file " + file
                            + ". Restore it, or make one with 'baker keygen' and name it in baker.signing-keys");
                }
                data.writeSecret(Keyring.FILE, SigningKey.generate().keyFileLines());
            }
            Keyring keyring = Keyring.read(file);
            for (SignatureAlgorithm kind : SignatureAlgorithm.values()) {
                if (keyring.signing().containsKey(kind)) {
                    continue;
                }
                if (!mayMake.test(kind)) {
                    throw new IOException(
                            file + " has no " + kind.keyType() + " key, and packs are signed with one of each kind."
                                    + " Restore it, or add one with 'baker keygen --kind "
                                    + kind.name().toLowerCase(Locale.ROOT) + " >> " + file
                                    + "'. Give every API process the same file");
                }
                data.writeSecret(
                        Keyring.FILE,
                        Files.readString(file).stripTrailing() + "\n"
                                + SigningKey.generate(kind).keyFileLines());
                LOG.infof("Made an %s signing key in %s. Back that file up", kind.keyType(), file);
                keyring = Keyring.read(file);
            }
            for (Map<String, Long> packs : inUse.values()) {
                warnOfUnlisted(packs, keyring, file);
            }
            return keyring;
        } catch (IOException e) {
            throw new ConfigurationException(e.getMessage());
        }
    }

    /** Those that players get, whether or not a successor waits, and those that an approval would give them. */
    private static Map<String, Long> packsByKey(Database database, String column) {
        return database.bulkTransaction(
                handle -> handle.select("SELECT " + column + " AS id, COUNT(*) AS packs FROM packs"
                                + " WHERE retired_at IS NULL AND (status = 'PUBLISHED' OR status = 'HELD' AND NOT superseded) AND "
                                + column + " IS NOT NULL GROUP BY " + column)
                        .map((row, context) -> Map.entry(row.getString("id"), row.getLong("packs")))
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    private static void warnOfUnlisted(Map<String, Long> packsByKey, Keyring keyring, Path file) {
        packsByKey.forEach((id, packs) -> {
            if (!keyring.lists(id)) {
                LOG.warnf(
                        "%d packs that are served or held are signed by key %s, which %s does not list. List it, or"
                                + " re-bake everything, which signs them anew",
                        packs, id, file);
            }
        });
    }

    void keepKeysFromWorkers(@Observes @Priority(0) StartupEvent started, Settings settings, DataFolder data) {
        if (!settings.servesApi() && Files.exists(fileOf(settings, data))) {
            throw new ConfigurationException(
                    "A worker must not be given the signing key: take " + fileOf(settings, data) + " away from it");
        }
    }

    private static Path fileOf(Settings settings, DataFolder data) {
        return settings.signingKeys().orElseGet(() -> data.resolve(Keyring.FILE));
    }
}
