package dev.cloudbaker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.demo.DemoMods;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.loader.service.Service;
import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.signature.SignatureAlgorithm;
import dev.cloudbaker.pack.signature.SigningKey;
import dev.cloudbaker.pack.signature.TrustedKeys;
import dev.cloudbaker.pack.signature.VerifyingKey;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Drives the distribution's {@code bin/baker serve}, with the real baker in its sandbox. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class ServeIT {
    @TempDir
    Path folder;

    private RunningService serve;

    @BeforeEach
    void needTheService() {
        Assumptions.assumeTrue(System.getProperty("server.skip") == null, "Built without the service");
    }

    @AfterEach
    void stop() {
        if (serve != null) {
            serve.close();
        }
    }

    @Test
    void anUploadIsBakedSignedAndDownloadedAndAKilledServiceComesBackWithItsDemoOnce() throws Exception {
        Path data = folder.resolve("my données");
        String url = start(data);
        Path token = data.resolve("admin.token");
        Service admin = Service.at(url).withToken(Files.readString(token).strip());
        Path skin = DemoMods.write(folder.resolve("samples")).get(2);

        Outcome upload = Outcome.of("upload", skin, "--name", "Épée", "--server", url, "--token-file", token);
        assertThat(upload.exit()).as(upload.toString()).isZero();
        String version = "/mods/" + upload.out().substring(0, upload.out().indexOf('@')) + "/versions/1";
        Report report = admin.get(version + "/report", Report.class);
        for (Platform platform : Platform.values()) {
            Pack pack = download(Service.at(url), version + "/packs/" + platform.id());
            Service.at(url).get("/keys", TrustedKeys.class).verify(pack);
            assertThat(pack.manifest().mod().name()).isEqualTo("Épée");
            assertThat(report.platforms().get(platform).packBytes()).isEqualTo(Files.size(pack.file()));
        }
        Path text = Files.writeString(folder.resolve("notes.glb"), "Remember to export the model");
        Outcome refused = Outcome.of("upload", text, "--type", "skin", "--server", url, "--token-file", token);
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.out() + refused.err()).contains("notes.glb");

        serve.process().destroyForcibly().waitFor();
        Service restarted = Service.at(start(data));
        CataloguePage catalogue = restarted.get("/mods", CataloguePage.class);
        while (catalogue.total() < 6) {
            Thread.sleep(500);
            catalogue = restarted.get("/mods", CataloguePage.class);
        }
        assertThat(catalogue.mods())
                .extracting(CatalogueEntry::name)
                .doesNotHaveDuplicates()
                .hasSize(6);
        assertThat(catalogue.mods())
                .filteredOn(mod -> !mod.platforms().containsKey(Platform.MOBILE))
                .hasSize(1);
        assertThat(restarted
                        .withToken(Files.readString(token).strip())
                        .get("/accounts?q=demo", JsonNode.class)
                        .findValuesAsText("role"))
                .containsExactly("creator");
    }

    @Test
    void aPortInUseIsRefusedWithTheRemedy() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Outcome outcome = Outcome.of("serve", "--port", taken.getLocalPort(), "--data", folder);

            assertThat(outcome.exit()).isEqualTo(2);
            assertThat(outcome.err()).contains("port " + taken.getLocalPort(), "--port");
        }
    }

    @Test
    void keygenPrintsAKeyOfEachKindUnderItsPublicHalf() {
        List<String> lines = Outcome.of("keygen").out().lines().toList();

        assertThat(lines).hasSize(4);
        for (SignatureAlgorithm kind : SignatureAlgorithm.values()) {
            VerifyingKey key =
                    SigningKey.parse(lines.get(2 * kind.ordinal() + 1)).verifyingKey();
            assertThat(key.algorithm()).isEqualTo(kind);
            assertThat(lines.get(2 * kind.ordinal())).startsWith("#").contains(key.publicKey());
        }
        assertThat(Outcome.of("keygen", "--kind", "rsa").out())
                .startsWith("# RSA key")
                .hasLineCount(2);
    }

    private String start(Path data) throws IOException, InterruptedException {
        serve = RunningService.start(Map.of(), data, "--demo");
        return serve.url();
    }

    private Pack download(Service service, String route) throws IOException {
        try (InputStream in = service.address(route).toURL().openStream()) {
            return Pack.open(Files.write(Files.createTempFile(folder, "", ".pck"), in.readAllBytes()));
        }
    }
}
