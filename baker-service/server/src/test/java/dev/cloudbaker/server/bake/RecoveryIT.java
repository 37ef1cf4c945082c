package dev.cloudbaker.server.bake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cloudbaker.pack.api.UploadReceipt;
import dev.cloudbaker.pack.api.VersionState;
import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.signature.TrustedKeys;
import dev.cloudbaker.server.harness.Answer;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Service;
import dev.cloudbaker.server.harness.StalledUpload;
import dev.cloudbaker.server.setup.DataFolder;
import dev.cloudbaker.testing.Prerequisites;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The embedded default, through the ways that a single process ends. */
class RecoveryIT {
    @TempDir
    Path folder;

    @AutoClose
    private Service service;

    @Test
    void aKillLosesNoUploadAndTakesItsBakeAlongAndCreatorsTakeTurns() throws IOException {
        service = Service.start(folder.resolve("data"), Map.of());
        Client blocker = service.creator();
        Client eager = service.creator();
        Client patient = service.creator();
        String baked = patient.bake("").id();
        UploadReceipt blocking = blocker.upload("act=hang", Map.of());
        blocker.awaitBaking(blocking);
        service.admin().post("/rebakes", Map.of("mod", baked)).expect(202);
        IntStream.range(0, 4).forEach(i -> eager.upload("act=refuse", Map.of("name", "eager")));
        patient.upload("act=refuse", Map.of("name", "patient"));
        List<ProcessHandle> bakeProcesses = service.process().descendants().toList();

        service.kill();
        assertThat(bakeProcesses).isNotEmpty();
        await().atMost(Service.PATIENCE)
                .until(() -> bakeProcesses.stream()
                        .noneMatch(process -> process.info().command().isPresent()));
        service = service.restart(Map.of());
        service.client(blocker.token()).awaitBaking(blocking);
        service.client(blocker.token()).delete("/mods/" + blocking.id()).expect(204);

        await().atMost(Service.PATIENCE).until(() -> service.log().contains(baked + " v1 baked"));
        assertThat(Pattern.compile("(\\w+)-\\w+ v1 (refused|baked)")
                        .matcher(service.log())
                        .results()
                        .map(end -> end.group(1)))
                .containsExactly("eager", "patient", "eager", "eager", "eager", "stage");
        await().atMost(Service.PATIENCE)
                .untilAsserted(() -> assertThat(service.data()
                                .resolve(DataFolder.TEMPORARY + "/scratch")
                                .toFile()
                                .listFiles(left -> new File(left, "upload").exists()))
                        .isEmpty());

        assertThat(awaitStandby()).hasSize(1);
        assertThat(service.client(eager.token()).bake("act=introduce").reason()).isEqualTo("stood-by=true");
        List<ProcessHandle> next = awaitStandby();
        next.forEach(ProcessHandle::destroyForcibly);
        next.forEach(process -> process.onExit().join());
        VersionStatus cold = service.client(eager.token()).bake("act=introduce");
        assertThat(cold.reason()).as("in place of one that died waiting").isEqualTo("stood-by=false");
        assertThat(service.log()).doesNotContain("Attempt 1 at " + cold.id());
        awaitStandby();
        await().atMost(Service.PATIENCE)
                .untilAsserted(() -> assertThat(service.data()
                                .resolve(DataFolder.TEMPORARY + "/scratch")
                                .toFile()
                                .listFiles(job -> new File(job, "tmp").exists()))
                        .as("the folders of bake processes")
                        .hasSize(1));
    }

    /** The child processes of a service that has no job, once it has any. */
    private List<ProcessHandle> awaitStandby() {
        return await().atMost(Service.PATIENCE)
                .until(
                        () -> service.process()
                                .children()
                                .filter(process -> process.info().command().isPresent())
                                .toList(),
                        found -> !found.isEmpty());
    }

    @Test
    void sigtermFinishesTheBakeAndACopyOfTheFolderRestoresEverything() throws IOException {
        service = Service.start(folder.resolve("data"), Map.of("baker.bake.drain", "3m"));
        Client creator = service.creator();
        TrustedKeys keys = creator.get("/keys").as(TrustedKeys.class);
        try (Service second = Service.launch(service.data(), Map.of(), List.of())) {
            assertThat(second.awaitExit()).isNotZero();
            assertThat(second.log()).contains("Another Cloud Baker is using").doesNotContain("\tat ");
        }
        UploadReceipt upload = creator.upload("millis=3000", Map.of());
        creator.awaitBaking(upload);

        service.stop();
        try (Stream<Path> files = Files.walk(service.data())) {
            for (Path file : files.toList()) {
                Files.copy(
                        file, folder.resolve("restored").resolve(service.data().relativize(file)));
            }
        }
        // This one has no baker, so only the first can have baked.
        service = Service.start(
                folder.resolve("restored"),
                Map.of(
                        "baker.bake.main-class",
                        "Absent",
                        "baker.bake.sandbox",
                        "absent",
                        "baker.bake.allow-unsandboxed",
                        "false"));

        assertThat(service.client(creator.token()).awaitEnd(upload).state()).isEqualTo(VersionState.BAKED);
        byte[] pack = service.anyone()
                .get("/mods/" + upload.id() + "/versions/1/packs/pc")
                .expect(200)
                .bytes();
        keys.verify(Pack.open(Files.write(folder.resolve("pc.pck"), pack)));
        assertThat(service.log()).contains("WARN  Bakes have no sandbox");

        // The creator's file came while there was a sandbox, and is not opened now that there is none.
        service.admin().post("/rebakes", Map.of("mod", upload.id()));
        await().atMost(Service.PATIENCE).until(() -> service.log().contains(upload.id() + " v1 failed"));
        assertThat(service.log()).contains(upload.id() + " v1 failed: This service has no sandbox");
    }

