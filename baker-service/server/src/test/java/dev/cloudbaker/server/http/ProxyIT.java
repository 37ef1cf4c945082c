package dev.cloudbaker.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.api.VersionState;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.server.harness.Answer;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Service;
import dev.cloudbaker.server.harness.StalledUpload;
import dev.cloudbaker.server.setup.DataFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A service on loopback with no sandbox and no word of a proxy in its settings, which is sent what proxies send. */
class ProxyIT {
    private static final String FOR = "X-Forwarded-For";
    private static final int UPLOAD_BYTES = 500_000;

    @AutoClose
    private static Service service;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Path profile = Files.writeString(
                folder.resolve("profile.json"), "{\"limits\": {\"uploadBytes\": " + UPLOAD_BYTES + "}}");
        service = Service.start(
                folder.resolve("data"),
                Map.of(
                        "baker.bake.sandbox",
                        "absent",
                        "baker.bake.allow-unsandboxed",
                        "false",
                        "baker.limits.device-tokens-per-hour",
                        "1",
                        "baker.upload-patience",
                        "3s",
                        "baker.profile",
                        profile.toString()));
    }

    @Test
    void withoutASandboxOnlyAnAdminsUploadIsTakenHoweverLocalAnotherLooks() throws IOException {
        for (Client other : List.of(service.creator(), service.moderator())) {
            assertThat(other.postFile("/mods", "a.glb", new byte[1], Map.of()).problem(403))
                    .contains("no sandbox", "bubblewrap", "allow-unsandboxed");
            assertThat(other.get("/mods?mine=true").as(CataloguePage.class).total())
                    .isZero();
        }

        assertThat(service.admin().bake("").state()).isEqualTo(VersionState.BAKED);
    }

    @Test
    void eachPlayerBehindAProxyHasTheirOwnAllowanceAndCannotClaimAnother() throws IOException {
        askForToken("203.0.113.1").expect(201);
        askForToken("203.0.113.2:4711").expect(201);
        askForToken("[2001:db8::1]:4711").expect(201);

        askForToken("198.51.100.9, 203.0.113.1").problem(429);
        askForToken("2001:db8::2").problem(429);
        assertThat(raw("POST /api/v1/devices HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n"))
                .contains(" 503 ", FOR, "baker.proxies=0");
        service.device();
    }

    @Test
    void anOversizedChunkedBodyGetsItsProblem() throws IOException {
        Client admin = service.admin();
        byte[] form = Client.form("a.glb", new byte[4 * UPLOAD_BYTES], Map.of());
        byte[] json = Json.bytes(Map.of("name", "x".repeat(UPLOAD_BYTES)));

        assertThat(admin.postForm("/mods", chunked(form)).problem(413)).contains("500,000 bytes");
        assertThat(admin.send("POST", "/accounts", chunked(json), "Content-Type", "application/json")
                        .problem(413))
                .contains("over the limit");
        assertThat(service.anyone()
                        .send(
                                "POST",
                                "/console/sign-in",
                                chunked(("token=x" + ("&a=" + "b".repeat(1000)).repeat(400))
                                        .getBytes(StandardCharsets.UTF_8)),
                                "Content-Type",
                                "application/x-www-form-urlencoded")
                        .problem(413))
                .isNotEmpty();
        awaitNothingArriving();
    }

    @Test
    void anUploadThatTricklesIsCutOff() throws Exception {
        try (StalledUpload upload = StalledUpload.start(service.admin(), "/api/v1/mods", UPLOAD_BYTES)) {
            await().atMost(Service.PATIENCE)
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> {
                        boolean answered = upload.socket().getInputStream().available() > 0;
                        if (!answered) {
                            upload.socket().getOutputStream().write('x');
                        }
                        return answered;
                    });
            assertThat(upload.status()).isEqualTo(408);
            awaitNothingArriving();
        }
    }

    private static void awaitNothingArriving() {
        await().atMost(Service.PATIENCE)
                .untilAsserted(() -> assertThat(service.data().resolve(DataFolder.TEMPORARY + "/scratch/uploads"))
                        .isEmptyDirectory());
    }

    private static HttpRequest.BodyPublisher chunked(byte[] body) {
        return HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body));
    }

    private static Answer askForToken(String forwardedFor) {
        return service.anyone().send("POST", "/devices", HttpRequest.BodyPublishers.noBody(), FOR, forwardedFor);
    }

    private static String raw(String request) throws IOException {
        try (Socket socket =
                new Socket(service.address().getHost(), service.address().getPort())) {
            socket.setSoTimeout((int) Service.PATIENCE.toMillis());
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
