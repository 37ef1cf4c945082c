package dev.cloudbaker.server.bake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.api.KeyList;
import dev.cloudbaker.pack.api.PackStatus;
import dev.cloudbaker.pack.api.Revocations;
import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.signature.SigningKey;
import dev.cloudbaker.pack.signature.TrustedKeys;
import dev.cloudbaker.pack.signature.VerifyingKey;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Keys;
import dev.cloudbaker.server.harness.Played;
import dev.cloudbaker.server.harness.ReleasedService;
import dev.cloudbaker.server.harness.Service;
import dev.cloudbaker.server.retention.Retention;
import dev.cloudbaker.server.review.Review;
import dev.cloudbaker.server.storage.Blobs;
import dev.cloudbaker.server.storage.Database;
import dev.cloudbaker.server.storage.LocalBlobStore;
import dev.cloudbaker.server.web.FormUser;
import dev.cloudbaker.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What release 0.1.0 stored, through the upgrade, a rotation of the keys, a take-down and a month, on both databases. */
class UpgradeIT {
    @TempDir
    Path folder;

    @AutoClose
    private Service service;

    private ReleasedService released;
    private Client admin;
    private final Map<String, String> ids = new HashMap<>();

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "postgres"})
    void everythingOpensAndIsKeptForAsLongAsWasPromised(String kind) throws IOException {
        released = ReleasedService.unpack(kind, folder.resolve("data"));
        Path keys = released.data().resolve(Keyring.FILE);
        VerifyingKey oldKey = Keyring.read(keys).known().get(0);
        Map<String, String> settings = new HashMap<>(released.settings());
        settings.put("baker.bake.concurrency", "2");
        if (kind.equals("postgres")) {
            Prerequisites.program("bwrap");
            service = Service.launch(released.data(), settings, List.of());
            assertThat(service.awaitExit()).isNotZero();
            assertThat(service.log()).contains("baker keygen --kind rsa").doesNotContain("\tat ");
            Files.writeString(keys, Keys.RSA.keyFileLines(), StandardOpenOption.APPEND);
        }
        use(Service.start(released.data(), settings));

        // Plain, waived, held (for the PC), and both versions of twice, whose second is published only for the PC.
        awaitBakes(5);
        service.client(released.token("creator"))
                .get("/mods?mine=true")
                .expect(200)
                .as(CataloguePage.class)
                .mods()
                .forEach(mod -> ids.put(mod.name(), mod.id()));
        ids.put(
                "withdrawn",
                service.anyone()
                        .get("/revocations?since=3")
                        .as(Revocations.class)
                        .revocations()
                        .get(0)
                        .id());
        KeyList listed = service.anyone().get("/keys").as(KeyList.class);
        assertThat(listed.keys()).containsExactly(oldKey);
        Pack old = download("plain", "mobile?format=1");
        assertThat(old.manifest().baker()).isEqualTo("0.1.0");
        new TrustedKeys(listed.keys()).verify(old);
        new TrustedKeys(listed.rsaKeys()).verify(download("plain", "mobile?format=2"));
        assertThat(admin.get("/mods?format=1&platform=mobile")
                        .as(CataloguePage.class)
                        .total())
                .isEqualTo(3);
        CataloguePage newOnly =
                admin.get("/mods?minFormat=2&format=2&platform=mobile").as(CataloguePage.class);
        assertThat(newOnly.mods())
                .hasSize((int) newOnly.total())
                .isNotEmpty()
                .allMatch(mod -> mod.platforms().get(Platform.MOBILE).format() == 2);
        assertThat(admin.get("/reviews?ground=strikes").json().findValuesAsText("name"))
                .containsExactlyInAnyOrder("plain", "waived");
        assertThat(admin.get(route("twice", 2) + "?format=2")
                        .as(VersionStatus.class)
                        .platforms()
                        .get(Platform.MOBILE)
                        .status())
                .isEqualTo(PackStatus.REJECTED);
        assertThat(admin.get(route("plain", 1) + "/strikes")
                        .json()
                        .at("/platforms/mobile/strikes")
                        .asInt())
                .isEqualTo(18);
        service.client(released.token("device"))
                .post("/plays", Played.withStrikes(0))
                .expect(202);
        assertPagesShow(200);

        SigningKey next = SigningKey.generate();
        service.stop();
        Files.writeString(keys, next.keyFileLines() + Files.readString(keys));
        use(service.restart(Map.of()));
        assertThat(service.log()).as("once for each baker").doesNotContain("Queued");
        admin.post("/rebakes", Map.of("mod", ids.get("plain"))).expect(202);
        await().atMost(Service.PATIENCE).until(() -> service.log().contains("for pc, format 1, has the current keys"));
        Pack renewed = download("plain", "mobile?format=1");
        new TrustedKeys(List.of(next.verifyingKey())).verify(renewed);
        assertThat(renewed.bytes(Entries.MANIFEST)).isEqualTo(old.bytes(Entries.MANIFEST));
        assertThat(Json.MAPPER.readTree(renewed.bytes(Entries.SIGNATURE)).fieldNames())
                .toIterable()
                .containsExactly("keyId", "signature");

        long since = service.anyone().get("/revocations").as(Revocations.class).next();
        admin.post(route("waived", 1) + "/reviews", new Review(Platform.PC, Review.Choice.TAKE_DOWN, "No", null, null))
                .expect(200);
        service.anyone().get(route("waived", 1) + "/packs/pc?format=1").problem(410);
        service.anyone().get(route("waived", 1) + "/packs/pc").problem(410);
        assertThat(service.anyone()
                        .get("/revocations?since=" + since)
                        .as(Revocations.class)
                        .revocations())
                .hasSize(2);

        service.stop();
        assertThat(age(29)).isZero();
        assertThat(age(31)).isPositive();
        use(service.restart(Map.of("baker.bake.version", "the next")));
        assertThat(released.data().resolve("blobs/" + Digests.sha256(old.file()).replaceFirst("..", "$0/$0")))
                .doesNotExist();
        assertThat(service.anyone()
                        .get(route("plain", 1) + "/packs/mobile?hash=" + Digests.sha256(old.file()))
                        .problem(410))
                .contains("30 days");
        assertThat(download("plain", "mobile?format=1").file()).hasSameBinaryContentAs(renewed.file());
        assertThat(service.anyone().get("/revocations").as(Revocations.class).revocations())
                .hasSize(5);
        service.client(released.token("device"))
                .post("/plays", Played.withStrikes(0))
                .problem(401);
        assertPagesShow(410);
        // Their sources are still there.
        assertThat(service.log()).contains("Queued 5 published versions");
        awaitBakes(5);
    }

    /** With the reports that the release wrote. */
    private void assertPagesShow(int ofWithdrawn) {
        FormUser staff = FormUser.signIn(service, admin);
        for (String page : List.of("reviews", "audit")) {
            staff.get("/console/" + page).expect(200);
        }
        ids.forEach((name, id) -> {
            staff.get("/console/mods/" + id).expect(200);
            String pack = admin.get(route(name, 1) + "?format=1")
                    .as(VersionStatus.class)
                    .platforms()
                    .get(Platform.MOBILE)
                    .hash();
            int expected = name.equals("withdrawn") ? ofWithdrawn : 200;
            staff.get("/console/reviews/" + id + "/1/mobile?pack=" + pack).expect(expected);
            admin.get(route(name, 1) + "/report?pack=" + pack).expect(expected);
        });
    }

    /** Returns how many files were deleted that a row had needed. */
    private int age(int days) throws IOException {
        Instant then = Instant.now().plus(Duration.ofDays(days));
        try (Database database = released.open()) {
            Blobs blobs = new Blobs(database, new LocalBlobStore(released.data().resolve("blobs"), folder));
            blobs.collect(then);
            new Retention(database).sweep(then, 90);
            return blobs.collect(then);
        }
    }

    private void use(Service started) throws IOException {
        service = started;
        admin = service.admin();
    }

    private void awaitBakes(int count) {

        await().atMost(Service.PATIENCE)
                .until(() -> service.log()
                                .lines()
                                .filter(line -> line.endsWith(" baked"))
                                .count()
                        == count);
    }

    private String route(String name, int version) {
        return "/mods/" + ids.get(name) + "/versions/" + version;
    }

    private Pack download(String name, String which) throws IOException {
        byte[] bytes = service.anyone()
                .get(route(name, 1) + "/packs/" + which)
                .expect(200)
                .bytes();
        return Pack.open(Files.write(Files.createTempFile(folder, "", ".pck"), bytes));
    }
}