    @Test
    void aFullDiskOrAnOversizedUploadIsAClearErrorAndTheServiceRecovers() throws Exception {
        Path data = Files.createDirectory(folder.resolve("small"));
        Path profile = Files.writeString(folder.resolve("profile.json"), "{\"limits\": {\"uploadBytes\": 3000000}}");
        List<String> smallDisk = List.of(
                Prerequisites.program("bwrap").toString(),
                "--die-with-parent",
                "--dev-bind",
                "/",
                "/",
                "--size",
                "16000000",
                "--tmpfs",
                data.toString(),
                "--");
        service = Service.launch(
                        data,
                        Map.of(
                                "baker.admin-token",
                                "a".repeat(32),
                                "baker.disk-reserve",
                                "1M",
                                "baker.profile",
                                profile.toString()),
                        smallDisk)
                .ready();
        Client creator = service.creator();
        Path inside = Path.of("/proc/"
                + service.process().children().findFirst().orElseThrow().pid() + "/root" + data);

        assertThat(creator.postFile("/mods", "a.glb", new byte[3_000_001], Map.of())
                        .problem(413))
                .contains("3,000,000 bytes");
        assertThat(creator.postFile("/mods", "a.glb", new byte[9_000_000], Map.of())
                        .problem(413))
                .contains("3,000,000 bytes");

        // Room is looked for before a token, so a stranger's upload asks without storing anything.
        Callable<Integer> probe = () -> service.anyone()
                .postFile("/mods", "a.glb", new byte[2_900_000], Map.of())
                .status();
        List<StalledUpload> stalled = new ArrayList<>();
        for (int declared = 0; declared < 30_000_000; declared += 2_900_000) {
            stalled.add(StalledUpload.start(creator, "/api/v1/mods", 2_900_000));
        }
        Path arriving = inside.resolve(DataFolder.TEMPORARY + "/scratch/uploads");
        await().atMost(Service.PATIENCE).until(() -> arriving.toFile().list().length == stalled.size());
        assertThat(probe.call()).as("stalled uploads reserve nothing").isEqualTo(401);
        // One that was let in is stopped when its room has gone.
        Files.write(inside.resolve("filler"), new byte[(int) inside.toFile().getUsableSpace() - 2_000_000]);
        stalled.get(0).socket().getOutputStream().write(new byte[300_000]);
        assertThat(stalled.get(0).status()).isEqualTo(507);
        Files.delete(inside.resolve("filler"));
        for (StalledUpload upload : stalled) {
            upload.close();
        }
        assertThat(creator.bake("act=nearly-fill-disk").state()).isEqualTo(VersionState.BAKED);

        assertThatThrownBy(() -> Files.write(inside.resolve("filler"), new byte[16_000_000]))
                .isInstanceOf(IOException.class);
        assertThat(creator.postFile("/mods", "a.glb", new byte[100_000], Map.of())
                        .problem(507))
                .contains("disk is full");
        // The database may have free blocks in its file for a while.
        Answer unwritten = await().atMost(Service.PATIENCE)
                .pollInterval(Duration.ofMillis(1))
                .until(
                        () -> service.admin().post("/accounts", Map.of("name", "Mia")),
                        answer -> answer.status() != 201);
        assertThat(unwritten.problem(unwritten.status())).containsAnyOf("disk is full", "database is not available");

        Files.delete(inside.resolve("filler"));
        await().atMost(Service.PATIENCE).until(() -> creator.get("/me").status() == 200);
        assertThat(creator.bake("").state()).isEqualTo(VersionState.BAKED);
        assertThat(inside.resolve(DataFolder.TEMPORARY + "/scratch/uploads")).isEmptyDirectory();
    }

    @Test
    void withoutASandboxOnlyALoopbackServiceStarts() throws IOException {
        service = Service.launch(
                folder,
                Map.of(
                        "baker.bake.sandbox",
                        "absent",
                        "baker.bake.allow-unsandboxed",
                        "false",
                        "quarkus.http.host",
                        "0.0.0.0"),
                List.of());

        assertThat(service.awaitExit()).isNotZero();
        assertThat(service.log())
                .contains("no sandbox", "baker.bake.allow-unsandboxed")
                .doesNotContain("Listening", "\tat ");
    }
}
